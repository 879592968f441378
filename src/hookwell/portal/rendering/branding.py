"""Applies the operator's branding: the accent colour, the light or dark theme, and logos."""

import mimetypes
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree import ElementTree

from hookwell.domain.errors import CannotStart
from hookwell.settings import PREFIX, Settings
from hookwell.settings.types import ThemeName

Color = tuple[float, ...]

_WHITE: Color = (255, 255, 255)
_BLACK: Color = (0, 0, 0)
# The backgrounds in colors.css on which text has the least contrast.
_LIGHT_SURFACE: Color = (235, 237, 240)
_DARK_SURFACE: Color = (46, 40, 38)
_LEGIBLE = 4.6  # WCAG asks for 4.5

_WHEN_DARK = "(prefers-color-scheme: dark)"
_FIXED_QUERIES = {"light": "not all", "dark": "all"}


def theme_css(hex_color: str) -> bytes:
    """Returns CSS variables for the accent colour, adjusted so that text stays legible."""
    digits = hex_color[1:] if len(hex_color) == 7 else "".join(2 * one for one in hex_color[1:])
    accent = tuple(bytes.fromhex(digits))
    on_accent = max(_WHITE, _BLACK, key=lambda text: contrast(text, accent))
    return (
        f":root {{ --accent: {_css(accent)}; --on-accent: {_css(on_accent)}; "
        f"--link: {_css(_legible(accent, _LIGHT_SURFACE, _BLACK))}; }}\n"
        f"@media {_WHEN_DARK} "
        f"{{ :root {{ --link: {_css(_legible(accent, _DARK_SURFACE, _WHITE))}; }} }}\n"
    ).encode()


def with_theme(css: bytes, theme: ThemeName) -> bytes:
    """Makes the dark mode rules apply always or never. `auto` leaves them unchanged."""
    return css.replace(_WHEN_DARK.encode(), _FIXED_QUERIES.get(theme, _WHEN_DARK).encode())


def contrast(one: Color, other: Color) -> float:
    """Returns the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(color: Color, surface: Color, toward: Color) -> Color:
    """Mixes `color` with `toward` until it has enough contrast on `surface`."""
    mixes = (
        tuple(own + (far - own) * step / 20 for own, far in zip(color, toward, strict=True))
        for step in range(21)
    )
    return next(mix for mix in mixes if contrast(mix, surface) >= _LEGIBLE)


def _luminance(color: Color) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in color
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _css(color: Color) -> str:
    return "#" + bytes(map(round, color)).hex()


Background = Literal["light", "dark"]

_LOGO_EXTENSIONS = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".bmp", ".svg")
_SVG_NAMESPACE = "http://www.w3.org/2000/svg"


class Asset(NamedTuple):
    content: bytes
    media_type: str


def load_logos(settings: Settings) -> dict[Background, Asset | str]:
    """Returns each logo's file or URL, keyed by the background that it is for, light first.

    With a fixed theme, only the logo for that theme is returned, if there is one.
    """
    logos: dict[Background, Asset | str] = {}
    if settings.portal_logo:
        logos["light"] = _load(settings.portal_logo, "PORTAL_LOGO")
    if settings.portal_logo_dark:
        logos["dark"] = _load(settings.portal_logo_dark, "PORTAL_LOGO_DARK")
    fitting = {
        made_for: one for made_for, one in logos.items() if made_for == settings.portal_theme
    }
    return fitting or logos


def _load(source: str, setting: str) -> Asset | str:
    if "://" in source:
        return source.replace(" ", "%20")  # in a srcset, a space ends the URL
    try:
        return _read_image(Path(source))
    except OSError as error:
        raise CannotStart(f"{PREFIX}{setting}: cannot read {source}: {error.strerror}.") from None
    except ValueError as error:
        raise CannotStart(f"{PREFIX}{setting}: {source} {error}.") from None


def _read_image(path: Path) -> Asset:
    """Reads an image file. Raises a ValueError whose message follows the file's name."""
    content = path.read_bytes()
    # A new MimeTypes has only Python's own table, so the type is the same on every machine.
    media_type, _ = mimetypes.MimeTypes().guess_type(f"logo{path.suffix}", strict=False)
    if media_type is None or path.suffix.lower() not in _LOGO_EXTENSIONS:
        extensions = ", ".join(_LOGO_EXTENSIONS)
        raise ValueError(f"is not a supported image. Its name must end in one of {extensions}")
    if not content.strip():
        raise ValueError("is empty")
    if media_type == "image/svg+xml":
        _check_svg(content)
    return Asset(content, media_type)


def _check_svg(content: bytes) -> None:
    """Rejects the mistakes that are common in an SVG copied from a web page."""
    try:
        root = ElementTree.fromstring(content).tag
    except (ElementTree.ParseError, LookupError, ValueError) as error:  # or an unknown encoding
        raise ValueError(f"is not well-formed SVG ({error})") from None
    if root != f"{{{_SVG_NAMESPACE}}}svg":
        raise ValueError(f'must begin with <svg xmlns="{_SVG_NAMESPACE}">, which browsers need')
