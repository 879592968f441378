"""Which files pass as a logo, and which logo and colours the settings choose."""

import re
from pathlib import Path

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.portal.image_types import NotAnImage, media_type
from hookwell.portal.rendering.branding import load_logos
from hookwell.settings import load_settings
from tests.support.images import IMAGES, svg
from tests.support.servers import as_variables

PNG = IMAGES["image/png"]


def logos_of(**settings):
    return load_logos(load_settings(as_variables(settings)))


def test_an_image_is_known_by_its_bytes_and_no_part_of_it_passes():
    for kind, content in IMAGES.items():
        assert media_type(content) == kind
        for length in range(len(content)):
            with pytest.raises(NotAnImage):
                media_type(content[:length])


def test_an_svg_as_editors_save_it_passes():
    for content in [
        b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- a comment -->' + svg() + b"\r\n",
        svg().decode().encode("utf-16"),
        b'<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>',
    ]:
        assert media_type(content) == "image/svg+xml"


def test_a_file_that_browsers_would_not_show_is_refused_with_the_cause(tmp_path):
    file = tmp_path / "logo.svg"
    for content, cause in [
        (b"", "is empty"),
        (b"our logo\n", "is not an image"),
        (b"<html><body>Not found</body></html>", "is not an image"),
        (b"II*\x00\x08\x00\x00\x00", "is not an image"),
        (b'<?xml version="1.0" encoding="nonsense"?><svg/>', "is not well-formed SVG"),
        (b'<svg width="1" height="1"/>', "lacks xmlns="),
        (svg()[:-3], "is not well-formed SVG"),
        (PNG[:-20], "is cut short or damaged"),
        (PNG.replace(b"IDATx", b"IDATy"), "is cut short or damaged"),
    ]:
        file.write_bytes(content)
        for name in ("portal_logo", "portal_logo_dark"):
            line = f"^HOOKWELL_{name.upper()}: {re.escape(str(file))} {cause}[^\n]*$"
            with pytest.raises(CannotStart, match=line):
                logos_of(**{name: file})


@pytest.mark.sqlite
def test_a_bad_logo_stops_the_start_with_one_line(launch, tmp_path):
    (tmp_path / "logo.png").write_text("our logo")
    server = launch(portal_logo="logo.png")
    assert server.process.wait(60) == 1
    assert re.fullmatch("hookwell: HOOKWELL_PORTAL_LOGO: logo.png is not an .*\n", server.errors)


@pytest.mark.sqlite
def test_a_logo_is_served_as_what_it_is_whatever_its_name(start, tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/LOGO.PNG").write_bytes(svg())
    (tmp_path / "etc/h.toml").write_text('portal_logo_dark = "LOGO.PNG"')
    api = start(Path("etc/h.toml"), portal_logo="https://cdn.example.com/a.png").api
    page = api.health("/console")
    logo = api.health(re.search('srcset="(.*?)"', page.text)[1])
    assert (logo.headers["Content-Type"], logo.content) == ("image/svg+xml", svg())
    assert "img-src 'self' https://cdn.example.com;" in page.headers["Content-Security-Policy"]


def test_a_theme_is_one_of_three():
    assert load_settings({"HOOKWELL_PORTAL_THEME": "Dark"}).portal_theme == "dark"
    with pytest.raises(CannotStart, match=r"^HOOKWELL_PORTAL_THEME: .*'auto', 'light' or 'dark'"):
        load_settings({"HOOKWELL_PORTAL_THEME": "night"})
