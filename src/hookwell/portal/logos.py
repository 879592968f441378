"""The operator's logos: reading their files, and which of them the pages show."""

from pathlib import Path
from typing import Literal, NamedTuple

from hookwell.domain.errors import CannotStart
from hookwell.portal.image_types import NotAnImage, media_type
from hookwell.settings import PREFIX, Settings

Background = Literal["light", "dark"]


class Asset(NamedTuple):
    content: bytes
    media_type: str


def load_logos(settings: Settings) -> dict[Background, Asset | str]:
    """Returns each logo's file or URL by the background that it is made for, light first."""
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
        content = Path(source).read_bytes()
        return Asset(content, media_type(content))
    except OSError as error:
        raise CannotStart(f"{PREFIX}{setting}: cannot read {source}: {error.strerror}.") from None
    except NotAnImage as error:
        raise CannotStart(f"{PREFIX}{setting}: {source} {error}.") from None
