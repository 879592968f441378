"""Signing in and out, and finding the sign-in that a request is made under."""

from starlette.responses import Response

from hookwell.actions import accounts, deliveries, sign_ins, webhooks
from hookwell.actions.sign_ins import Held
from hookwell.domain.errors import Invalid, NotFound, Unauthorized
from hookwell.portal.cookies import handle_of
from hookwell.portal.page_request import PageRequest

_ARRIVAL = "/portal/arrive"


async def follow_link(visit: PageRequest) -> Response:
    """Redirects at once, which takes the link's token out of the address bar."""
    held = await sign_ins.find_held(visit.context, visit.cookies.portal_tokens)
    token, link_hash = await sign_ins.follow_link(visit.context, visit.query("token"), held)
    visit.handle = handle_of(token)
    response = visit.redirect(_ARRIVAL, link=link_hash, event=visit.query("event"))
    visit.cookies.add_portal(response, token, [one.token for one in held])
    return response


async def arrive(visit: PageRequest) -> Response:
    """Only a browser that kept the cookie gets here: a preview or a cancelled load uses no link."""
    webhook_id = await sign_ins.use_up_link(visit.context, visit.held, visit.query("link"))
    if event_id := visit.query("event"):
        return visit.redirect("/portal/event", id=event_id)
    return visit.redirect(f"/portal/webhooks/{webhook_id}" if webhook_id else "/portal")


async def leave_portal(visit: PageRequest) -> Response:
    # Frames that load at the same moment can leave one person with several sign-ins.
    held = await sign_ins.find_held(visit.context, visit.cookies.portal_tokens)
    tokens = [one.token for one in held if one.sign_in.who == visit.held.sign_in.who]
    await sign_ins.leave_portal(visit.context, tokens)
    response = visit.redirect("/portal")
    visit.cookies.drop_portal(response, tokens)
    return response


async def enter_console(visit: PageRequest) -> Response:
    try:
        token = await sign_ins.enter_console(
            visit.context, visit.field("key"), visit.cookies.console_token
        )
    except Invalid as refusal:
        return visit.render("console/signed_out.html", 401, error=refusal.message)
    response = visit.redirect("/console")
    visit.cookies.set_console(response, token)
    return response


async def leave_console(visit: PageRequest) -> Response:
    await sign_ins.leave_console(visit.context, visit.token)
    response = visit.redirect("/console")
    visit.cookies.set_console(response, "")
    return response


async def admit(visit: PageRequest) -> Response | None:
    """Signs the visit in, or answers in its page's stead."""
    context, tokens = visit.context, visit.cookies.portal_tokens
    if visit.place == "console":
        token = visit.cookies.console_token
        visit.sign_in(await sign_ins.identify_operator(context, token), token)
        return None
    if visit.handle:
        tokens = [token for token in tokens if handle_of(token) == visit.handle]
    held = await sign_ins.find_held(context, tokens)
    if not held:
        had_one = visit.handle and visit.path != _ARRIVAL
        raise Unauthorized("This sign-in has ended." if had_one else "You are not signed in.")
    if visit.request.method == "POST":
        # Whatever its address, a form acts under the sign-in that showed it, or is refused.
        held = [one for one in held if visit.has_form_of(one.token)] or held
    elif not visit.handle:
        return await _lead_to_a_sign_in(visit, held)
    await visit.sign_in_to_portal(held[0])
    return None


async def _lead_to_a_sign_in(visit: PageRequest, held: list[Held]) -> Response:
    """For an address that names none, as in an email or a bookmark."""
    latest = {one.sign_in.account: one for one in held}
    fitting = [one for one in reversed(latest.values()) if await _may_see_the_page(visit, one)]
    if not fitting:
        reason = "This page is not in an account that you are signed in to."
        return visit.render("portal/signed_out.html", 404, reason=reason)
    if len(fitting) == 1:
        return visit.redirect_to(visit.address_under(handle_of(fitting[0].token)))
    choices = [
        (
            await accounts.get(visit.context, one.caller, one.caller.account or ""),
            one.caller,
            visit.address_under(handle_of(one.token)),
        )
        for one in fitting
    ]
    return visit.render("portal/choose.html", choices=choices)


async def _may_see_the_page(visit: PageRequest, held: Held) -> bool:
    if "id" not in visit.request.path_params:
        return True
    try:
        if visit.path.startswith("/portal/deliveries/"):
            await deliveries.get(visit.context, held.caller, visit.id)
        else:
            await webhooks.get(visit.context, held.caller, visit.id, even_deleted=True)
    except NotFound:
        return False
    return True
