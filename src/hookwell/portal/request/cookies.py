"""Reads and sets the sign-in cookies: one for the console, and one per portal sign-in.

A browser can be signed in to several accounts, such as one per tab. The URL of each portal page
contains a handle, which says which cookie to use. The handle is not a credential.
"""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import Response

from hookwell.actions.access.sign_ins import SIGN_IN_LIFE
from hookwell.domain.access import hash_token
from hookwell.domain.http.urls import parse_url
from hookwell.domain.times import SECOND
from hookwell.settings import Settings

# 30 cookies fill 2.4 KiB of a header that proxies limit to 8 KiB. Browsers keep about 180 per site.
MAX_SIGN_INS = 30

_CONSOLE = "hookwell_console"
_PORTAL = "hookwell_portal"
_MAX_DROPPED = 10  # per response, because nginx accepts only 4 KiB of response headers


def handle_of(token: str) -> str:
    return hash_token(f"handle {token}")[:12]


class Cookies:
    def __init__(self, settings: Settings, request: Request) -> None:
        self._settings = settings
        self._plain_origin = _plain_http_origin(request)
        self._names = {
            token: name for name, token in request.cookies.items() if name.startswith(_PORTAL)
        }
        self.portal_tokens = list(self._names)
        self.console_token = request.cookies.get(_CONSOLE, "")

    def set_console(self, response: Response, token: str) -> None:
        """Sets the console's cookie, or removes it if `token` is empty."""
        self._set(response, _CONSOLE, token)

    def add_portal(self, response: Response, token: str, live: Sequence[str]) -> None:
        """Sets the cookie of a portal sign-in.

        Removes the cookies of ended sign-ins and, above the limit, the oldest tokens in `live`.
        """
        kept = [*(one for one in live if one != token), token][-MAX_SIGN_INS:]
        self.drop_portal(response, [one for one in self.portal_tokens if one not in kept])
        self._set(response, self._names.get(token, f"{_PORTAL}_{handle_of(token)}"), token)

    def drop_portal(self, response: Response, tokens: Sequence[str]) -> None:
        for token in tokens[:_MAX_DROPPED]:
            self._set(response, self._names[token], "")

    def _set(self, response: Response, name: str, token: str) -> None:
        area = "console" if name == _CONSOLE else "portal"
        life = SIGN_IN_LIFE // SECOND if token else 0
        response.headers.append(
            "Set-Cookie",
            f"{name}={token}; Path={self._settings.path_prefix}/{area}; Max-Age={life}; "
            f"HttpOnly; {self._scope_attributes(area)}",
        )

    def _scope_attributes(self, area: str) -> str:
        """Returns the attributes that say in which requests a browser sends the cookie."""
        site = parse_url(self._settings.base_url)
        if self._plain_origin not in (None, site.origin):
            # The browser bypasses the TLS proxy, and would drop a Secure cookie.
            return "SameSite=Lax"
        secure = site.scheme == "https"
        # An iframe on another site gets only partitioned cookies. These must be Secure, which
        # browsers also allow on localhost.
        if area == "portal" and self._settings.portal_origins and (secure or site.is_local):
            return "SameSite=None; Secure; Partitioned"
        return "SameSite=Lax; Secure" if secure else "SameSite=Lax"


def _plain_http_origin(request: Request) -> str | None:
    """Returns this server's http:// origin, if the browser's headers show that it is on it.

    The Host header is not enough, because a proxy that terminates TLS may rewrite it without adding
    a header of its own.
    """
    headers = request.headers
    here = f"http://{headers.get('host')}"
    came_from = headers.get("origin") or headers.get("referer", "")
    # If an http:// page links to https:// on the same host, this header is not same-origin.
    stays = headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return here if stays and f"{came_from}/".startswith(f"{here}/") else None
