"""One request for a page: who is asking, what they sent, and how to answer."""

import hmac
from urllib.parse import urlencode

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from hookwell.actions import accounts
from hookwell.actions.context import Context
from hookwell.actions.sign_ins import Place
from hookwell.domain.access import Caller
from hookwell.domain.errors import Refusal
from hookwell.domain.paging import Paging
from hookwell.domain.records import Account
from hookwell.portal.look import Look
from hookwell.portal.wording import CONFIRMATIONS

PAGE_SIZE = 25


class Visit:
    caller: Caller

    def __init__(self, context: Context, look: Look, request: Request) -> None:
        self.context = context
        self.request = request
        self.place: Place = "console" if request.scope["path"].startswith("/console") else "portal"
        self.cookie_name = f"hookwell_{self.place}"
        self.token = request.cookies.get(self.cookie_name, "")
        self.form = FormData()
        self.account: Account | None = None
        self.signed_in = False
        self._look = look

    async def sign_in(self, caller: Caller) -> None:
        if self.place == "portal":
            self.account = await accounts.get(self.context, caller, caller.account or "")
        self.caller, self.signed_in = caller, True

    @property
    def csrf(self) -> str:
        return hmac.new(self.token.encode(), b"csrf", "sha256").hexdigest()

    @property
    def id(self) -> str:
        return str(self.request.path_params["id"])

    @property
    def paging(self) -> Paging:
        return Paging(self.query("cursor") or None, PAGE_SIZE)

    def query(self, name: str) -> str:
        return self.request.query_params.get(name, "").strip()

    def field(self, name: str) -> str:
        return str(self.form.get(name, "")).replace("\r\n", "\n").strip()

    def href(self, path: str, /, **query: object) -> str:
        given = {name: value for name, value in query.items() if value}
        return self.context.settings.path_prefix + path + (f"?{urlencode(given)}" if given else "")

    def requery(self, path: str, /, **changes: object) -> str:
        """A link to `path` with this request's query, changed so."""
        return self.href(path, **{**self.request.query_params, "done": None, **changes})

    def render(self, template: str, status: int = 200, /, **values: object) -> Response:
        page = self._look.templates.get_template(template).render(
            visit=self,
            href=self.href,
            now=self.context.clock(),
            confirmation=CONFIRMATIONS.get(self.query("done")),
            **values,
        )
        return HTMLResponse(page, status, self._look.headers[self.place])

    def refuse(self, refusal: Refusal) -> Response:
        return self.render("problem.html", refusal.status, message=refusal.message)

    def redirect(self, path: str, **query: object) -> Response:
        return RedirectResponse(self.href(path, **query), 303, self._look.headers[self.place])
