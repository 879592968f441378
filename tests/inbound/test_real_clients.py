"""Java's HttpClient and `curl --http2` ask every http:// server to upgrade to HTTP/2."""

import json
from itertools import chain
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.support.api import ADMIN_KEY
from tests.support.pages import Pages
from tests.support.project import program, run

pytestmark = [pytest.mark.slow, pytest.mark.sqlite]

URL = "https://127.0.0.1:9/"


@pytest.fixture(scope="module", params=["java", "curl"])
def command(request, tmp_path_factory):
    if request.param == "curl":
        curl = [program("curl"), "--http2", "--noproxy", "*", "-sS", "-w", "\n%{http_code}"]
        return lambda url, file, headers: [
            *(*curl, url, "--data-binary", f"@{file}"),
            *(f"-H{name}: {value}" for name, value in headers.items()),
        ]
    classes = tmp_path_factory.mktemp("java")
    run(program("javac"), "-d", classes, Path(__file__).with_name("Post.java"))
    java = [program("java"), "-cp", classes, "Post"]
    return lambda url, file, headers: [*java, url, file, *chain(*headers.items())]


@pytest.fixture
def post(api, command, tmp_path):
    def post(path, body, status, **headers):
        (tmp_path / "body").write_text(body if isinstance(body, str) else json.dumps(body))
        headers = headers or {"Authorization": f"Bearer {ADMIN_KEY}"}
        text, _, code = run(*command(api.url + path, tmp_path / "body", headers)).rpartition("\n")
        assert int(code) == status, text
        return text and json.loads(text).get("data")

    return post


def test_publishing(api, post):
    event = {"account": "acme", "event": "invoice.paid", "data": "x" * 5000}

    post("/v1/events", event, 202)
    post("/v1/events/batch", {"events": [event] * 400}, 202)

    assert [one["data"] for one in api.every("/accounts/acme/events")] == [event["data"]] * 401


def test_a_batch_that_is_refused_before_it_is_read(post):
    post("/v1/events/batch", " " * 17_000_000, 413)


def test_a_read_only_link_is_read_only(api, post):
    pages = Pages(api.url)
    pages.get(post("/v1/accounts/acme/portal-links", {"read_only": True}, 201)["url"])

    pages.post("/portal/webhooks/new", 403, url=URL)

    assert "read-only" in pages.source.lower()
    assert api.get("/accounts/acme/webhooks") == []


def test_a_dry_run_is_dry(api, post, database):
    webhook = api.webhook(URL)
    since = {"since": "2020-01-01T00:00:00Z"}

    assert post(f"/v1{webhook.path}/recover", {"dry_run": True, **since}, 202)["id"] is None
    post("/v1/accounts/acme/webhooks", {"url": f"{URL}other", "dry_run": True}, 200)

    assert (database.count("background_jobs"), database.count("webhooks")) == (0, 1)


def test_a_portal_form(api, post):
    pages = Pages.portal(api)
    pages.get("/portal/webhooks/new")
    cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in pages.http.cookies.jar)

    form = urlencode({"csrf": pages.csrf, "url": URL})
    headers = {"Cookie": cookies, "Content-Type": "application/x-www-form-urlencoded"}
    post(pages.url.raw_path.decode(), form, 303, **headers)

    assert [one["url"] for one in api.get("/accounts/acme/webhooks")] == [URL]
