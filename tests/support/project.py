"""The project's own files, and the programs that tests of them need."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def copy_project(target):
    """Copies the files that a fresh clone of the working tree would contain."""
    ignored = (ROOT / ".gitignore").read_text().replace("/", "").split()
    return shutil.copytree(ROOT, target, ignore=shutil.ignore_patterns(".git", *ignored))


def program(name, *more_folders):
    """Returns the program's path."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, more_folders)]))
    require(found, name)
    return found


def require(installed, name):
    """Skips the test if the requirement is missing, or fails it in CI."""
    if not installed:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")


def run(*command, **options):
    finished = subprocess.run(command, capture_output=True, text=True, **options)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout
