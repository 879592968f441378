"""Tests that the client does not accept values that only look like numbers."""

import math

import pytest

import hookwell
from tests.support.api import ADMIN_KEY
from tests.support.receivers import response

pytestmark = pytest.mark.sqlite


def test_nan_is_not_sent_as_null(client, api, receiver):
    webhook = api.webhook(receiver.url(), rate_limit=5)
    with pytest.raises(ValueError, match="nan is not allowed in JSON"):
        client.edit_webhook(webhook.id, rate_limit=math.nan)
    with pytest.raises(ValueError, match="nan is not allowed in JSON"):
        client.publish_batch([{"account": "acme", "event": "a", "data": 1, "id": math.nan}])
    assert (webhook.read()["rate_limit"], api.every("/accounts/acme/events")) == (5, [])


@pytest.mark.parametrize("wait", ["5000ms", "1_0", "nan", "-1", "1.5", "\u0667"])
def test_a_malformed_retry_after_is_ignored(flaky, wait):
    way = flaky(response(503, headers=f"Retry-After: {wait}\r\n"))
    with (
        hookwell.Client(way.url(""), ADMIN_KEY, retries=0) as client,
        pytest.raises(hookwell.UnavailableError) as raised,
    ):
        client.about()
    assert raised.value.retry_after is None


@pytest.mark.parametrize("port", ["8_0", "+80", "-1", "\u0668", "65536"])
def test_a_port_is_digits_alone(port):
    with pytest.raises(ValueError, match="HOOKWELL_URL"):
        hookwell.Client(f"http://127.0.0.1:{port}", ADMIN_KEY)
