"""A webhook's signing secrets, and rotating them."""

from collections.abc import Sequence

from starlette.responses import Response

from hookwell.actions import webhooks
from hookwell.domain.errors import Refusal, Refusals
from hookwell.domain.http.signing import MAX_SIGNING_SECRETS
from hookwell.portal.page_request import Done, PageRequest
from hookwell.portal.webhook_pages import path_of, render_tab


async def show_secret(request: PageRequest) -> Response:
    context, caller, secret = request.context, request.caller, None
    if request.query("reveal") and not request.is_refresh:
        secret = await webhooks.reveal_secret(context, caller, request.id)
    ends = webhooks.ends_of_older_secrets(context, await webhooks.get(context, caller, request.id))
    return await render_tab(request, "portal/secret.html", secret=secret, ends=ends)


async def confirm_rotation(request: PageRequest, errors: Sequence[Refusal] = ()) -> Response:
    request.caller.require_full_access()
    webhook, version, _ = await webhooks.get_versioned(request.context, request.caller, request.id)
    ends = webhooks.ends_of_older_secrets(request.context, webhook)
    return request.render(
        "portal/rotate.html",
        errors=errors,
        webhook=webhook,
        seen=version,
        ends=ends,
        most=MAX_SIGNING_SECRETS,
    )


async def rotate(request: PageRequest) -> Response | Done:
    refusals, grace, seen = Refusals(), request.field("grace"), request.number("seen")
    with refusals.noting():
        await webhooks.rotate_secret(
            request.context, request.caller, request.id, grace, None, seen=seen
        )
    if refusals:
        return await confirm_rotation(request, refusals)
    return request.acted(f"{path_of(request)}/secret?reveal=1", "rotated")
