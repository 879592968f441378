"""Builds the templates, assets and security headers once, from the operator's settings."""

import hashlib
from importlib.resources import files
from urllib.parse import urlsplit

from starlette.requests import Request
from starlette.responses import Response

from hookwell.portal.rendering.branding import Asset, load_logos, theme_css, with_theme
from hookwell.portal.rendering.templating import load_templates
from hookwell.settings import Settings

# Other sites get no Referer header. This site needs it, to choose the attributes of its cookies.
_COMMON_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Theme:
    def __init__(self, settings: Settings) -> None:
        self._prefix = settings.path_prefix
        self._assets: dict[str, Asset] = {}
        colors = _read("colors.css") + theme_css(settings.portal_color)
        rules = _read("portal.css", "webhook_form.css", "brand.css")
        styles = with_theme(colors + rules, settings.portal_theme)
        script = _read("portal.js", "live.js", "forms.js", "preview.js")
        logos, images = {}, "'self'"
        for made_for, logo in load_logos(settings).items():
            if isinstance(logo, Asset):
                logos[made_for] = self._add_asset(f"logo-{made_for}", logo)
            else:
                logos[made_for] = logo
                images += " {0.scheme}://{0.netloc}".format(urlsplit(logo))
        frame_ancestors = " ".join(origin.rstrip("/") for origin in settings.portal_origins)
        self.headers = {
            "portal": _page_headers(images, frame_ancestors or "'none'"),
            "console": _page_headers(images, "'none'"),
        }
        self.templates = load_templates(settings)
        self.templates.globals |= {
            "logos": logos,
            "logo": next(iter(logos.values()), None),
            "stylesheet": self._add_asset("portal.css", Asset(styles, "text/css")),
            "script": self._add_asset("portal.js", Asset(script, "text/javascript")),
        }

    async def serve_asset(self, request: Request) -> Response:
        asset = self._assets.get(request.path_params["name"])
        if asset is None:
            return Response(status_code=404)
        headers = {
            "Cache-Control": "public, max-age=31536000, immutable",
            "Content-Security-Policy": "sandbox",  # an SVG logo may contain a script
            **_COMMON_HEADERS,
        }
        return Response(asset.content, 200, headers, asset.media_type)

    def _add_asset(self, name: str, asset: Asset) -> str:
        """Registers an asset, and returns its URL, which changes with its content."""
        self._assets[name] = asset
        version = hashlib.sha256(asset.content).hexdigest()[:12]
        return f"{self._prefix}/portal/assets/{name}?v={version}"


def _read(*names: str) -> bytes:
    folder = files("hookwell.portal") / "assets"
    return b"\n".join((folder / name).read_bytes() for name in names)


def _page_headers(images: str, frame_ancestors: str) -> dict[str, str]:
    policy = (
        f"default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        f"img-src {images}; form-action 'self'; base-uri 'none'; frame-ancestors {frame_ancestors}"
    )
    return {"Content-Security-Policy": policy, "Cache-Control": "no-store", **_COMMON_HEADERS}
