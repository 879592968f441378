"""A shell to type the docs' commands into, as a reader would."""

import os
import signal
import subprocess
from contextlib import contextmanager


class Terminal:
    def __init__(self, shell, screen):
        self._shell, self._screen = shell, screen

    def type(self, commands):
        self._shell.stdin.write(commands)
        self._shell.stdin.flush()

    def shows(self, text):
        return text in self._screen.read_text()


@contextmanager
def terminal(folder, screen, **variables):
    with (
        screen.open("w") as output,
        subprocess.Popen(
            ["bash"],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            text=True,
            start_new_session=True,
        ) as shell,
    ):
        try:
            yield Terminal(shell, screen)
        finally:
            os.killpg(shell.pid, signal.SIGKILL)
            print(screen.read_text())
