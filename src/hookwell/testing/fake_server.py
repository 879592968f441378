"""An in-memory fake of the server, and clients that are connected to it.

The fake validates events with the server's own code, so it rejects what the server would reject.
"""

import os
import re
import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING
from unittest import mock
from urllib.parse import unquote

import httpx
import msgspec
from typing_extensions import Self

from hookwell.client.clients import AsyncClient, Client
from hookwell.client.encoding import encode_data
from hookwell.client.errors import require_extra
from hookwell.client.exchange import LONGEST_DELAY
from hookwell.domain import names
from hookwell.domain.errors import (
    Invalid,
    RequestError,
    TooLarge,
    Unavailable,
    error_body,
    error_headers,
)
from hookwell.domain.event import publish_bodies
from hookwell.domain.event.events import Event, IdTaken, Receipt
from hookwell.domain.times import MINUTE, format_instant, system_clock
from hookwell.testing.records import OpenedPortal, PublishedEvent, as_published
from hookwell.variables import variable_in_use

if TYPE_CHECKING:
    from hookwell.domain.json_schema.schema import Schema

URL = "http://hookwell.test"
KEY = "a-key-for-the-fake-server"

_PORTAL_LINKS = re.compile(r"/v1/accounts/([^/]+)/portal-links\Z")


class FakeServer:
    """Accepts events and creates portal links. It has no webhooks, and sends nothing."""

    def __init__(self) -> None:
        self.available = True
        """Set this to False to make every call raise UnavailableError immediately."""
        self.portal_links: list[OpenedPortal] = []
        self._events: dict[tuple[str, str], Event] = {}  # The keys are (account, event id).
        self._schemas: dict[str, Schema] = {}
        self._lock = threading.Lock()

    @property
    def events(self) -> list[PublishedEvent]:
        """Returns the accepted events, oldest first. A duplicate is listed only once."""
        with self._lock:
            return [as_published(event) for event in self._events.values()]

    def clear(self) -> None:
        """Removes the events and the portal links, but keeps the schemas."""
        with self._lock:
            self._events.clear()
            self.portal_links.clear()

    def set_schema(self, event: str, schema: object) -> None:
        """Validates this type's events with a JSON Schema. Raises ValueError if it is invalid."""
        require_extra("schemas", "jsonschema-rs", "Checking data against a schema")
        from hookwell.domain.json_schema.schema import Schema

        self._schemas[names.check_event_type(event)] = Schema(encode_data(schema).decode())

    @contextmanager
    def intercept(self) -> Iterator[Self]:
        """Sends the requests of every client in this process to this server, inside the block.

        This includes clients that already exist. If HOOKWELL_API_KEY is unset, it is set
        temporarily, so that a client can be created without a key.
        """

        def send(client: Client, request: httpx.Request) -> httpx.Response:
            return self.handle(request)

        async def send_async(client: AsyncClient, request: httpx.Request) -> httpx.Response:
            return self.handle(request)

        with (
            mock.patch.object(Client, "_send", send),
            mock.patch.object(AsyncClient, "_send", send_async),
            _default_variable("HOOKWELL_API_KEY", KEY),
        ):
            yield self

    def handle(self, request: httpx.Request) -> httpx.Response:
        try:
            with self._lock:
                status, data = self._serve(request)
        except RequestError as error:
            body = error_body(error.code, error.message, error.field)
            return httpx.Response(error.status, content=body, headers=error_headers(error))
        return httpx.Response(status, content=msgspec.json.encode({"data": data}))

    def _serve(self, request: httpx.Request) -> tuple[int, object]:
        if not self.available:
            # This Retry-After is longer than a client will wait, so tests do not wait for retries.
            raise Unavailable("The fake server is not available.", round(2 * LONGEST_DELAY))
        # The client's URL may add a prefix to the path.
        path, body = request.url.raw_path.decode().partition("?")[0], request.content
        if request.method == "POST":
            if path.endswith("/v1/events"):
                _check_size(body, *publish_bodies.LIMIT_OF_ONE)
                return 202, self._publish(publish_bodies.read_one(body, system_clock()))[0]
            if path.endswith("/v1/events/batch"):
                return 202, self._publish_batch(body)
            if match := _PORTAL_LINKS.search(path):
                return 201, self._open_portal(unquote(match[1]), body)
        raise NotImplementedError(
            f"The fake server does not support {request.method} {path}, only publish, "
            "publish_batch and create_portal_link. Mock this call, or use a real server."
        )

    def _publish_batch(self, body: bytes) -> list[Receipt]:
        _check_size(body, *publish_bodies.LIMIT_OF_BATCH)
        try:
            return self._publish(publish_bodies.read_batch(body, system_clock()))
        except RequestError as error:
            error.locate_in("events")
            raise

    def _publish(self, events: Sequence[Event]) -> list[Receipt]:
        """Stores either all the events or none of them."""
        self._check_schemas(events)
        new: dict[tuple[str, str], Event] = {}
        receipts = []
        for index, event in enumerate(events):
            key = (event.account, event.id)
            earlier = self._events.get(key) or new.setdefault(key, event)
            if not _is_duplicate(event, earlier):
                raise IdTaken(event, index, erased=False)
            receipts.append(Receipt(event.id, deliveries=0, duplicate=earlier is not event))
        self._events.update(new)
        return receipts

    def _check_schemas(self, events: Sequence[Event]) -> None:
        for index, event in enumerate(events):
            schema = self._schemas.get(event.type)
            if schema is None or _is_duplicate(event, self._events.get((event.account, event.id))):
                continue
            if not schema.accepts(event.data):
                error = schema.error_for(event.data, "data")
                error.index = index
                raise error

    def _open_portal(self, account: str, body: bytes) -> dict[str, str]:
        url = f"{URL}/portal/enter?token={secrets.token_urlsafe()}"
        fields = {"account": names.check_customer_account(account), "url": url}
        try:
            opened = msgspec.convert(msgspec.json.decode(body) | fields, OpenedPortal)
        except msgspec.ValidationError as error:
            raise Invalid(f"{error}.") from None
        names.check_label(opened.actor, "actor", names.MAX_NAME_LENGTH)
        self.portal_links.append(opened)
        return {"url": url, "expires_at": format_instant(system_clock() + 15 * MINUTE)}


def _check_size(body: bytes, limit: int, message: str) -> None:
    if len(body) > limit:
        raise TooLarge(message)


def _is_duplicate(event: Event, earlier: Event | None) -> bool:
    return earlier is not None and (earlier.type, earlier.data) == (event.type, event.data)


@contextmanager
def _default_variable(name: str, value: str) -> Iterator[None]:
    # `mock.patch.dict` is not used, because it would also undo other fixtures' changes to the
    # environment.
    if variable_in_use(name):
        yield
        return
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = before


class _Recording:
    server: FakeServer

    @property
    def events(self) -> list[PublishedEvent]:
        return self.server.events


class FakeClient(_Recording, Client):
    """A `Client` that is connected to a `FakeServer`. By default, it creates its own server."""

    # Keep the real method, so that another server's `intercept` does not redirect this client.
    _send = Client._send

    def __init__(self, server: FakeServer | None = None) -> None:
        self.server = server or FakeServer()
        transport = httpx.MockTransport(self.server.handle)
        super().__init__(URL, KEY, http=httpx.Client(transport=transport, trust_env=False))


class FakeAsyncClient(_Recording, AsyncClient):
    """An `AsyncClient` that is connected to a `FakeServer`."""

    _send = AsyncClient._send

    def __init__(self, server: FakeServer | None = None) -> None:
        self.server = server or FakeServer()
        transport = httpx.MockTransport(self.server.handle)
        super().__init__(URL, KEY, http=httpx.AsyncClient(transport=transport, trust_env=False))
