"""The list of webhooks, and a webhook's secret, history and switches."""

from starlette.responses import Response

from hookwell.actions import catalogue, overviews, webhooks
from hookwell.portal.page_request import PageRequest


async def list_webhooks(visit: PageRequest) -> Response:
    account = visit.caller.account or ""
    page = await overviews.of_account(visit.context, visit.caller, account, visit.paging)
    event_types = await catalogue.by_name(visit.context, visit.caller)
    return visit.render("portal/webhooks.html", page=page, has_catalogue=bool(event_types))


async def show_secret(visit: PageRequest) -> Response:
    context, caller = visit.context, visit.caller
    webhook = await webhooks.get(context, caller, visit.id)
    secret = (
        await webhooks.reveal_secret(context, caller, visit.id) if visit.query("reveal") else None
    )
    return visit.render("portal/secret.html", webhook=webhook, secret=secret)


async def rotate_secret(visit: PageRequest) -> Response:
    await webhooks.rotate_secret(visit.context, visit.caller, visit.id, visit.field("grace"), None)
    return visit.redirect(f"/portal/webhooks/{visit.id}/secret", reveal=1, done="rotated")


async def show_history(visit: PageRequest) -> Response:
    webhook = await webhooks.get(visit.context, visit.caller, visit.id, even_deleted=True)
    page = await webhooks.list_history(visit.context, visit.caller, visit.id, visit.paging)
    return visit.render("portal/history.html", webhook=webhook, page=page)


async def pause(visit: PageRequest) -> Response:
    await webhooks.pause(visit.context, visit.caller, visit.id)
    return visit.redirect(f"/portal/webhooks/{visit.id}", done="paused")


async def resume(visit: PageRequest) -> Response:
    await webhooks.resume(visit.context, visit.caller, visit.id)
    return visit.redirect(f"/portal/webhooks/{visit.id}", done="resumed")


async def delete(visit: PageRequest) -> Response:
    await webhooks.delete(visit.context, visit.caller, visit.id)
    return visit.redirect("/portal", done="deleted")
