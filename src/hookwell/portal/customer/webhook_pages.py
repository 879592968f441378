"""The webhook list, a webhook's Signing and History tabs, and pause, resume and delete."""

import hashlib
from collections.abc import Sequence
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue, overviews
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import ErrorList, RequestError
from hookwell.domain.http.signing import MAX_SIGNING_SECRETS
from hookwell.portal.request.page_request import Done, PageRequest


def path_of(request: PageRequest) -> str:
    return f"/portal/webhooks/{request.id}"


async def render_tab(request: PageRequest, template: str, /, **values: Any) -> Response:
    """Renders a page of one webhook, with the values that webhook_layout.html needs."""
    standing = await overviews.standing(request.context, request.caller, request.id)
    has_examples = bool(await catalogue.with_examples(request.context, request.caller, most=1))
    webhook = standing.webhook
    facts = {
        "settings": webhook.revision,
        # Changes when the secret does. `credentials` is encrypted, so its hash reveals nothing.
        "secret": hashlib.sha256(webhook.credentials.encode()).hexdigest()[:16],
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
    return await render_tab(request, "portal/webhook_layout.html")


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
    return request.succeeded(path_of(request))


async def resume(request: PageRequest) -> Done:
    await webhooks.resume(request.context, request.caller, request.id)
    return request.succeeded(request.next_or(path_of(request)), "resumed")


async def confirm_deletion(request: PageRequest) -> Response:
    return await _confirm(request, "portal/delete.html")


async def delete(request: PageRequest) -> Done:
    await webhooks.delete(request.context, request.caller, request.id)
    return request.succeeded("/portal", "deleted", webhook_id=request.id)


async def _confirm(request: PageRequest, template: str) -> Response:
    request.caller.require_full_access()
    pending = await overviews.count_pending(request.context, request.caller, request.id)
    return await render_tab(request, template, pending=pending)


async def show_secret(request: PageRequest) -> Response:
    context, caller, secret = request.context, request.caller, None
    if request.query("reveal") and not request.is_refresh:
        secret = await webhooks.reveal_secret(context, caller, request.id)
    ends = webhooks.ends_of_older_secrets(context, await webhooks.get(context, caller, request.id))
    return await render_tab(request, "portal/signing.html", secret=secret, ends=ends)


async def confirm_rotation(request: PageRequest, errors: Sequence[RequestError] = ()) -> Response:
    request.caller.require_full_access()
    webhook, version, _ = await webhooks.get_versioned(request.context, request.caller, request.id)
    ends = webhooks.ends_of_older_secrets(request.context, webhook)
    return request.render(
        "portal/rotate_secret.html",
        errors=errors,
        webhook=webhook,
        seen=version,
        ends=ends,
        most=MAX_SIGNING_SECRETS,
    )


async def rotate(request: PageRequest) -> Response | Done:
    errors, grace, seen = ErrorList(), request.field("grace"), request.int_param("seen")
    with errors.collect():
        await webhooks.rotate_secret(
            request.context, request.caller, request.id, grace, None, seen=seen
        )
    if errors:
        return await confirm_rotation(request, errors)
    return request.succeeded(f"{path_of(request)}/secret?reveal=1", "rotated")
