"""The list of webhooks, a webhook's secret and history, and pausing, resuming and deleting it."""

from starlette.responses import Response

from hookwell.actions import catalogue, overviews, webhooks
from hookwell.portal.page_request import PageRequest


async def list_webhooks(request: PageRequest) -> Response:
    account = request.caller.account or ""
    page = await overviews.of_account(request.context, request.caller, account, request.paging)
    event_types = await catalogue.by_name(request.context, request.caller)
    return request.render("portal/webhooks.html", page=page, has_catalogue=bool(event_types))


async def show_secret(request: PageRequest) -> Response:
    context, caller = request.context, request.caller
    webhook = await webhooks.get(context, caller, request.id)
    secret = (
        await webhooks.reveal_secret(context, caller, request.id)
        if request.query("reveal")
        else None
    )
    return request.render("portal/secret.html", webhook=webhook, secret=secret)


async def rotate_secret(request: PageRequest) -> Response:
    await webhooks.rotate_secret(
        request.context, request.caller, request.id, request.field("grace"), None
    )
    return request.redirect(f"/portal/webhooks/{request.id}/secret", reveal=1, done="rotated")


async def show_history(request: PageRequest) -> Response:
    webhook = await webhooks.get(request.context, request.caller, request.id, even_deleted=True)
    page = await webhooks.list_history(request.context, request.caller, request.id, request.paging)
    return request.render("portal/history.html", webhook=webhook, page=page)


async def pause(request: PageRequest) -> Response:
    await webhooks.pause(request.context, request.caller, request.id)
    return request.redirect(f"/portal/webhooks/{request.id}", done="paused")


async def resume(request: PageRequest) -> Response:
    await webhooks.resume(request.context, request.caller, request.id)
    return request.redirect(f"/portal/webhooks/{request.id}", done="resumed")


async def delete(request: PageRequest) -> Response:
    await webhooks.delete(request.context, request.caller, request.id)
    return request.redirect("/portal", done="deleted")
