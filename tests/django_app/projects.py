"""Runs each Django command in a new process, because Django's settings cannot be reloaded."""

import json
import os
import subprocess
import sys
import textwrap

import psycopg
import pytest

from tests.support.project import ROOT

also_on_the_oldest_django = pytest.mark.parametrize(
    "project", ["pinned", pytest.param("oldest", marks=pytest.mark.slow)], indirect=True
)


class Project:
    """The Django project in the folder `project`, with settings that a test can change."""

    def __init__(self, application, packages):
        self.packages = packages
        self.settings = {"DATABASES": {"default": database_setting(application)}}

    def add_database(self, alias, application):
        self.settings["DATABASES"][alias] = database_setting(application)

    def attempt(self, *command):
        return subprocess.run(
            [os.environ.get("DJANGO_PYTHON", sys.executable), "-m", "django", *command],
            env={
                "PYTHONPATH": os.pathsep.join(map(str, [*self.packages, ROOT / "src", ROOT])),
                "DJANGO_SETTINGS_MODULE": "tests.django_app.project.settings",
                "SETTINGS": json.dumps(self.settings),
            },
            capture_output=True,
            text=True,
        )

    def manage(self, *command):
        finished = self.attempt(*command)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout + finished.stderr

    def execute(self, code):
        return self.manage("shell", "--verbosity=0", "--command", textwrap.dedent(code))

    def passes(self, cases):
        output = self.manage("test", "--noinput", f"tests.django_app.project.{cases}")
        assert "\nOK\n" in output
        assert "Ran 0 tests" not in output


def database_setting(application):
    if not application.name:
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(application.file)}
    parts = psycopg.conninfo.conninfo_to_dict(application.url)
    where = {name.upper(): parts[name] for name in ("host", "port", "user")}
    return {"ENGINE": "django.db.backends.postgresql", "NAME": application.name, **where}
