"""Signing in and out, and finding the sign-in that a request is made under."""

from starlette.responses import Response

from hookwell.actions import accounts, deliveries
from hookwell.actions.access import sign_ins
from hookwell.actions.access.sign_ins import BrowserSignIn
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import Invalid, NotFound, Unauthorized
from hookwell.portal.request.cookies import handle_of
from hookwell.portal.request.page_request import PageRequest

_ARRIVAL = "/portal/arrive"


async def follow_link(request: PageRequest) -> Response:
    """Redirects at once, which takes the link's token out of the address bar."""
    in_browser = await sign_ins.find_in_browser(request.context, request.cookies.portal_tokens)
    token, link_hash = await sign_ins.follow_link(
        request.context, request.query("token"), in_browser
    )
    request.handle = handle_of(token)
    response = request.redirect(_ARRIVAL, link=link_hash, event=request.query("event"))
    request.cookies.add_portal(response, token, [one.token for one in in_browser])
    return response


async def arrive(request: PageRequest) -> Response:
    """Uses up the link. Only a browser that kept the cookie gets here, so a preview does not."""
    webhook_id = await sign_ins.use_up_link(
        request.context, request.browser_sign_in, request.query("link")
    )
    if event_id := request.query("event"):
        return request.redirect("/portal/event", id=event_id)
    return request.redirect(f"/portal/webhooks/{webhook_id}" if webhook_id else "/portal")


async def leave_portal(request: PageRequest) -> Response:
    # Frames that load at the same moment can leave one person with several sign-ins.
    in_browser = await sign_ins.find_in_browser(request.context, request.cookies.portal_tokens)
    tokens = [
        one.token for one in in_browser if one.sign_in.who == request.browser_sign_in.sign_in.who
    ]
    await sign_ins.leave_portal(request.context, request.caller, tokens)
    response = request.redirect("/portal")
    request.cookies.drop_portal(response, tokens)
    return response


async def enter_console(request: PageRequest) -> Response:
    try:
        token = await sign_ins.enter_console(
            request.context, request.field("key"), request.cookies.console_token
        )
    except Invalid as refusal:
        return request.render("console/signed_out.html", 401, errors=[refusal])
    response = request.redirect(request.next_or("/console"))
    request.cookies.set_console(response, token)
    return response


async def leave_console(request: PageRequest) -> Response:
    await sign_ins.leave_console(request.context, request.caller, request.token)
    response = request.redirect("/console")
    request.cookies.set_console(response, "")
    return response


async def admit(request: PageRequest) -> Response | None:
    """Finds the request's sign-in. Returns a response if another page must be shown first."""
    context, tokens = request.context, request.cookies.portal_tokens
    if request.area == "console":
        token = request.cookies.console_token
        request.sign_in(await sign_ins.identify_operator(context, token), token)
        return None
    if request.handle:
        tokens = [token for token in tokens if handle_of(token) == request.handle]
    in_browser = await sign_ins.find_in_browser(context, tokens)
    if not in_browser:
        had_one = request.handle and request.path != _ARRIVAL
        raise Unauthorized("This sign-in has ended." if had_one else "You are not signed in.")
    if request.is_post:
        # Whatever its address, a form acts under the sign-in that showed it, or is refused.
        in_browser = [one for one in in_browser if request.has_form_of(one.token)] or in_browser
    elif not request.handle:
        return await _choose_sign_in(request, in_browser)
    await request.sign_in_to_portal(in_browser[0])
    return None


async def _choose_sign_in(request: PageRequest, in_browser: list[BrowserSignIn]) -> Response:
    """Redirects an address without a handle, as from an email, to a sign-in that may see it.

    If several fit, the user chooses.
    """
    latest = {one.sign_in.account: one for one in in_browser}
    fitting = [one for one in reversed(latest.values()) if await _may_see_the_page(request, one)]
    if not fitting:
        reason = "This page is not in an account that you are signed in to."
        return request.render("portal/signed_out.html", 404, reason=reason)
    if len(fitting) == 1:
        return request.redirect_to(request.address_under(handle_of(fitting[0].token)))
    choices = [
        (
            await accounts.get(request.context, one.caller, one.caller.account or ""),
            one.caller,
            request.address_under(handle_of(one.token)),
        )
        for one in fitting
    ]
    return request.render("portal/choose_account.html", choices=choices)


async def _may_see_the_page(request: PageRequest, in_browser: BrowserSignIn) -> bool:
    if "id" not in request.http.path_params:
        return True
    try:
        if request.path.startswith("/portal/deliveries/"):
            await deliveries.get(request.context, in_browser.caller, request.id)
        else:
            await webhooks.get(request.context, in_browser.caller, request.id, even_deleted=True)
    except NotFound:
        return False
    return True
