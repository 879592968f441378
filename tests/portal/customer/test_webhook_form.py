"""Adding a webhook and changing its settings, without JavaScript."""

import re

import pytest

from tests.support.pages import Pages

NEW = "/portal/webhooks/new"


def test_a_rejected_form_shows_each_error_at_its_field_and_keeps_the_input(
    api, pages, receiver, names
):
    names.records |= {"nowhere.test": None, "inside.test": ["127.0.0.2"]}
    pages.get(NEW)
    typed = {
        "url": "https://nowhere.test/",
        "description": 'My "hook"' + "x" * 1000,
        "events": "a*b\r\nfine\r\n<c>",
        "new_name": ["Host", "X-Fine", "X-Key", "X-Key"],
        "new_value": ["a", "b", "é", "ü"],
        "max_in_flight": "2.5",
        "rate_limit": "0",
    }
    text = pages.press("Add webhook", 422, **typed)

    summary = text.partition("Nothing was changed.")[2].partition("Add a webhook")[0]
    for cause in ["DNS lookup", "1,000 characters", "'a*b'", "'<c>'", "reserved", "twice", "ASCII"]:
        assert (summary.count(cause), text.count(cause) >= 2) == (1, True), cause
    rows = ["new_name", "new_value"] * 3
    assert pages.controls.invalid == ["url", "description", "events", *rows, *list(typed)[-2:]]
    assert '<details class="field" open>' in pages.source
    kept = pages.fill_in("Add webhook")["data"]
    typed["new_value"] = [""] * 4
    assert {name: kept[name][:-1] if "new" in name else kept[name][0] for name in typed} == typed

    text = pages.press("Add webhook", 422, url="https://inside.test/")
    assert ("use a tunnel" in text, "--dev" in text) == (True, False)
    assert api.get("/accounts/acme/webhooks") == []
    pages.get(NEW)
    text = pages.press(
        "Add webhook", url=receiver.url(), events="a.*, b", new_name="X-Key", new_value="k"
    )
    (created,) = api.get("/accounts/acme/webhooks")
    assert (created["events"], created["header_names"]) == (["a.*", "b"], ["X-Key"])
    assert api.get(f"/webhooks/{created['id']}/secret")["secret"] in text


@pytest.mark.sqlite
def test_hundreds_of_wrong_header_rows_give_a_small_page(pages, receiver):
    pages.post(NEW, 422, url=receiver.url(), new_name=["Host"] * 900, new_value=["é"] * 900)
    assert len(pages.source) < 50_000


def test_an_error_found_by_the_form_itself_prevents_all_changes(api, pages, receiver):
    webhook = api.webhook(receiver.url())
    before = webhook.read()
    pages.get(f"/portal{webhook.path}/settings")
    pages.press("Save changes", 422, url=receiver.url("/new"), rate_limit="1,5")
    assert webhook.read() == before


def test_editing_keeps_the_header_values_that_the_form_cannot_show(
    api, pages, receiver, new_receiver
):
    webhook = api.webhook(receiver.url(), headers={"X-A": "a", "X-B": "b", "X-C": "c"})
    path, saved = f"/portal{webhook.path}/settings", {"saved_name": ["X-A", "X-B", "X-C"]}

    pages.post(path, url=receiver.url(), description="One\r\nTwo", saved_value=[""] * 3, **saved)
    change = api.get(f"{webhook.path}/history")[0]["change"]
    assert change["fields"] == {"description": {"from": None, "to": "One\nTwo"}}
    pages.post(
        path,
        url=receiver.url("/new"),
        saved_value=[" ", "new", ""],
        remove="X-C",
        new_name="X-D",
        new_value="d",
        **saved,
    )
    webhook.do("ping")
    sent = {name: value for name, value in receiver.requests[0].fields if len(name) == 3}
    assert sent == {"X-A": "a", "X-B": "new", "X-D": "d"}

    history = pages.get(f"/portal{webhook.path}/history")
    assert re.search("X-D added .* X-C removed .* X-B given a new value", history)

    elsewhere = new_receiver().url()
    assert "another origin" in pages.post(
        path, 422, url=elsewhere, saved_name="X-A", saved_value=""
    )


@pytest.mark.sqlite
def test_typed_header_values_survive_an_error_and_never_appear_in_a_page(api, pages, receiver):
    webhook = api.webhook(receiver.url(), headers={"X-A": "a", "X-B": "b"})
    pages.get(f"/portal{webhook.path}/settings")
    names, values = ["", "Host", "X-D", "X-E"], ["", "typed-c", "typed-d", "typed-e"]
    pages.press("Save changes", 422, saved_value=["", "typed-b"], new_name=names, new_value=values)
    assert ("typed-" in pages.source, pages.source.count("Kept, but hidden")) == (False, 4)
    pages.press("Preview", new_name=["X-C", "", "X-E", ""], new_value=["", "", "typed-again", ""])
    assert "typed-" not in pages.source
    pages.press("Save changes")

    webhook.do("ping")
    sent = {name: value for name, value in receiver.requests[0].fields if len(name) == 3}
    assert sent == {"X-A": "a", "X-B": "typed-b", "X-C": "typed-c", "X-E": "typed-again"}


def test_limits_and_ordering_are_edited_in_the_form(api, pages, receiver):
    webhook = api.webhook(receiver.url())
    path, url = f"/portal{webhook.path}/settings", receiver.url()
    for field, typed in [
        ("max_in_flight", "2.5"),
        ("max_in_flight", "0"),
        ("rate_limit", "1,5"),
        ("rate_limit", "nan"),
    ]:
        pages.post(path, 422, url=url, **{field: typed})
        assert re.findall(r'id="(\w+)-error"', pages.source) == [field]
        assert '<details class="field" open>' in pages.source

    pages.post(path, url=url, max_in_flight="4", rate_limit="10", ordered="1")
    assert webhook.read().items() >= {"max_in_flight": 4, "rate_limit": 10, "ordered": True}.items()
    assert "Delivery in order changed from off to on" in pages.get(f"/portal{webhook.path}/history")


def test_concurrent_edits_are_shown_merged_before_anything_is_saved(api, receiver):
    webhook = api.webhook(receiver.url(), events=["a", "b", "c"], headers={"X-Old": "o"})
    first, second = Pages.portal(api, actor="first"), Pages.portal(api, actor="second")
    for pages in (first, second):
        pages.get(f"/portal{webhook.path}/settings")
    theirs = {"url": receiver.url("/new"), "new_name": "X-New", "remove": "X-Old", "ordered": 1}
    first.press("Save changes", new_value="n", events="a b added", description="First", **theirs)
    saved = webhook.read()

    text = second.press("Save changes", 409, events="b c mine", description="Second")
    assert webhook.read() == saved
    assert "first (portal) saved this" in text
    assert second.controls.invalid == ["description"]
    assert "Changes saved" in second.press("Save changes")
    assert webhook.read() == saved | {"events": ["added", "b", "mine"], "description": "Second"}


def test_a_form_left_open_survives_a_new_link_a_pause_and_a_host_that_has_gone(
    api, pages, receiver, names
):
    names.records["a.hooks.test"] = ["127.0.0.1"]
    webhook = api.webhook(receiver.url(host="a.hooks.test"), description="\nTwo\nlines ")
    pages.get(f"/portal{webhook.path}/settings")
    request = pages.fill_in("Save changes", rate_limit="2.5")
    pages.get(api.post("/accounts/acme/portal-links")["url"])
    paused, names.records["a.hooks.test"] = webhook.do("pause"), None

    pages.send(request)
    assert webhook.read() == paused | {"rate_limit": 2.5}


def test_nothing_on_the_settings_page_discards_unsaved_input(api, pages, receiver):
    api.put("/event-types/invoice.paid", example={"total": 1234})
    api.put("/event-types/user.created", example={"name": "unwanted"})
    webhook = api.webhook(receiver.url("/old"))
    pages.get(f"/portal{webhook.path}/settings")
    assert len(pages.controls.forms) == 2  # the second form is the Sign out button

    typed = {"url": receiver.url("/new"), "event_type": "invoice.paid", "events": "invoce.*"}
    text = pages.press("Show examples of the chosen types", **typed)
    assert ('"total": 1234' in text, "unwanted" in text) == (True, False)
    assert webhook.read()["url"] == receiver.url("/old")

    text = pages.press("Save and send test event")
    assert [request.path for request in receiver.requests] == ["/new"]
    assert "The test event was delivered" in text
    assert "Check the spelling of invoce.* ." in text
    assert "No listed event type matches invoce.* ." in pages.get(f"/portal{webhook.path}/settings")
