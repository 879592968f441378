"""The cookies of sign-ins: one for the console, and one for each sign-in to the portal.

A portal page's address holds a handle, which picks its cookie and is no credential itself.
"""

from collections.abc import Sequence

from starlette.requests import Request
from starlette.responses import Response

from hookwell.actions.access.sign_ins import SIGN_IN_LIFE
from hookwell.domain.access import hash_token
from hookwell.domain.http.urls import parse_url
from hookwell.domain.times import SECOND
from hookwell.settings import Settings

# So many cookies take 2.4 KiB of a header that proxies limit to 8 KiB. Browsers keep about 180.
MAX_SIGN_INS = 30

_CONSOLE = "hookwell_console"
_PORTAL = "hookwell_portal"
_MAX_DROPPED = 10  # nginx takes 4 KiB of headers in a reply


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
        """An empty token removes the cookie."""
        self._set(response, _CONSOLE, token)

    def add_portal(self, response: Response, token: str, live: Sequence[str]) -> None:
        """Sets a sign-in's cookie. To make room, it drops ended ones, then the first of `live`."""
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
            f"HttpOnly; {self._reach(area)}",
        )

    def _reach(self, area: str) -> str:
        site = parse_url(self._settings.base_url)
        if self._plain_origin not in (None, site.origin):
            return "SameSite=Lax"  # past the proxy, where a browser would drop a Secure cookie
        secure = site.scheme == "https"
        # A frame on another site gets only cookies like this, which browsers take from localhost.
        if area == "portal" and self._settings.portal_origins and (secure or site.is_local):
            return "SameSite=None; Secure; Partitioned"
        return "SameSite=Lax; Secure" if secure else "SameSite=Lax"


def _plain_http_origin(request: Request) -> str | None:
    """The origin that the browser is on, if the browser itself shows that to be http:// and here.

    Host alone cannot tell, as a proxy that ends TLS may rewrite it and add no header of its own.
    """
    headers = request.headers
    here = f"http://{headers.get('host')}"
    came_from = headers.get("origin") or headers.get("referer", "")
    # An http:// page may also link to https:// at the same host. Browsers then send this header.
    stays = headers.get("sec-fetch-site", "same-origin") == "same-origin"
    return here if stays and f"{came_from}/".startswith(f"{here}/") else None
