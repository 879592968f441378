import os

import pytest

from tests.support.api import ADMIN_KEY


@pytest.fixture
def folder(tmp_path):
    """Returns an empty folder. `tmp_path` itself contains the server's files."""
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


@pytest.fixture
def environment_for():
    return lambda api: os.environ | {"HOOKWELL_URL": api.url, "HOOKWELL_API_KEY": ADMIN_KEY}
