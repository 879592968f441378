"""Defines the `fake_hookwell` fixture. pytest finds it through the package's entry point."""

from collections.abc import Iterator

import pytest

from hookwell.testing.fake_server import FakeServer


@pytest.fixture
def fake_hookwell() -> Iterator[FakeServer]:
    """Yields a `FakeServer` that receives the requests of every Hookwell client in the test."""
    with FakeServer().intercept() as server:
        yield server
