"""The pytest fixture. pytest finds it by the package's entry point."""

from collections.abc import Iterator

import pytest

from hookwell.testing.fake_server import FakeServer


@pytest.fixture
def fake_hookwell() -> Iterator[FakeServer]:
    """A FakeServer that every Hookwell client talks to during the test. See its `events`."""
    with FakeServer().intercept() as server:
        yield server
