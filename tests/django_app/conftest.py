import sys

import pytest

from tests.django_app.projects import Project
from tests.support.project import run

OLDEST = ("django==4.2.*", "psycopg2-binary")


@pytest.fixture(scope="session")
def oldest_django(tmp_path_factory):
    """Django prefers psycopg 3, so a module that fails to import hides that driver."""
    folder = tmp_path_factory.mktemp("oldest-django")
    run(sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, *OLDEST)
    (folder / "psycopg.py").write_text("raise ImportError")
    return folder


@pytest.fixture
def project(request, application):
    """Returns a project with no outbox table yet. Set DJANGO_PYTHON to use another Python."""
    application.sql("DROP TABLE hookwell_outbox")
    oldest = getattr(request, "param", None) == "oldest"
    packages = [request.getfixturevalue("oldest_django")] if oldest else []
    return Project(application, packages)
