"""Logos and themes as Chromium draws them."""

import pytest

from hookwell.portal.rendering.branding import contrast
from tests.support.images import IMAGES, svg

pytestmark = pytest.mark.sqlite

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
LONG_BRAND = "The Northwind International Trading and Shipping Company Limited"

_BACKGROUND = """element => {
  for (; ; element = element.parentElement) {
    const color = getComputedStyle(element).backgroundColor;
    if (color !== "rgba(0, 0, 0, 0)") return color.match(/\\d+/g).map(Number);
  }
}"""


def shade_behind(element):
    background = element.evaluate(_BACKGROUND)
    return "light" if contrast(background, BLACK) > contrast(background, WHITE) else "dark"


@pytest.mark.parametrize("theme", ["auto", "light", "dark"])
@pytest.mark.parametrize("given", [["light"], ["dark"], ["light", "dark"]], ids="+".join)
def test_a_logo_is_on_the_background_that_it_was_made_for(start, new_tab, tmp_path, theme, given):
    names, settings = {"light": "portal_logo", "dark": "portal_logo_dark"}, {}
    for made_for in given:
        (tmp_path / f"{made_for}.svg").write_bytes(svg())
        settings[names[made_for]] = f"{made_for}.svg"
    api = start(portal_theme=theme, **settings).api
    for preferred in ("light", "dark"):
        tab = new_tab(color_scheme=preferred)
        tab.goto(f"{api.url}/console")
        page = preferred if theme == "auto" else theme
        assert shade_behind(tab.locator("body")) == page
        assert tab.evaluate("getComputedStyle(document.documentElement).colorScheme") == page
        logo, made_for = tab.locator(".brand img"), page if page in given else given[0]
        assert f"logo-{made_for}" in logo.evaluate("image => image.currentSrc")
        assert shade_behind(logo) == made_for


@pytest.mark.parametrize("kind", IMAGES)
def test_every_format_that_passes_is_shown(start, new_tab, tmp_path, kind):
    (tmp_path / f"logo.{kind}").write_bytes(IMAGES[kind])
    tab = new_tab()
    tab.goto(f"{start(portal_logo='logo.' + kind).api.url}/console")
    assert tab.locator(".brand img").evaluate("image => image.naturalWidth") == 1


@pytest.mark.parametrize("logo_width", [None, 24, 2400])
def test_the_brand_leaves_half_of_a_small_phone_to_the_account(
    start, new_tab, tmp_path, logo_width
):
    (tmp_path / "logo.svg").write_bytes(svg(logo_width, 24))
    api = start(brand=LONG_BRAND, portal_logo="logo.svg" if logo_width else "").api
    api.put("/accounts/acme", name="Acme Rockets")
    tab = new_tab(color_scheme="dark", viewport={"width": 320, "height": 600})
    tab.goto(api.post("/accounts/acme/portal-links")["url"])
    header = tab.get_by_role("banner")
    brand = header.get_by_role("link", name=LONG_BRAND).bounding_box()
    assert brand["x"] + brand["width"] <= 320 / 2 - 32  # the gap and the far margin
    assert header.get_by_text("Acme Rockets").bounding_box()["width"] >= 80
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
