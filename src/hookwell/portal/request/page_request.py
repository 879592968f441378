"""One request for a page: who is asking, what they sent, and how to answer."""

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
from hookwell.fair_semaphore import current_tenant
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
_FOR_ONE_VIEW = {"done": None, "at": None}  # parts of a query that no link passes on
_MOST_PAGES_BACK = 40


@dataclass(frozen=True)
class Done:
    """A form has acted. The browser goes to `address`, where a macro of results.html says how."""

    address: str
    result: str | None
    values: dict[str, Any]


def with_handle(path: str, handle: str) -> str:
    """A portal page's path under one sign-in. Other paths stay as they are."""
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
        self.is_refresh = "x-refresh" in http.headers  # live.js takes only the live regions
        self.cookies = Cookies(context.settings, http)
        self.token = ""
        self.form = FormData()
        self.account: Account | None = None
        self.signed_in = False
        self.done: Done | None = None  # by the form that led here
        self.holds: Sequence[Hold] = ()  # that affect the account, or that operators placed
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
        current_tenant.set(found.caller.account)
        self.account = await accounts.get(self.context, found.caller, found.caller.account or "")
        self.browser_sign_in, self.handle = found, handle_of(found.token)
        self.sign_in(found.caller, found.token)

    def is_on_hold(self, account: str, webhook_id: str) -> bool:
        covering = (None, None), (account, None), (account, webhook_id)
        return account != SYSTEM_ACCOUNT and any(
            (hold.account, hold.webhook) in covering and hold.starts_at <= self.context.clock()
            for hold in self.holds
        )

    # What was sent

    @cached_property
    def csrf(self) -> str:
        """Differs for each page view, which tells a form sent twice from one filled in twice."""
        return _csrf(self.token, secrets.token_hex(_NONCE_DIGITS // 2))

    def has_form_of(self, token: str) -> bool:
        """Whether the form's CSRF field was made for the sign-in with this token."""
        sent = self.field("csrf")
        return hmac.compare_digest(sent.encode(), _csrf(token, sent[:_NONCE_DIGITS]).encode())

    @property
    def form_key(self) -> str:
        """Equal for two requests that send one form of one page view with the same values."""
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

    def typed(self, name: str) -> str:
        """From a form of either method."""
        return self.field(name) if self.is_post else self.query(name)

    def number(self, name: str) -> int | None:
        """One that a page put in a link or a hidden field."""
        text = self.typed(name)
        return int(text) if is_whole_number(text, most_digits=18) else None

    def seal(self, fields: Iterable[tuple[str, str]]) -> str:
        """The value of `sealed`, for a form that is sent to this page's address."""
        return self._sealed_fields.seal(fields)

    @property
    def _sealed_fields(self) -> SealedFields:
        # By the handle, as the sign-in itself is unknown while the database is away.
        return SealedFields(self.context.vault.peppers, with_handle(self.path, self.handle))

    # Addresses

    @property
    def here(self) -> str:
        """This page's path and query, for a form to come back to as `next`."""
        return _with_query(quote(self.path), self._query | _FOR_ONE_VIEW)

    def next_or(self, path: str) -> str:
        """The form's `next`, unless that is not `path` or a page beneath it."""
        return self.field("next") if self.field("next").startswith(path) else path

    def href(self, path: str, /, **query: object) -> str:
        """A link that stays under this request's sign-in."""
        return self._address(with_handle(path, self.handle), query)

    def address_under(self, handle: str) -> str:
        """This request's address under another sign-in, or under none."""
        return self._address(with_handle(quote(self.path), handle), self._query)

    def requery(self, /, **changes: object) -> str:
        """Returns a link to this page with these changes to its query."""
        return self.href(quote(self.path), **{**self._query, **_FOR_ONE_VIEW, **changes})

    def older_page(self, cursor: str) -> str:
        """Cursors lead only onward, so the link keeps those of the pages before in `newer`."""
        trail = [*self.query("newer").split(), self.query("cursor")][-_MOST_PAGES_BACK:]
        return self.requery(cursor=cursor, newer=" ".join(trail).strip())

    def newer_page(self) -> str:
        trail, _, cursor = self.query("newer").rpartition(" ")
        return self.requery(cursor=cursor, newer=trail)

    # Answers

    def render(
        self,
        template: str,
        status: int = 200,
        /,
        errors: Sequence[RequestError] = (),
        facts: Mapping[str, object] | None = None,
        **values: object,
    ) -> Response:
        """`errors` are shown at their fields, and after a POST also at the top of the page.

        `facts` describe the state that messages depend on; see results.html. They hold no spaces.
        """
        self.errors = errors
        if errors and self.is_post and status == 200:
            status = errors[0].status
        page = self._theme.templates.get_template(template).render(
            request=self, href=self.href, now=self.context.clock(), facts=facts or {}, **values
        )
        return HTMLResponse(page, status, self._theme.headers[self.area])

    def acted(self, path: str, result: str | None = None, /, **values: object) -> Done:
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
