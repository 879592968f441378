"""Helpers for testing an application that publishes events or receives webhooks."""

from hookwell.testing.fake_server import FakeAsyncClient, FakeClient, FakeServer
from hookwell.testing.outbox import outbox_events, outbox_events_async
from hookwell.testing.records import OpenedPortal, PublishedEvent
from hookwell.testing.signed_requests import KeyPair, SignedRequest, signed_request

__all__ = [
    "FakeAsyncClient",
    "FakeClient",
    "FakeServer",
    "KeyPair",
    "OpenedPortal",
    "PublishedEvent",
    "SignedRequest",
    "outbox_events",
    "outbox_events_async",
    "signed_request",
]
