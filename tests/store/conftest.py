import pytest

from hookwell.installation import open_installation
from hookwell.settings import load_settings
from tests.support.servers import as_variables


@pytest.fixture
def installation(base_settings):
    with open_installation(load_settings(as_variables(base_settings)), migrate=True) as opened:
        yield opened
