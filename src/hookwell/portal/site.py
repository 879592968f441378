"""Builds the web application for the pages, and runs the steps that every request shares.

The steps are: read the form, find the sign-in, check the CSRF token, run the handler unless the
same form was already submitted, and turn any error into a page.
"""

from urllib.parse import quote

import msgspec
import structlog
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from hookwell.actions import holds
from hookwell.actions.submissions import InDoubt, Submission
from hookwell.domain import names
from hookwell.domain.errors import (
    Forbidden,
    NotFound,
    RequestError,
    TryLater,
    Unauthorized,
    Unavailable,
)
from hookwell.portal.common import sign_in_pages
from hookwell.portal.rendering.theme import Theme
from hookwell.portal.request.form_data import OUT_OF_DATE
from hookwell.portal.request.page_request import Done, PageRequest, with_handle
from hookwell.portal.routes import PAGES, PageRoute, page_of_form
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import MIB, Uploads

log = structlog.get_logger()


def create_site(context: Context) -> Starlette:
    theme = Theme(context.settings)

    def routes(page: PageRoute) -> list[Route]:
        async def endpoint(http: Request) -> Response:
            return await _serve(page, PageRequest(http.state.context, theme, http))

        paths = {page.path} if page.public else {page.path, with_handle(page.path, "{handle}")}
        return [Route(path, endpoint, methods=[page.method]) for path in paths]

    async def no_page(http: Request, error: Exception) -> Response:
        request = PageRequest(http.state.context, theme, http)
        if http.method == "GET" and request.path in ("/portal/", "/console/", "/console/sign-in"):
            return request.redirect(f"/{request.area}")
        return request.render("error.html", 404, message=NotFound("page").message)

    assets = Route("/portal/assets/{name}", theme.serve_asset)
    site = Starlette(
        routes=[assets, *(route for page in PAGES for route in routes(page))],
        exception_handlers={HTTPException: no_page},
    )
    site.router.redirect_slashes = False  # its redirect would not use PUBLIC_URL
    site.state.uploads = Uploads(
        8 * MIB, "The server is receiving too many large forms. Try again in a moment."
    )
    return site


async def _serve(page: PageRoute, request: PageRequest) -> Response:
    try:
        # Read the form first. Otherwise a slow upload could run after its sign-in has ended.
        await request.read(page.limit)
        if not page.public and (other_page := await sign_in_pages.authenticate(request)):
            return other_page
        if request.signed_in:
            request.holds = await holds.for_every_page(request.context, request.caller)
        serve = _serve_post if request.is_post else _serve_get
        outcome = await serve(page, request)
        return request.redirect_to(outcome.address) if isinstance(outcome, Done) else outcome
    except Unauthorized as error:
        return request.render(f"{request.area}/signed_out.html", 401, reason=error.message)
    except RequestError as error:
        return _error_page(page, request, error)
    except Exception:
        log.exception("page failed", page=page.path)
        return request.render("error.html", 500, message="An error occurred on our side.")


async def _serve_get(page: PageRoute, request: PageRequest) -> Response | Done:
    """Serves a GET, with the flash message of the form that redirected to it."""
    if request.is_refresh:
        return await (page.on_refresh or page.respond)(request)
    if request.signed_in and names.is_id(key := request.query("done")):
        result = await Submission(request.context, key, request.token).recent_result()
        request.done = msgspec.json.decode(result, type=Done) if result else None
    return await page.respond(request)


async def _serve_post(page: PageRoute, request: PageRequest) -> Response | Done:
    """Serves a POST, and runs the handler only once for each submitted form.

    A double click or a reload sends the same form again, and gets the stored result of the first
    request. If the handler changed nothing, the record is released so that the form can be sent
    again. If it failed in a way that may have changed something, the result is recorded as unknown.
    """
    is_same_origin = request.http.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not (is_same_origin and (page.public or request.has_csrf_token_of(request.token))):
        raise Forbidden(OUT_OF_DATE)
    if page.repeatable:
        return await page.respond(request)

    submission = Submission(request.context, request.form_key, request.token)
    if earlier := await submission.claim():
        return _with_result(msgspec.json.decode(earlier, type=Done), submission)
    try:
        outcome = await page.respond(request)
    except Exception as error:
        changed_nothing = isinstance(error, RequestError) and not isinstance(error, Unavailable)
        await (submission.release() if changed_nothing else submission.give_up())
        raise
    if isinstance(outcome, Response):
        await submission.release()
        return outcome
    try:
        await submission.finish(msgspec.json.encode(outcome))
    except Unavailable:  # the action succeeded, but no next page could load its result
        request.done = outcome
        return request.render("saved_before_outage.html")
    return _with_result(outcome, submission)


def _with_result(done: Done, submission: Submission) -> Done:
    """Adds `done=<key>` to the redirect, so that the next page can load the flash message."""
    if done.result is None:
        return done
    separator = "&" if "?" in done.address else "?"
    return Done(f"{done.address}{separator}done={submission.key}", done.result, done.values)


def _error_page(page: PageRoute, request: PageRequest, error: RequestError) -> Response:
    """Renders the error page, with a button to retry if that may help, and a link back."""
    is_form = request.is_post and not page.public
    back = None
    if is_form and not isinstance(error, NotFound):
        back = page_of_form(page).format(id=quote(request.http.path_params.get("id", "")))
    # The CSRF token for a button that sends the same values again. With the same token, the form
    # cannot run twice. If the result is unknown, only a new token lets it run at all.
    resend_csrf = None
    if is_form and request.form and isinstance(error, TryLater | InDoubt):
        resend_csrf = request.csrf if isinstance(error, InDoubt) else request.field("csrf")
    return request.render(
        "error.html",
        error.status,
        message=error.message,
        back=back,
        resend_csrf=resend_csrf,
        can_reload=isinstance(error, TryLater) and not request.is_post,
    )
