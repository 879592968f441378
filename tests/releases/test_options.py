"""Webhooks that a release stored, under rules that have changed since."""

import json

import pytest

from tests.support.pages import Pages

pytestmark = pytest.mark.parametrize("release", ["0.2.0"], indirect=True)


def test_read_only_callers_see_no_key_that_a_template_ever_held(api, release):
    def all_about(caller, name):
        path = f"/webhooks/{release.webhooks[name]}"
        listed = caller.get(f"{path}/deliveries")
        deliveries = [caller.delivery(one["id"]) for one in listed]
        return json.dumps([caller.get(path), caller.get(f"{path}/history"), deliveries])

    support, portal = api.using("support"), Pages.portal(api, "hooli", read_only=True)
    for name, keys in [("template", ["former", "current"]), ("untemplated", ["removed"])]:
        path = f"/webhooks/{release.webhooks[name]}"
        pages = [f"/portal{path}/{page}" for page in ("settings", "history")]
        pages += [f"/portal/deliveries/{one['id']}" for one in api.get(f"{path}/deliveries")]
        hidden = all_about(support, name) + "".join(map(portal.get, pages))
        for key in keys:
            assert f"the-{key}-key" in all_about(api, name)
            assert f"the-{key}-key" not in hidden


@pytest.mark.slow
@pytest.mark.parametrize("name", ["broken", "traced", "oauth2", "mutual", "padded", "discord"])
def test_other_fields_can_be_changed_whatever_is_refused_today(api, release, name):
    """`broken` has a template that gives no JSON, and `traced` a header with braces."""
    path = f"/webhooks/{release.webhooks[name]}"
    before = api.get(path)
    assert api.patch(path, description="By API") == before | {"description": "By API"}
    portal = Pages.portal(api, "hooli")
    portal.get(f"/portal{path}/settings")
    portal.press("Save changes", description="By form")
    assert api.get(path) == before | {"description": "By form"}


@pytest.mark.slow
def test_every_page_opens(api, release):
    console = Pages.console(api)
    for page in ("", "/accounts", "/holds", "/audit", "/webhooks"):
        console.get(f"/console{page}")
    for account in ("acme", "hooli", "sieve", "vandelay", "umbrella"):
        portal = Pages.portal(api, account)
        for webhook in api.get(f"/accounts/{account}/webhooks"):
            path = f"/webhooks/{webhook['id']}"
            assert webhook["url"] in portal.get(f"/portal{path}")
            for delivery in api.get(f"{path}/deliveries?limit=2"):
                assert delivery["event_id"] in portal.get(f"/portal/deliveries/{delivery['id']}")
