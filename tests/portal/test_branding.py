"""Which files are accepted as a logo, and which logo and colours the settings choose."""

import re
from pathlib import Path

import pytest

from hookwell.domain.errors import CannotStart
from hookwell.portal.rendering.branding import load_logos
from hookwell.settings import load_settings
from tests.support.images import IMAGES, svg
from tests.support.servers import as_variables


def logos_of(**settings):
    return load_logos(load_settings(as_variables(settings)))


def test_a_logos_media_type_comes_from_its_extension(tmp_path):
    for name, media_type in {
        "logo.svg": "image/svg+xml",
        "logo.png": "image/png",
        "logo.JPG": "image/jpeg",
        "logo.jpeg": "image/jpeg",
        "logo.gif": "image/gif",
        "logo.webp": "image/webp",
        "logo.avif": "image/avif",
        "logo.ico": "image/vnd.microsoft.icon",
        "logo.bmp": "image/bmp",
    }.items():
        (tmp_path / name).write_bytes(svg())
        assert logos_of(portal_logo=tmp_path / name)["light"].media_type == media_type


def test_an_svg_as_editors_save_it_passes(tmp_path):
    file = tmp_path / "logo.svg"
    for content in [
        b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- a comment -->' + svg() + b"\r\n",
        svg().decode().encode("utf-16"),
        b'<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>',
    ]:
        file.write_bytes(content)
        assert logos_of(portal_logo=file)["light"] == (content, "image/svg+xml")


def test_a_file_that_browsers_would_not_show_is_refused_with_the_cause(tmp_path):
    for file_name, content, cause in [
        ("logo.png", b"", "is empty"),
        ("logo", IMAGES["png"], "is not a supported image"),
        ("logo.html", b"<html><body>Not found</body></html>", "is not a supported image"),
        ("logo.tiff", b"II*\x00\x08\x00\x00\x00", "is not a supported image"),
        ("logo.svg", b"our logo\n", "is not well-formed SVG"),
        ("logo.svg", b"<html><body>Not found</body></html>", "must begin with <svg xmlns="),
        ("logo.svg", b'<?xml version="1.0" encoding="nonsense"?><svg/>', "is not well-formed SVG"),
        ("logo.svg", b'<svg width="1" height="1"/>', "must begin with <svg xmlns="),
        ("logo.svg", svg()[:-3], "is not well-formed SVG"),
    ]:
        file = tmp_path / file_name
        file.write_bytes(content)
        for name in ("portal_logo", "portal_logo_dark"):
            line = f"^HOOKWELL_{name.upper()}: {re.escape(str(file))} {cause}[^\n]*$"
            with pytest.raises(CannotStart, match=line):
                logos_of(**{name: file})


@pytest.mark.sqlite
def test_a_bad_logo_stops_the_start_with_one_line(launch, tmp_path):
    (tmp_path / "logo.txt").write_text("our logo")
    server = launch(portal_logo="logo.txt")
    assert server.process.wait(60) == 1
    assert re.fullmatch("hookwell: HOOKWELL_PORTAL_LOGO: logo.txt is not a .*\n", server.errors)


@pytest.mark.sqlite
def test_a_logo_is_served_with_its_type_and_cannot_run_script(start, tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/LOGO.SVG").write_bytes(svg())
    (tmp_path / "etc/h.toml").write_text('portal_logo_dark = "LOGO.SVG"')
    api = start(Path("etc/h.toml"), portal_logo="https://cdn.example.com/a.png").api
    page = api.health("/console")
    logo = api.health(re.search('srcset="(.*?)"', page.text)[1])
    assert (logo.headers["Content-Type"], logo.content) == ("image/svg+xml", svg())
    assert logo.headers["X-Content-Type-Options"] == "nosniff"
    assert logo.headers["Content-Security-Policy"] == "sandbox"
    assert "img-src 'self' https://cdn.example.com;" in page.headers["Content-Security-Policy"]


def test_a_theme_is_one_of_three():
    assert load_settings({"HOOKWELL_PORTAL_THEME": "Dark"}).portal_theme == "dark"
    with pytest.raises(CannotStart, match=r"^HOOKWELL_PORTAL_THEME: .*'auto', 'light' or 'dark'"):
        load_settings({"HOOKWELL_PORTAL_THEME": "night"})
