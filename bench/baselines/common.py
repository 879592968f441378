"""Builds the request that a baseline sends, with Hookwell's body, headers and two signatures.

A baseline's webhooks are constants, so it looks nothing up. It checks no address and logs nothing.
"""

import base64
import hmac
import os
import sys
import time
from datetime import UTC, datetime

import msgspec

from bench.workload import EVENT_TYPE, delivery_id

TIMEOUT_SECONDS = 10
WEBHOOK_ID = "6f1d1c52-3b0a-4c55-9d0e-7a41f3b2c9aa"
KEY = bytes(range(32))
SECRET = b"whsec_" + base64.b64encode(KEY)


def signed_request(account, event_id, data):
    delivery, now = delivery_id(WEBHOOK_ID, event_id), int(time.time())
    body = msgspec.json.encode(
        {
            "id": delivery,
            "event": EVENT_TYPE,
            "eventId": event_id,
            "accountId": account,
            "occurredAt": datetime.now(UTC),
            "data": data,
        }
    )
    stamped = b"%d.%b" % (now, body)
    branded = hmac.digest(SECRET, stamped, "sha256")
    standard = hmac.digest(KEY, b"%b.%b" % (delivery.encode(), stamped), "sha256")
    return body, {
        "Content-Type": "application/json; charset=utf-8",
        "User-Agent": "Baseline-Webhooks/1.0",
        "X-Baseline-Webhook-Id": WEBHOOK_ID,
        "X-Baseline-Event": EVENT_TYPE,
        "X-Baseline-Delivery": delivery,
        "X-Baseline-Attempt": "1",
        "X-Baseline-Signature": f"t={now},v1={branded.hex()}",
        "webhook-id": delivery,
        "webhook-timestamp": str(now),
        "webhook-signature": f"v1,{base64.b64encode(standard).decode()}",
    }


def setting(name):
    return os.environ[f"BENCH_{name}"]


def await_the_start():
    """Tells the benchmark that this publisher is ready, and returns the ids to publish."""
    print(flush=True)
    return sys.stdin.readline().split()
