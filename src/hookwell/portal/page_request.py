"""One request for a page: who is asking, what they sent, and how to answer."""

import hmac
import re
from collections.abc import Mapping
from typing import Literal
from urllib.parse import quote, urlencode

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from hookwell.actions import accounts
from hookwell.actions.sign_ins import BrowserSignIn
from hookwell.domain.access import Caller
from hookwell.domain.errors import Refusal
from hookwell.domain.paging import Paging
from hookwell.domain.records import Account
from hookwell.portal import form_parsing
from hookwell.portal.cookies import Cookies, handle_of
from hookwell.portal.theme import Theme
from hookwell.portal.wording import CONFIRMATIONS
from hookwell.runtime.context import Context
from hookwell.store.db.fair_semaphore import current_party

PAGE_SIZE = 25

_PORTAL = "/portal"
_WITH_HANDLE = re.compile(r"/portal/s/([^/]+)(.*)", re.DOTALL)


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
        self.cookies = Cookies(context.settings, http)
        self.token = ""
        self.form = FormData()
        self.account: Account | None = None
        self.signed_in = False
        self._query: dict[str, str] = {}
        self._theme = theme

    async def read(self) -> None:
        self._query = form_parsing.read_query(self.http)
        if self.http.method == "POST":
            self.form = await form_parsing.read_form(self.http)

    def sign_in(self, caller: Caller, token: str) -> None:
        self.caller, self.token, self.signed_in = caller, token, True

    async def sign_in_to_portal(self, found: BrowserSignIn) -> None:
        current_party.set(found.caller.account)
        self.account = await accounts.get(self.context, found.caller, found.caller.account or "")
        self.browser_sign_in, self.handle = found, handle_of(found.token)
        self.sign_in(found.caller, found.token)

    @property
    def csrf(self) -> str:
        return _csrf(self.token)

    def has_form_of(self, token: str) -> bool:
        """Whether the form's CSRF field was made for the sign-in with this token."""
        return hmac.compare_digest(self.field("csrf").encode(), _csrf(token).encode())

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

    def href(self, path: str, /, **query: object) -> str:
        """A link that stays under this request's sign-in."""
        return self._address(with_handle(path, self.handle), query)

    def address_under(self, handle: str) -> str:
        """This request's address under another sign-in, or under none."""
        return self._address(with_handle(quote(self.path), handle), self._query)

    def requery(self, path: str, /, **changes: object) -> str:
        """Returns a link to `path` that has this request's query with these changes."""
        return self.href(path, **{**self._query, "done": None, **changes})

    def render(self, template: str, status: int = 200, /, **values: object) -> Response:
        page = self._theme.templates.get_template(template).render(
            request=self,
            href=self.href,
            now=self.context.clock(),
            confirmation=CONFIRMATIONS.get(self.query("done")),
            **values,
        )
        return HTMLResponse(page, status, self._theme.headers[self.area])

    def refuse(self, refusal: Refusal) -> Response:
        return self.render("problem.html", refusal.status, message=refusal.message)

    def redirect(self, path: str, **query: object) -> Response:
        return self.redirect_to(self.href(path, **query))

    def redirect_to(self, address: str) -> Response:
        return RedirectResponse(address, 303, self._theme.headers[self.area])

    def _address(self, path: str, query: Mapping[str, object]) -> str:
        given = {name: value for name, value in query.items() if value}
        return self.context.settings.path_prefix + path + (f"?{urlencode(given)}" if given else "")


def _csrf(token: str) -> str:
    return hmac.new(token.encode(), b"csrf", "sha256").hexdigest()
