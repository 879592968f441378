from functools import partial

import pytest

from tests.support.examples import Things


@pytest.fixture
def new_things(start, receiver, application):
    return partial(Things, start(outbox_url=application.url), receiver, application)
