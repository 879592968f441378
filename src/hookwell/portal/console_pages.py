"""The operator's pages."""

from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions import accounts, outbox_rejections, overviews, sign_ins, status, tokens
from hookwell.domain.errors import Invalid
from hookwell.domain.paging import Paging
from hookwell.domain.records import Scope
from hookwell.portal.page_request import PageRequest

_A_FEW = Paging(limit=5)


async def show_overview(visit: PageRequest) -> Response:
    context, caller = visit.context, visit.caller
    return visit.render(
        "console/overview.html",
        load=await status.report(context, caller),
        page=await overviews.ailing_webhooks(context, caller, visit.paging),
        unreachable=await accounts.list_all(context, caller, _A_FEW, unreachable=True),
    )


async def list_accounts(visit: PageRequest) -> Response:
    unreachable = bool(visit.query("unreachable"))
    page = await accounts.list_all(
        visit.context, visit.caller, visit.paging, visit.query("q"), unreachable=unreachable
    )
    return visit.render("console/accounts.html", page=page)


async def open_portal(visit: PageRequest) -> Response:
    # A link would bring back an account that has been erased since the page was shown.
    await accounts.get(visit.context, visit.caller, visit.field("account"))
    link = await sign_ins.create_link(
        visit.context,
        visit.caller,
        visit.field("account"),
        actor=sign_ins.support_actor(visit.context),
        webhook=visit.field("webhook") or None,
    )
    return visit.redirect("/portal/enter", token=link.token, event=visit.field("event"))


async def list_rejections(visit: PageRequest) -> Response:
    context, page = visit.context, None
    if context.outbox:
        page = await outbox_rejections.list_all(context, visit.caller, visit.paging)
    return visit.render("console/outbox.html", page=page)


async def retry_row(visit: PageRequest) -> Response:
    await outbox_rejections.retry(visit.context, visit.caller, visit.id)
    return visit.redirect("/console/outbox", done="retried")


async def discard_row(visit: PageRequest) -> Response:
    await outbox_rejections.discard(visit.context, visit.caller, visit.id)
    return visit.redirect("/console/outbox", done="discarded")


async def list_tokens(
    visit: PageRequest, created: str | None = None, refusal: Invalid | None = None
) -> Response:
    return visit.render(
        "console/tokens.html",
        refusal.status if refusal else 200,
        page=await tokens.list_all(visit.context, visit.caller, visit.paging),
        scopes=get_args(Scope),
        created=created,
        errors={refusal.field: refusal.message} if refusal else {},
    )


async def create_token(visit: PageRequest) -> Response:
    scope, account, name = map(visit.field, ("scope", "account", "name"))
    try:
        if scope not in get_args(Scope):
            raise Invalid("Choose a scope.", "scope")
        _, token = await tokens.create(
            visit.context, visit.caller, cast(Scope, scope), account or None, name or None
        )
    except Invalid as refusal:
        return await list_tokens(visit, refusal=refusal)
    return await list_tokens(visit, created=token)


async def revoke_token(visit: PageRequest) -> Response:
    await tokens.revoke(visit.context, visit.caller, visit.id)
    return visit.redirect("/console/tokens", done="revoked")
