"""The list of webhooks, the heading that a webhook's pages share, and the buttons in it."""

import hashlib
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue, overviews, webhooks
from hookwell.portal.page_request import Done, PageRequest


def path_of(request: PageRequest) -> str:
    return f"/portal/webhooks/{request.id}"


async def render_tab(request: PageRequest, template: str, /, **values: Any) -> Response:
    standing = await overviews.standing(request.context, request.caller, request.id)
    has_examples = bool(await catalogue.with_examples(request.context, request.caller, most=1))
    webhook = standing.webhook
    facts = {
        "settings": webhook.revision,
        "secret": hashlib.sha256(webhook.credentials.encode()).hexdigest()[:16],  # it is encrypted
        "status": webhook.status,
        "health": "failing" if webhook.failing_since else "working",
        "successes": standing.last_day.succeeded,
    }
    return request.render(
        template,
        facts=facts,
        standing=standing,
        webhook=webhook,
        has_examples=has_examples,
        **values,
    )


async def show_heading(request: PageRequest) -> Response:
    return await render_tab(request, "portal/webhook.html")


async def list_webhooks(request: PageRequest) -> Response:
    account = request.caller.account or ""
    page = await overviews.of_account(request.context, request.caller, account, request.paging)
    event_types = not request.is_refresh and await catalogue.by_name(
        request.context, request.caller
    )
    return request.render("portal/webhooks.html", page=page, has_catalogue=bool(event_types))


async def show_history(request: PageRequest) -> Response:
    page = await webhooks.list_history(request.context, request.caller, request.id, request.paging)
    return await render_tab(
        request, "portal/history.html", page=page, history_entries=webhooks.HISTORY_ENTRIES
    )


async def confirm_pause(request: PageRequest) -> Response:
    return await _confirm(request, "portal/pause.html")


async def pause(request: PageRequest) -> Done:
    await webhooks.pause(request.context, request.caller, request.id)
    return request.acted(path_of(request))


async def resume(request: PageRequest) -> Done:
    await webhooks.resume(request.context, request.caller, request.id)
    return request.acted(request.next_or(path_of(request)), "resumed")


async def confirm_deletion(request: PageRequest) -> Response:
    return await _confirm(request, "portal/delete.html")


async def delete(request: PageRequest) -> Done:
    await webhooks.delete(request.context, request.caller, request.id)
    return request.acted("/portal", "deleted", webhook_id=request.id)


async def _confirm(request: PageRequest, template: str) -> Response:
    request.caller.require_full_access()
    pending = await overviews.count_pending(request.context, request.caller, request.id)
    return await render_tab(request, template, pending=pending)
