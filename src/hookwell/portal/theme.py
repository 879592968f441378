"""Templates, assets and response headers, made once for the operator's settings."""

import hashlib
import mimetypes
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from hookwell.portal.colors import theme_css
from hookwell.portal.templating import load_templates
from hookwell.settings import Settings

_COMMON_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Theme:
    def __init__(self, settings: Settings) -> None:
        colors = _read("colors.css") + theme_css(settings.portal_color)
        self._assets = {
            "portal.css": colors + _read("portal.css", "brand.css"),
            "portal.js": _read("portal.js", "live.js", "forms.js"),
        }
        self._prefix = settings.path_prefix
        logo, images = settings.portal_logo, "'self'"
        if logo and "://" in logo:
            images += " {0.scheme}://{0.netloc}".format(urlsplit(logo))
        elif logo:
            name = f"logo{Path(logo).suffix}"
            self._assets[name] = Path(logo).read_bytes()
            logo = self._asset_url(name)
        framers = " ".join(origin.rstrip("/") for origin in settings.portal_origins)
        self.headers = {
            "portal": _page_headers(images, framers or "'none'"),
            "console": _page_headers(images, "'none'"),
        }
        self.templates = load_templates(settings)
        self.templates.globals |= {
            "logo": logo,
            "stylesheet": self._asset_url("portal.css"),
            "script": self._asset_url("portal.js"),
        }

    async def serve_asset(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self._assets:
            return Response(status_code=404)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "Content-Security-Policy": "sandbox",  # an SVG logo may hold script
            **_COMMON_HEADERS,
        }
        return Response(self._assets[name], 200, headers, mimetypes.guess_type(name)[0])

    def _asset_url(self, name: str) -> str:
        version = hashlib.sha256(self._assets[name]).hexdigest()[:12]
        return f"{self._prefix}/portal/assets/{name}?v={version}"


def _read(*names: str) -> bytes:
    folder = files("hookwell.portal") / "assets"
    return b"\n".join((folder / name).read_bytes() for name in names)


def _page_headers(images: str, framers: str) -> dict[str, str]:
    policy = (
        f"default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        f"img-src {images}; form-action 'self'; base-uri 'none'; frame-ancestors {framers}"
    )
    return {"Content-Security-Policy": policy, "Cache-Control": "no-store", **_COMMON_HEADERS}
