"""Templates, assets and response headers, made once for the operator's settings."""

import hashlib
import mimetypes
import operator
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import Response

from hookwell.domain.http.headers import brand_token
from hookwell.domain.webhook.options import OPTIONS
from hookwell.portal import advice, charts, wording
from hookwell.portal.colors import theme_css
from hookwell.settings import Settings

_COMMON_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer"}


class Theme:
    def __init__(self, settings: Settings) -> None:
        folder = files("hookwell.portal") / "assets"
        self._assets = {
            "portal.css": (folder / "portal.css").read_bytes() + theme_css(settings.portal_color),
            "portal.js": (folder / "portal.js").read_bytes(),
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
        self.templates = Environment(
            loader=PackageLoader("hookwell.portal"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self.templates.filters |= wording.FILTERS
        self.templates.tests["holds"] = operator.contains
        self.templates.globals |= {
            "brand": settings.brand,
            "signature_header": f"X-{brand_token(settings.brand)}-Signature",
            "logo": logo,
            "stylesheet": self._asset_url("portal.css"),
            "script": self._asset_url("portal.js"),
            "sends_email": settings.smtp_url is not None,
            "has_outbox": settings.outbox_url is not None,
            "options": {option.attribute: option for option in OPTIONS.values()},
            "retention": settings.retention,
            "advise": advice.advise,
            "lay_out": charts.lay_out,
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


def _page_headers(images: str, framers: str) -> dict[str, str]:
    policy = (
        f"default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        f"img-src {images}; form-action 'self'; base-uri 'none'; frame-ancestors {framers}"
    )
    return {"Content-Security-Policy": policy, "Cache-Control": "no-store", **_COMMON_HEADERS}
