"""Signs browsers in and out, and finds the sign-in of each request."""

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
    """Sets the sign-in cookie, and redirects to take the link's token out of the address bar."""
    in_browser = await sign_ins.find_in_browser(request.context, request.cookies.portal_tokens)
    token, link_hash = await sign_ins.follow_link(
        request.context, request.query("token"), in_browser
    )
    request.handle = handle_of(token)
    response = request.redirect(_ARRIVAL, link=link_hash, event=request.query("event"))
    request.cookies.add_portal(response, token, [one.token for one in in_browser])
    return response


async def arrive(request: PageRequest) -> Response:
    """Marks the portal link as used, and redirects to the page that the link was made for.

    Only a client that kept the cookie gets here, so a chat app's link preview does not use up the
    link.
    """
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
    except Invalid as error:
        return request.render("console/signed_out.html", 401, errors=[error])
    response = request.redirect(request.next_or("/console"))
    request.cookies.set_console(response, token)
    return response


async def leave_console(request: PageRequest) -> Response:
    await sign_ins.leave_console(request.context, request.caller, request.token)
    response = request.redirect("/console")
    request.cookies.set_console(response, "")
    return response


async def authenticate(request: PageRequest) -> Response | None:
    """Finds the request's sign-in. Returns a response if the browser must go elsewhere first."""
    context, tokens = request.context, request.cookies.portal_tokens
    if request.area == "console":
        token = request.cookies.console_token
        request.sign_in(await sign_ins.identify_operator(context, token), token)
        return None
    if request.handle:
        tokens = [token for token in tokens if handle_of(token) == request.handle]
    in_browser = await sign_ins.find_in_browser(context, tokens)
    if not in_browser:
        was_signed_in = request.handle and request.path != _ARRIVAL
        raise Unauthorized("This sign-in has ended." if was_signed_in else "You are not signed in.")
    if request.is_post:
        # A form runs as the sign-in that rendered it. If none did, the CSRF check rejects it.
        in_browser = [
            one for one in in_browser if request.has_csrf_token_of(one.token)
        ] or in_browser
    elif not request.handle:
        return await _choose_sign_in(request, in_browser)
    await request.sign_in_to_portal(in_browser[0])
    return None


async def _choose_sign_in(request: PageRequest, in_browser: list[BrowserSignIn]) -> Response:
    """Redirects a URL that has no handle, such as an email's link, to a sign-in with access.

    If several sign-ins have access, the user chooses one.
    """
    latest = {one.sign_in.account: one for one in in_browser}
    with_access = [
        one for one in reversed(latest.values()) if await _may_see_the_page(request, one)
    ]
    if not with_access:
        reason = "You are not signed in to the account that this page belongs to."
        return request.render("portal/signed_out.html", 404, reason=reason)
    if len(with_access) == 1:
        return request.redirect_to(request.href_for_handle(handle_of(with_access[0].token)))
    choices = [
        (
            await accounts.get(request.context, one.caller, one.caller.account or ""),
            one.caller,
            request.href_for_handle(handle_of(one.token)),
        )
        for one in with_access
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
