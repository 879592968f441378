"""The pages that search for an event and show its deliveries, and the event type pages."""

from contextlib import suppress

from starlette.responses import Response

from hookwell.actions import catalogue, events
from hookwell.actions.webhook import webhooks
from hookwell.domain import names
from hookwell.domain.errors import ErrorList, Invalid, NotFound
from hookwell.domain.event.catalogue import example_body
from hookwell.domain.paging import Paging
from hookwell.domain.records import Page, StoredEvent, Webhook
from hookwell.portal.request.page_request import PAGE_SIZE, PageRequest

_ID_CURSOR = "id."


async def show_event(request: PageRequest) -> Response:
    """Looks up the search text as an event id, a delivery id, a tag and a webhook id."""
    context, caller, text = request.context, request.caller, request.query("id")
    account, found = caller.account or "", None
    if matches := (await events.with_id(context, caller, account, text, Paging())).items:
        found = await events.get(context, caller, account, matches[0].id)
    page = await _tagged(request, account, text, request.paging)
    if not (found or page.items) and (webhook := await _webhook_with_id(request, text)):
        return request.redirect(f"/portal/webhooks/{webhook.id}")
    is_missing = text and not (found or page.items)
    # live.js treats a 404 as a failed refresh.
    status = 404 if is_missing and not request.is_refresh else 200
    return request.render("portal/event.html", status, found=found, page=page)


async def download_data(request: PageRequest) -> Response:
    account = request.caller.account or ""
    found = await events.get(request.context, request.caller, account, request.query("id"))
    if found.event.erased:
        raise NotFound("data")
    return request.download(found.event.data, "event-data.json")


async def search_events(request: PageRequest) -> Response:
    account, text, errors = request.query("account") or None, request.query("q"), ErrorList()
    page = Page[StoredEvent]([], None)
    with errors.collect():
        page = await _by_id_then_by_tag(request, account, text)
    webhook = await _webhook_with_id(request, text)
    return request.render("console/events.html", errors=errors, page=page, webhook=webhook)


async def list_types(request: PageRequest) -> Response:
    found = await catalogue.by_name(request.context, request.caller)
    return request.render("portal/event_types.html", event_types=found)


async def show_type(request: PageRequest) -> Response:
    found = await catalogue.get(request.context, request.caller, request.query("name"))
    example, targets = example_body(found), Page[Webhook]([], None)
    if example and not request.caller.read_only:
        account = request.caller.account or ""
        targets = await webhooks.list_of(request.context, request.caller, account, request.paging)
    return request.render(
        "portal/event_type.html", event_type=found, example=example, targets=targets
    )


async def export_types(request: PageRequest) -> Response:
    document = await catalogue.export(request.context, request.caller)
    return request.download(document, "webhooks.openapi.json")


async def _by_id_then_by_tag(
    request: PageRequest, account: str | None, text: str
) -> Page[StoredEvent]:
    """Returns one page of the events with this id, followed by the events with this tag.

    A cursor within the first list has a prefix. The second list begins on the first list's last
    page.
    """
    cursor, by_id = request.query("cursor"), Page[StoredEvent]([], None)
    if not cursor or cursor.startswith(_ID_CURSOR):
        paging = Paging(cursor.removeprefix(_ID_CURSOR), PAGE_SIZE)
        by_id = await events.with_id(request.context, request.caller, account, text, paging)
        if by_id.next_cursor:
            return Page(by_id.items, _ID_CURSOR + by_id.next_cursor)
        cursor = ""
    tagged = await _tagged(request, account, text, Paging(cursor, PAGE_SIZE))
    ids = names.readings_of_id(text)
    others = [one for one in tagged.items if one.id not in ids and one not in by_id.items]
    return Page(by_id.items + others, tagged.next_cursor)


async def _tagged(
    request: PageRequest, account: str | None, tag: str, paging: Paging
) -> Page[StoredEvent]:
    with suppress(Invalid):
        return await events.list_of(request.context, request.caller, account, paging, tag=tag)
    return Page([], None)


async def _webhook_with_id(request: PageRequest, pasted: str) -> Webhook | None:
    for text in filter(None, map(names.as_uuid, names.readings_of_id(pasted))):
        with suppress(NotFound):
            return await webhooks.get(request.context, request.caller, text, even_deleted=True)
    return None
