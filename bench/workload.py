"""The events that every system is given."""

import uuid

WEBHOOKS = 20
BATCH = 100
# The account that is timed while others create load, and its events per second.
HEALTHY, HEALTHY_RATE = ["healthy"], 10
EVENT_TYPE = "invoice.paid"
DATA = {"invoice": 1007, "lines": [{"sku": f"sku-{n:04}", "note": "x" * 70} for n in range(10)]}


def accounts(count=WEBHOOKS):
    return [f"account-{n}" for n in range(count)]


def event(account, data=DATA, **more):
    return {"account": account, "event": EVENT_TYPE, "data": data, **more}


def delivery_id(webhook_id, event_id):
    return str(uuid.uuid5(uuid.UUID(str(webhook_id)), event_id))
