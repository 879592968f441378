"""The operator's pages."""

from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions import accounts, outbox_rejections, overviews, sign_ins, status, tokens
from hookwell.domain.errors import Invalid
from hookwell.domain.paging import Paging
from hookwell.domain.records import Scope
from hookwell.portal.page_request import PageRequest

_A_FEW = Paging(limit=5)


async def show_overview(request: PageRequest) -> Response:
    context, caller = request.context, request.caller
    return request.render(
        "console/overview.html",
        load=await status.report(context, caller),
        page=await overviews.failing_or_paused_webhooks(context, caller, request.paging),
        unreachable=await accounts.list_all(context, caller, _A_FEW, unreachable=True),
    )


async def list_accounts(request: PageRequest) -> Response:
    unreachable = bool(request.query("unreachable"))
    page = await accounts.list_all(
        request.context, request.caller, request.paging, request.query("q"), unreachable=unreachable
    )
    return request.render("console/accounts.html", page=page)


async def open_portal(request: PageRequest) -> Response:
    # A link would bring back an account that has been erased since the page was shown.
    await accounts.get(request.context, request.caller, request.field("account"))
    link = await sign_ins.create_link(
        request.context,
        request.caller,
        request.field("account"),
        actor=sign_ins.support_actor(request.context),
        webhook=request.field("webhook") or None,
    )
    return request.redirect("/portal/enter", token=link.token, event=request.field("event"))


async def list_rejections(request: PageRequest) -> Response:
    context, page = request.context, None
    if context.outbox:
        page = await outbox_rejections.list_all(context, request.caller, request.paging)
    return request.render("console/outbox.html", page=page)


async def retry_row(request: PageRequest) -> Response:
    await outbox_rejections.retry(request.context, request.caller, request.id)
    return request.redirect("/console/outbox", done="retried")


async def discard_row(request: PageRequest) -> Response:
    await outbox_rejections.discard(request.context, request.caller, request.id)
    return request.redirect("/console/outbox", done="discarded")


async def list_tokens(
    request: PageRequest, created: str | None = None, refusal: Invalid | None = None
) -> Response:
    return request.render(
        "console/tokens.html",
        refusal.status if refusal else 200,
        page=await tokens.list_all(request.context, request.caller, request.paging),
        scopes=get_args(Scope),
        created=created,
        errors={refusal.field: refusal.message} if refusal else {},
    )


async def create_token(request: PageRequest) -> Response:
    scope, account, name = map(request.field, ("scope", "account", "name"))
    try:
        if scope not in get_args(Scope):
            raise Invalid("Choose a scope.", "scope")
        _, token = await tokens.create(
            request.context, request.caller, cast(Scope, scope), account or None, name or None
        )
    except Invalid as refusal:
        return await list_tokens(request, refusal=refusal)
    return await list_tokens(request, created=token)


async def revoke_token(request: PageRequest) -> Response:
    await tokens.revoke(request.context, request.caller, request.id)
    return request.redirect("/console/tokens", done="revoked")
