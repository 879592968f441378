import sys

import pytest

from tests.django_app.projects import Project
from tests.support.project import run

OLDEST = ("django==4.2.*", "psycopg2-binary")


@pytest.fixture(scope="session")
def oldest_django(tmp_path_factory):
    """Django prefers psycopg 3, so a module that fails hides it."""
    folder = tmp_path_factory.mktemp("oldest-django")
    run(sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, *OLDEST)
    (folder / "psycopg.py").write_text("raise ImportError")
    return folder


@pytest.fixture
def project(request, application):
    """Its database has no outbox yet. DJANGO_PYTHON names another Python to run it with."""
    application.sql("DROP TABLE hookwell_outbox")
    oldest = getattr(request, "param", None) == "oldest"
    packages = [request.getfixturevalue("oldest_django")] if oldest else []
    return Project(application, packages)
