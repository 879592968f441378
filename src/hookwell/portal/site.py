"""What every request for a page passes through: the sign-in, the checks, and acting only once."""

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
from hookwell.portal.routes import PAGES, PageRoute, page_before
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import MIB, Uploads

log = structlog.get_logger()


def create_site(context: Context) -> Starlette:
    theme = Theme(context.settings)

    def routes(page: PageRoute) -> list[Route]:
        async def endpoint(http: Request) -> Response:
            return await _serve(page, PageRequest(context, theme, http))

        paths = {page.path} if page.public else {page.path, with_handle(page.path, "{handle}")}
        return [Route(path, endpoint, methods=[page.method]) for path in paths]

    async def no_page(http: Request, error: Exception) -> Response:
        request = PageRequest(context, theme, http)
        if http.method == "GET" and request.path in ("/portal/", "/console/", "/console/sign-in"):
            return request.redirect(f"/{request.area}")
        return request.render("error.html", 404, message=NotFound("page").message)

    assets = Route("/portal/assets/{name}", theme.serve_asset)
    site = Starlette(
        routes=[assets, *(route for page in PAGES for route in routes(page))],
        exception_handlers={HTTPException: no_page},
    )
    site.router.redirect_slashes = False  # it would not know the public URL
    site.state.uploads = Uploads(8 * MIB, "Too many large forms are arriving. Try again shortly.")
    return site


async def _serve(page: PageRoute, request: PageRequest) -> Response:
    try:
        # The form is read first, or a slow one could act after its sign-in has ended.
        await request.read(page.limit)
        if not page.public and (other_page := await sign_in_pages.admit(request)):
            return other_page
        if request.signed_in:
            request.holds = await holds.for_every_page(request.context, request.caller)
        answer = await (_act(page, request) if request.is_post else _show(page, request))
        return request.redirect_to(answer.address) if isinstance(answer, Done) else answer
    except Unauthorized as refusal:
        return request.render(f"{request.area}/signed_out.html", 401, reason=refusal.message)
    except RequestError as refusal:
        return _refuse(page, request, refusal)
    except Exception:
        log.exception("page failed", page=page.path)
        return request.render("error.html", 500, message="Something went wrong on our side.")


async def _show(page: PageRoute, request: PageRequest) -> Response | Done:
    if request.is_refresh:
        return await (page.on_refresh or page.respond)(request)
    if request.signed_in and names.is_id(key := request.query("done")):
        result = await Submission(request.context, key, request.token).recent_result()
        request.done = msgspec.json.decode(result, type=Done) if result else None
    return await page.respond(request)


async def _act(page: PageRoute, request: PageRequest) -> Response | Done:
    from_here = request.http.headers.get("sec-fetch-site", "same-origin") == "same-origin"
    if not (from_here and (page.public or request.has_form_of(request.token))):
        raise Forbidden(OUT_OF_DATE)
    if page.repeatable:
        return await page.respond(request)

    submission = Submission(request.context, request.form_key, request.token)
    if earlier := await submission.claim():
        return _with_result(msgspec.json.decode(earlier, type=Done), submission)
    try:
        answer = await page.respond(request)
    except Exception as error:
        changed_nothing = isinstance(error, RequestError) and not isinstance(error, Unavailable)
        await (submission.release() if changed_nothing else submission.give_up())
        raise
    if isinstance(answer, Response):
        await submission.release()
        return answer
    try:
        await submission.finish(msgspec.json.encode(answer))
    except Unavailable:  # it has acted all the same, and the next page could not say so
        request.done = answer
        return request.render("saved_before_outage.html")
    return _with_result(answer, submission)


def _with_result(done: Done, submission: Submission) -> Done:
    """Adds the key by which the next page finds what to say."""
    if done.result is None:
        return done
    joint = "&" if "?" in done.address else "?"
    return Done(f"{done.address}{joint}done={submission.key}", done.result, done.values)


def _refuse(page: PageRoute, request: PageRequest, refusal: RequestError) -> Response:
    """Offers a way on: the same request again if that may help, or else the form's page."""
    is_form = request.is_post and not page.public
    back = None
    if is_form and not isinstance(refusal, NotFound):
        back = page_before(page).format(id=quote(request.http.path_params.get("id", "")))
    again = None  # the CSRF field of a form that sends the same values
    if is_form and request.form and isinstance(refusal, TryLater | InDoubt):
        again = request.csrf if isinstance(refusal, InDoubt) else request.field("csrf")
    return request.render(
        "error.html",
        refusal.status,
        message=refusal.message,
        back=back,
        again=again,
        can_reload=isinstance(refusal, TryLater) and not request.is_post,
    )
