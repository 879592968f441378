"""Finding an event and what became of it, and the catalogue of event types."""

from contextlib import suppress

from starlette.responses import Response

from hookwell.actions import catalogue, events
from hookwell.domain.errors import Invalid, NotFound
from hookwell.domain.event.catalogue import example_body
from hookwell.domain.records import Page, StoredEvent
from hookwell.portal.page_request import PageRequest


async def show_event(request: PageRequest) -> Response:
    """The text is tried both as an id and as a tag."""
    account, text, found = request.caller.account or "", request.query("id"), None
    with suppress(NotFound, Invalid):
        found = await events.get(request.context, request.caller, account, text)
    page = await tagged(request, account, text)
    status = 404 if text and not (found or page.items) else 200
    return request.render("portal/event.html", status, found=found, page=page)


async def search_events(request: PageRequest) -> Response:
    page = await tagged(request, request.query("account") or None, request.query("tag"))
    return request.render("console/events.html", page=page)


async def tagged(request: PageRequest, account: str | None, tag: str) -> Page[StoredEvent]:
    with suppress(Invalid):
        return await events.list_of(
            request.context, request.caller, account, request.paging, tag=tag
        )
    return Page([], None)


async def list_types(request: PageRequest) -> Response:
    found = await catalogue.by_name(request.context, request.caller)
    return request.render("portal/event_types.html", event_types=found)


async def show_type(request: PageRequest) -> Response:
    found = await catalogue.get(request.context, request.caller, request.query("name"))
    return request.render("portal/event_type.html", event_type=found, example=example_body(found))


async def export_types(request: PageRequest) -> Response:
    document = await catalogue.export(request.context, request.caller)
    headers = {"Content-Disposition": 'attachment; filename="webhooks.openapi.json"'}
    return Response(document, 200, headers | {"Cache-Control": "no-store"}, "application/json")
