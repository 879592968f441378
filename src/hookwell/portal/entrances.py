"""Signing in and out, and the cookies that go with it."""

from starlette.responses import Response

from hookwell.actions import sign_ins
from hookwell.domain.errors import Invalid
from hookwell.domain.times import SECOND
from hookwell.domain.urls import parse_url
from hookwell.portal.visit import Visit


async def follow_link(visit: Visit) -> Response:
    """Redirects at once, which takes the link's token out of the address bar."""
    token, sign_in = await sign_ins.follow_link(visit.context, visit.query("token"), visit.token)
    if event_id := visit.query("event"):
        return _with_cookie(visit, visit.redirect("/portal/event", id=event_id), token)
    page = f"/portal/webhooks/{sign_in.webhook_id}" if sign_in.webhook_id else "/portal"
    return _with_cookie(visit, visit.redirect(page), token)


async def enter_console(visit: Visit) -> Response:
    try:
        token = await sign_ins.enter_console(visit.context, visit.field("key"))
    except Invalid as refusal:
        return visit.render("console/signed_out.html", 401, error=refusal.message)
    return _with_cookie(visit, visit.redirect("/console"), token)


async def sign_out(visit: Visit) -> Response:
    await sign_ins.sign_out(visit.context, visit.place, visit.token)
    return _with_cookie(visit, visit.redirect(f"/{visit.place}"), "")


def _with_cookie(visit: Visit, response: Response, token: str) -> Response:
    settings = visit.context.settings
    site = parse_url(settings.base_url)
    # A frame on another site gets only cookies like this, which browsers take from localhost too.
    if (
        visit.place == "portal"
        and settings.portal_origins
        and (site.scheme == "https" or site.is_local)
    ):
        reach = "SameSite=None; Secure; Partitioned"
    else:
        reach = "SameSite=Lax; Secure" if site.scheme == "https" else "SameSite=Lax"
    life = sign_ins.SIGN_IN_LIFE // SECOND if token else 0
    response.headers["Set-Cookie"] = (
        f"{visit.cookie_name}={token}; Path={visit.href(f'/{visit.place}')}; Max-Age={life}; "
        f"HttpOnly; {reach}"
    )
    return response
