"""The console's Overview, Webhooks and Accounts pages, and opening a customer's portal."""

from typing import cast, get_args

from starlette.responses import Response

from hookwell.actions import accounts, overviews, status
from hookwell.actions.access import sign_ins
from hookwell.domain.errors import ErrorList
from hookwell.domain.paging import Paging
from hookwell.domain.records import Account, Page, Trouble
from hookwell.portal.request.page_request import PageRequest

_A_FEW = Paging(limit=5)


async def show_overview(request: PageRequest) -> Response:
    context, caller = request.context, request.caller
    load = await status.report(context, caller)
    troubled = {
        trouble: await overviews.troubled_webhooks(context, caller, trouble, _A_FEW)
        for trouble, count in load.troubled.items()
        if count
    }
    unreachable = await accounts.list_all(context, caller, _A_FEW, unreachable=True)
    return request.render(
        "console/overview.html", load=load, troubled=troubled, unreachable=unreachable
    )


async def list_troubled(request: PageRequest) -> Response:
    asked = request.query("state")
    trouble = cast(Trouble, asked) if asked in get_args(Trouble) else "failing"
    page = await overviews.troubled_webhooks(
        request.context, request.caller, trouble, request.paging
    )
    return request.render("console/webhooks.html", trouble=trouble, page=page)


async def list_accounts(request: PageRequest) -> Response:
    text, unreachable = request.query("q"), bool(request.query("unreachable"))
    page, errors = Page[Account]([], None), ErrorList()
    with errors.collect():
        page = await accounts.list_all(
            request.context, request.caller, request.paging, text, unreachable=unreachable
        )
    return request.render("console/accounts.html", errors=errors, page=page)


async def open_portal(request: PageRequest) -> Response:
    link = await sign_ins.create_link(
        request.context,
        request.caller,
        request.field("account"),
        webhook=request.field("webhook") or None,
    )
    return request.redirect("/portal/enter", token=link.token, event=request.field("event"))
