"""Finding an event and what became of it, and the catalogue of event types."""

from contextlib import suppress

from starlette.responses import Response

from hookwell.actions import catalogue, events
from hookwell.domain.errors import Invalid, NotFound
from hookwell.domain.event.catalogue import example_body
from hookwell.domain.records import Page, StoredEvent
from hookwell.portal.page_request import PageRequest


async def show_event(visit: PageRequest) -> Response:
    """The text is tried both as an id and as a tag."""
    account, text, found = visit.caller.account or "", visit.query("id"), None
    with suppress(NotFound, Invalid):
        found = await events.get(visit.context, visit.caller, account, text)
    page = await tagged(visit, account, text)
    status = 404 if text and not (found or page.items) else 200
    return visit.render("portal/event.html", status, found=found, page=page)


async def search_events(visit: PageRequest) -> Response:
    page = await tagged(visit, visit.query("account") or None, visit.query("tag"))
    return visit.render("console/events.html", page=page)


async def tagged(visit: PageRequest, account: str | None, tag: str) -> Page[StoredEvent]:
    with suppress(Invalid):
        return await events.list_of(visit.context, visit.caller, account, visit.paging, tag=tag)
    return Page([], None)


async def list_types(visit: PageRequest) -> Response:
    found = await catalogue.by_name(visit.context, visit.caller)
    return visit.render("portal/event_types.html", event_types=found)


async def show_type(visit: PageRequest) -> Response:
    found = await catalogue.get(visit.context, visit.caller, visit.query("name"))
    return visit.render("portal/event_type.html", event_type=found, example=example_body(found))


async def export_types(visit: PageRequest) -> Response:
    document = await catalogue.export(visit.context, visit.caller)
    headers = {"Content-Disposition": 'attachment; filename="webhooks.openapi.json"'}
    return Response(document, 200, headers | {"Cache-Control": "no-store"}, "application/json")
