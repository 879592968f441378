"""What may be saved in a webhook's fields, and by whom."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any, NotRequired, TypedDict

from hookwell.actions.url_check import check_url
from hookwell.domain import names
from hookwell.domain.access import Caller
from hookwell.domain.delivery import flow
from hookwell.domain.errors import Forbidden, Invalid
from hookwell.domain.event.subscriptions import check_patterns
from hookwell.domain.http.headers import check_apart, check_headers
from hookwell.domain.http.urls import parse_url
from hookwell.domain.http.wire import Wire, check_wire
from hookwell.domain.records import Webhook
from hookwell.domain.times import format_duration
from hookwell.domain.vault import Credentials
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import keys

MAX_DESCRIPTION_LENGTH = 1000


class Fields(TypedDict):
    url: NotRequired[str]
    events: NotRequired[list[str]]
    description: NotRequired[str | None]
    headers: NotRequired[Mapping[str, str | None]]  # None keeps the value that a name has
    max_in_flight: NotRequired[int]
    rate_limit: NotRequired[float | None]
    ordered: NotRequired[bool]
    retry_schedule: NotRequired[list[str] | None]
    wire: NotRequired[Mapping[str, Any] | None]


async def check_fields(context: Context, caller: Caller, fields: Fields) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    if "events" in fields:
        checked["events"] = check_patterns(fields["events"])
    if "description" in fields:
        limit = MAX_DESCRIPTION_LENGTH
        checked["description"] = names.check_label(fields["description"], "description", limit)
    if "max_in_flight" in fields:
        checked["max_in_flight"] = flow.check_max_in_flight(fields["max_in_flight"])
    if "rate_limit" in fields:
        checked["rate_limit"] = flow.check_rate_limit(fields["rate_limit"])
    if "ordered" in fields:
        checked["ordered"] = fields["ordered"]
    if "retry_schedule" in fields:
        if caller.scope != "admin":
            raise Forbidden("Only an admin sets a webhook's own schedule.", "retry_schedule")
        checked["retry_schedule"] = flow.check_retry_schedule(fields["retry_schedule"])
    if "wire" in fields:
        if caller.scope != "admin":
            raise Forbidden("Only an admin sets a webhook's wire format.", "wire")
        given = fields["wire"]
        wire = None if given is None else check_wire(Wire(**given), context.settings.brand)
        checked["wire"] = wire and asdict(wire)
        checked["bare_body"] = wire is not None and wire.body == "data"
    if "url" in fields:
        checked["url"] = await check_url(context, caller, fields["url"])
    return checked


def check_headers_apart(custom: Iterable[str], wire: Mapping[str, Any] | None, field: str) -> None:
    check_apart(custom, wire["headers"] if wire else (), field)


def difference(webhook: Webhook, name: str, new: Any) -> dict[str, Any]:
    ends = {"from": getattr(webhook, name), "to": new}
    if name == "retry_schedule":
        return {end: waits and list(map(format_duration, waits)) for end, waits in ends.items()}
    return ends


def merge_headers(
    context: Context, given: Mapping[str, str | None], held: Mapping[str, str]
) -> dict[str, str]:
    headers = {
        name: held.get(name, "") if value is None else value for name, value in given.items()
    }
    return check_headers(headers, context.settings.brand)


def keep_headers_at_their_origin(webhook: Webhook, url: str) -> None:
    # Otherwise whoever may edit the URL could have the write-only values sent to themselves.
    if webhook.header_names and parse_url(url).origin != parse_url(webhook.url).origin:
        raise Invalid(
            "The URL moves to another origin: give the custom headers' values again, or drop them.",
            "headers",
        )


def seal(conn: Connection, context: Context, credentials: Credentials) -> dict[str, Any]:
    keys.register(conn, context.vault)
    return {
        "credentials": context.vault.seal(credentials),
        "header_names": list(credentials.headers),
    }
