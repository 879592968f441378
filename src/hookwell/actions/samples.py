"""Finds events to try a filter or template on: recent ones, and the catalogue's examples."""

from collections.abc import Iterator, Sequence

from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.event.catalogue import MAX_EVENT_TYPES
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.paging import Paging
from hookwell.domain.records import StoredEvent
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, event_types
from hookwell.store.db.scans import Scan
from hookwell.store.events import event_log

_MAX_RECENT = 20
_MAX_RARE_TYPES, _MAX_PER_RARE_TYPE = 5, 3
_MAX_EXAMPLE_BYTES = 16 * 1024 * 1024


async def recent(
    context: Context, caller: Caller, account: str, patterns: Sequence[str]
) -> list[StoredEvent]:
    caller.require_owner(account, "account")
    return await context.database.read(_recent, account, patterns)


def example_types(conn: Connection, account: str, patterns: Sequence[str]) -> list[str]:
    """Returns the subscribed types that have an example, sorted."""
    if account == names.SYSTEM_ACCOUNT:  # this account never gets the application's event types
        return []
    wants = Subscription(patterns).wants
    return [name for name in event_types.with_examples(conn, MAX_EVENT_TYPES) if wants(name)]


def data_of(conn: Connection, account: str, patterns: Sequence[str]) -> Iterator[bytes]:
    """Yields the data of recent events and examples of the subscribed types, reading on demand."""
    wants, room = Subscription(patterns).wants, _MAX_EXAMPLE_BYTES
    yield from (event.data for event in _recent(conn, account, patterns) if wants(event.type))
    for name in example_types(conn, account, patterns):
        if room > 0 and (found := event_types.find(conn, name)) and found.example:
            room -= len(found.example)
            yield found.example.encode()


def _recent(conn: Connection, account: str, patterns: Sequence[str]) -> list[StoredEvent]:
    """Returns the newest events, then a few of each subscribed type that is not among them."""
    if (owner := accounts.find(conn, account)) is None:
        return []

    def newest(event_type: str | None, limit: int) -> list[StoredEvent]:
        wanted = event_log.EventFilter(event_type)
        page = event_log.list_page(conn, owner.pk, wanted, Paging(None, limit), Scan())
        return [event for event in page.items if not event.erased]

    found = newest(None, _MAX_RECENT)
    seen = {event.type for event in found}
    # Prefixes are left out, because no index can find their events.
    rare = [name for name in patterns if name not in seen and not name.endswith("*")]
    for name in rare[:_MAX_RARE_TYPES]:
        found += newest(name, _MAX_PER_RARE_TYPE)
    return found
