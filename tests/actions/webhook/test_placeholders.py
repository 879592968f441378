"""Options that could never work are rejected, but a webhook that has them stays editable."""

import pytest

CREATE = "/accounts/acme/webhooks"
NEVER_JSON = "a={{ data.x }}&n=1"
OAUTH2 = {"type": "oauth2", "client_id": "a", "client_secret": "b"}


@pytest.mark.sqlite
@pytest.mark.parametrize("placeholder", ["{{data.id}}", "{{ event }}", "${data.id}", "{event_id}"])
def test_a_placeholder_in_a_url_or_header_is_refused(api, receiver, placeholder):
    webhook, url = api.webhook(receiver.url()), receiver.url() + "/" + placeholder
    for field, options in {
        "url": {"url": url},
        "headers": {"headers": {"X-Order": f"order {placeholder}"}},
        "auth": {"auth": OAUTH2 | {"token_url": url}},
    }.items():
        for error in (
            api.refusal(422, "POST", CREATE, {"url": receiver.url()} | options),
            api.refusal(422, "PATCH", webhook.path, options),
        ):
            assert error["field"] == field
            assert "would be sent as it is written" in error["message"]


@pytest.mark.sqlite
def test_other_braces_are_no_placeholder(api, receiver):
    value = '{"id":{"data":"{3F2504E0-4F89}"}}'
    api.webhook(
        receiver.url() + f"?q={value}&r=%7B%7Bid%7D%7D", headers={"X-Meta": value}
    ).publish()
    assert receiver.wait_for().headers["x-meta"] == value


@pytest.mark.sqlite
def test_a_template_that_can_never_give_json_is_refused(api, receiver):
    webhook = api.webhook(receiver.url())
    for error in (
        api.refusal(422, "POST", CREATE, {"url": receiver.url(), "template": NEVER_JSON}),
        api.refusal(422, "PATCH", webhook.path, {"template": NEVER_JSON}),
    ):
        assert error["field"] == "template"
        assert "line 1, column 1: it can never produce valid JSON" in error["message"]


def test_a_webhook_that_has_them_already_can_be_restored_and_edited(api, receiver):
    saved = {"url": receiver.url() + "/{{data.id}}", "template": NEVER_JSON}
    webhook = api.webhook(**saved, headers={"X-Order": "{{data.id}}"}, restore=True)
    webhook.edit(
        **saved, description="The same", auth={"type": "basic", "username": "a", "password": "b"}
    )
    webhook.edit(template="{{ data }}")
    webhook.publish(data={"id": 1})
    request = receiver.wait_for()
    assert (request.json, request.headers["x-order"]) == ({"id": 1}, "{{data.id}}")


@pytest.mark.sqlite
def test_a_restore_still_needs_valid_syntax(api, receiver):
    new = {"url": receiver.url(), "filter": "data.a data.b", "restore": True}
    assert api.refusal(422, "POST", CREATE, new)["field"] == "filter"
