"""Runs Hookwell for tests, on a thread with a clock that the test moves, or as a real process."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import AsyncExitStack, suppress
from datetime import datetime

import uvloop

from hookwell.domain.clocks import SteadyClock
from hookwell.domain.times import system_clock
from hookwell.server import Role, run_server
from hookwell.settings import load_settings
from tests.support.api import Api
from tests.support.executors import InProcessChild
from tests.support.network import Background
from tests.support.processes import megabytes_by_process, running
from tests.support.waiting import eventually


def as_variables(settings):
    return {
        f"HOOKWELL_{name.upper()}": str(value) for name, value in settings.items() if value != ""
    }


def milliseconds(text):
    return round(datetime.fromisoformat(text).timestamp() * 1000)


class Clock:
    """Time stands still until `now` is moved. `error` is how wrong the system's clock is."""

    def __init__(self):
        self.now, self.error = system_clock(), 0

    def for_a_server(self):
        return SteadyClock(lambda: self.now + self.error, lambda: self.now)


class ThreadServer:
    def __init__(self, settings, clock, config=None, role="all"):
        self.clock = clock
        self.background = Background(uvloop.new_event_loop)
        self._stack = AsyncExitStack()
        try:
            loaded = load_settings(as_variables(settings), config)
            running = run_server(loaded, clock.for_a_server(), Role(role), None, self._launch)
            self.parts = self.background.run(self._stack.enter_async_context(running))
        except BaseException:
            self.background.close()
            raise
        self.context = self.parts.context
        self.api = Api(self.context.settings.local_url)

    def _launch(self, end):
        self.executor_child = InProcessChild(end)
        return self.executor_child

    def stop(self):
        if not self.background.loop.is_closed():
            self.api.http.close()
            self.background.run(self._stack.aclose())
            self.background.close()

    def advance(self, duration):
        """Moves the clock, and returns once every loop has done a whole round at the new time."""
        self.clock.now += duration
        names = ("clock", "delivery", "warnings", "email", "cleanup")
        for name in (*names, "system_events", "fan_outs", "recoveries"):
            if name in self.parts.services.loops:
                self.run_loop(name)

    def run_loop(self, name="delivery", rounds=2):
        loop = self.parts.services.loops[name]

        def wake():
            loop.service.wake.set()
            return loop.rounds

        for _ in range(rounds):
            before = self.background.call(wake)
            eventually(lambda before=before: loop.rounds > before)

    def run_out(self, delivery_id):
        """Moves the clock from attempt to attempt until the delivery has ended."""
        while (delivery := self.api.delivery(delivery_id))["status"] == "pending":
            self.advance(max(0, milliseconds(delivery["next_attempt_at"]) - self.clock.now))
            eventually(lambda: self.api.delivery(delivery_id) != delivery)
        return delivery


class ServerProcess:
    def __init__(self, settings, folder, command=None, arguments=(), environment=None, **options):
        self._output = folder / f"server-{os.urandom(4).hex()}.out"
        self._errors = self._output.with_suffix(".err")
        with self._output.open("w") as output, self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                [*(command or [sys.executable, "-m", "hookwell", "serve"]), *arguments],
                env={"PATH": os.environ["PATH"], **as_variables(settings), **(environment or {})},
                cwd=folder,
                stdout=output,
                stderr=errors,
                **options,
            )

    @property
    def output(self):
        return self._output.read_text()

    @property
    def errors(self):
        return self._errors.read_text()

    @property
    def log(self):
        return [json.loads(line) for line in self.errors.split("\n")[:-1]]

    def ready(self):
        def announced():
            assert self.process.poll() is None, self.errors
            return re.search(r"(?:listening|running) on (http://\S+?),?\s", self.output)

        self.api = Api(eventually(announced, timeout=60)[1])
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def kill(self):
        self.stop(signal.SIGKILL)

    def pids(self):
        """Returns the id of the main process, followed by those of its descendants."""
        return list(megabytes_by_process(self.process.pid))

    def executor_pid(self):
        """Returns the executor's process id, and waits if the executor is being replaced."""
        return eventually(lambda: running("hookwell.executor", self.pids()))[-1]

    def signal_all(self, how):
        """Signals all of the node's processes. With SIGSTOP, this imitates a paused machine."""
        for pid in self.pids():
            with suppress(ProcessLookupError):
                os.kill(pid, how)

    def megabytes(self):
        return sum(megabytes_by_process(self.process.pid).values())
