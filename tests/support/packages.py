"""The two Python packages, and virtual environments to install them into."""

import json
import sys
import sysconfig
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from tests.support.project import ROOT, program, run

SERVER = tomllib.loads((ROOT / "pyproject.toml").read_text())
CLIENT = tomllib.loads((ROOT / "clients/python/pyproject.toml").read_text())

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")


def floors(project, *extras):
    """Returns a pin for each dependency's lowest allowed version."""
    texts = list(project["project"]["dependencies"])
    for extra in extras:
        texts += project["project"]["optional-dependencies"][extra]
    lowest = {  # an extra may raise a floor
        one.name: f"{one.name}=={clause.version}"
        for one in map(Requirement, texts)
        for clause in one.specifier
        if clause.operator == ">="
    }
    return list(lowest.values())


def shipped_files():
    """Returns the files of hookwell-client, relative to src."""
    source = ROOT / "src"
    listed = CLIENT["tool"]["hatch"]["build"]["hooks"]["custom"]["files"]
    return {
        file.relative_to(source)
        for entry in (source / "hookwell" / name for name in listed)
        for file in (entry, *entry.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
    }


def as_git_url(source):
    git = (program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=t@example.com")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


def python_3_10():
    """Returns the path of Python 3.10, or None."""
    for candidate in ("python3.10", *Path.home().glob(".pyenv/versions/3.10*/bin/python")):
        try:
            return run(candidate, "-c", "import sys; print(sys.executable)").strip()
        except (OSError, AssertionError):  # pyenv's shim fails unless that version is chosen
            continue
    return None


class Environment:
    def __init__(self, home, base=sys.executable):
        run(base, "-m", "venv", "--without-pip", home)
        self.home, self.python = home, home / "bin/python"
        (self.site_packages,) = home.glob("lib/*/site-packages")

    def pip(self, *arguments):
        return run(*PIP, "--python", self.python, *arguments)

    def install(self, *arguments):
        self.pip("install", "--no-compile", *arguments)

    def versions(self):
        listed = json.loads(self.pip("list", "--format=json"))
        return {one["name"].lower(): one["version"] for one in listed}

    def borrow_the_rest(self):
        """Lets the environment import missing packages from the tests' own, but not from the
        checkout.
        """
        (self.site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
