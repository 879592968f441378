"""`PageRequest`, which gives a handler the caller, the input, and ways to build a response."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal
from urllib.parse import quote, urlencode

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from hookwell.actions import accounts
from hookwell.actions.access.sign_ins import BrowserSignIn
from hookwell.domain.access import Caller
from hookwell.domain.delivery.holds import Hold
from hookwell.domain.errors import RequestError
from hookwell.domain.names import SYSTEM_ACCOUNT
from hookwell.domain.numbers import is_whole_number
from hookwell.domain.paging import Paging
from hookwell.domain.records import Account
from hookwell.portal.rendering.theme import Theme
from hookwell.portal.request import form_data
from hookwell.portal.request.cookies import Cookies, handle_of
from hookwell.portal.request.form_data import SealedFields
from hookwell.runtime.context import Context
from hookwell.runtime.uploads import BodyLimit

PAGE_SIZE = 25

_PORTAL = "/portal"
_WITH_HANDLE = re.compile(r"/portal/s/([^/]+)(.*)", re.DOTALL)
_NONCE_DIGITS = 32
_ONE_TIME_PARAMETERS = {"done": None, "at": None}  # query parameters that links must not pass on
_MAX_PAGES_BACK = 40


@dataclass(frozen=True)
class Done:
    """The result of a form that made a change.

    The browser is redirected to `address`. That page calls the macro `result` of
    flash_messages.html with `values`. A `Done` is stored in the database, so that a repeated
    submission gets the same result.
    """

    address: str
    result: str | None
    values: dict[str, Any]


def with_handle(path: str, handle: str) -> str:
    """Inserts a sign-in's handle into a portal path. Returns other paths unchanged."""
    if handle and path.startswith(_PORTAL):
        return f"{_PORTAL}/s/{handle}{path.removeprefix(_PORTAL)}"
    return path


class PageRequest:
    caller: Caller
    browser_sign_in: BrowserSignIn  # only in the portal

    def __init__(self, context: Context, theme: Theme, http: Request) -> None:
        self.context = context
        self.http = http
        self.path: str = http.scope["path"]  # without the handle
        self.handle = ""
        if match := _WITH_HANDLE.fullmatch(self.path):
            self.handle, self.path = quote(match[1]), _PORTAL + match[2]
        self.area: Literal["portal", "console"] = (
            "console" if self.path.startswith("/console") else "portal"
        )
        self.is_post = http.method == "POST"
        self.is_refresh = "x-refresh" in http.headers  # live.js needs only the live regions
        self.cookies = Cookies(context.settings, http)
        self.token = ""
        self.form = FormData()
        self.account: Account | None = None
        self.signed_in = False
        self.done: Done | None = None  # the result of the form that redirected here
        # In the portal, the holds that affect the account. In the console, the operator's holds.
        self.holds: Sequence[Hold] = ()
        self.errors: Sequence[RequestError] = ()
        self._query: dict[str, str] = {}
        self._theme = theme

    async def read(self, limit: BodyLimit) -> None:
        self._query = form_data.read_query(self.http)
        if self.is_post:
            self.form = await form_data.read_form(self.http, limit)
            if "sealed" in self.form:
                self.form = self._sealed_fields.open(self.form)

    def sign_in(self, caller: Caller, token: str) -> None:
        self.caller, self.token, self.signed_in = caller, token, True

    async def sign_in_to_portal(self, found: BrowserSignIn) -> None:
        self.context = self.context.for_tenant(found.caller.account)
        self.account = await accounts.get(self.context, found.caller, found.caller.account or "")
        self.browser_sign_in, self.handle = found, handle_of(found.token)
        self.sign_in(found.caller, found.token)

    def is_on_hold(self, account: str, webhook_id: str) -> bool:
        covering = (None, None), (account, None), (account, webhook_id)
        return account != SYSTEM_ACCOUNT and any(
            (hold.account, hold.webhook) in covering and hold.starts_at <= self.context.clock()
            for hold in self.holds
        )

    # Input

    @cached_property
    def csrf(self) -> str:
        """Returns a CSRF token that is unique to this page view.

        This distinguishes a form that was submitted twice from a form that was filled in twice.
        """
        return _csrf(self.token, secrets.token_hex(_NONCE_DIGITS // 2))

    def has_csrf_token_of(self, token: str) -> bool:
        """Returns whether the form's CSRF token belongs to the sign-in with this token."""
        sent = self.field("csrf")
        return hmac.compare_digest(sent.encode(), _csrf(token, sent[:_NONCE_DIGITS]).encode())

    @property
    def form_key(self) -> str:
        """Returns a key that is equal for repeats of one form, page view and set of values."""
        values = sorted(self.form.multi_items(), key=lambda item: item[0])
        sent = f"{self.here} {urlencode(values)}"
        return hashlib.sha256(sent.encode()).hexdigest()[:32]

    @property
    def id(self) -> str:
        return str(self.http.path_params["id"])

    @property
    def paging(self) -> Paging:
        return Paging(self.query("cursor") or None, PAGE_SIZE)

    def query(self, name: str) -> str:
        return self._query.get(name, "").strip()

    def field(self, name: str) -> str:
        return str(self.form.get(name, "")).replace("\r\n", "\n").strip()

    def param(self, name: str) -> str:
        """Returns a field of a POST, or a query parameter of a GET."""
        return self.field(name) if self.is_post else self.query(name)

    def int_param(self, name: str) -> int | None:
        """Returns an integer from a link or hidden field, or None if it is not valid."""
        text = self.param(name)
        return int(text) if is_whole_number(text, most_digits=18) else None

    def seal(self, fields: Iterable[tuple[str, str]]) -> str:
        """Encrypts these fields for the hidden field `sealed` of a form on this page."""
        return self._sealed_fields.seal(fields)

    @property
    def _sealed_fields(self) -> SealedFields:
        # The key depends on the handle, because the sign-in is unknown during a database outage.
        return SealedFields(self.context.vault.peppers, with_handle(self.path, self.handle))

    # Links

    @property
    def here(self) -> str:
        """Returns this page's path and query, which a form can send as `next` to come back."""
        return _with_query(quote(self.path), self._query | _ONE_TIME_PARAMETERS)

    def next_or(self, path: str) -> str:
        """Returns the form's `next` if it begins with `path`, and otherwise `path`."""
        return self.field("next") if self.field("next").startswith(path) else path

    def href(self, path: str, /, **query: object) -> str:
        """Returns a link to `path` that keeps this request's sign-in."""
        return self._address(with_handle(path, self.handle), query)

    def href_for_handle(self, handle: str) -> str:
        """Returns this request's URL with another handle, or with none if it is empty."""
        return self._address(with_handle(quote(self.path), handle), self._query)

    def href_with(self, /, **changes: object) -> str:
        """Returns a link to this page with these changes to its query."""
        return self.href(quote(self.path), **{**self._query, **_ONE_TIME_PARAMETERS, **changes})

    def older_page(self, cursor: str) -> str:
        """Returns the link to the next page of a list.

        Cursors only go forward, so the link keeps the cursors of earlier pages in `newer`.
        """
        trail = [*self.query("newer").split(), self.query("cursor")][-_MAX_PAGES_BACK:]
        return self.href_with(cursor=cursor, newer=" ".join(trail).strip())

    def newer_page(self) -> str:
        trail, _, cursor = self.query("newer").rpartition(" ")
        return self.href_with(cursor=cursor, newer=trail)

    # Responses

    def render(
        self,
        template: str,
        status: int = 200,
        /,
        errors: Sequence[RequestError] = (),
        facts: Mapping[str, object] | None = None,
        **values: object,
    ) -> Response:
        """Renders a template. `errors` appear at their fields, and after a POST also at the top.

        `facts` are named values of the current state, such as a webhook's status. live.js removes a
        flash message when a fact that it depends on changes. They must not contain spaces.
        """
        self.errors = errors
        if errors and self.is_post and status == 200:
            status = errors[0].status
        page = self._theme.templates.get_template(template).render(
            request=self, href=self.href, now=self.context.clock(), facts=facts or {}, **values
        )
        return HTMLResponse(page, status, self._theme.headers[self.area])

    def succeeded(self, path: str, result: str | None = None, /, **values: object) -> Done:
        """Returns the result that redirects to `path` and shows the flash message `result`."""
        return Done(self.href(path), result, values)

    def redirect(self, path: str, **query: object) -> Response:
        return self.redirect_to(self.href(path, **query))

    def redirect_to(self, address: str) -> Response:
        return RedirectResponse(address, 303, self._theme.headers[self.area])

    def download(self, content: bytes, name: str) -> Response:
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(content, 200, self._theme.headers[self.area] | headers, "application/json")

    def _address(self, path: str, query: Mapping[str, object]) -> str:
        return self.context.settings.path_prefix + _with_query(path, query)


def _with_query(path: str, query: Mapping[str, object]) -> str:
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given)}" if given else path


def _csrf(token: str, nonce: str) -> str:
    return nonce + hmac.new(token.encode(), f"csrf {nonce}".encode(), "sha256").hexdigest()
