"""The events that every system is given."""

import json
import random
import uuid

WEBHOOKS = 20
BATCH = 100
# The account that is timed while others create load, and its events per second.
HEALTHY, HEALTHY_RATE = ["healthy"], 10
EVENT_TYPE = "invoice.paid"

_NOTES = (
    "Team plan for 12 seats, billed monthly",
    "Extra storage in Frankfurt (250 GB)",
    "Priority support, including weekends",
    "Onboarding workshop with Maria Okafor",
    "Unused time credited after a downgrade",
    "SMS to Brazil and Japan, by volume",
)


def _invoice():
    """Returns 1 KB of data that compresses to about half, as real events of that size do."""
    chance = random.Random(0)
    lines = [
        {
            "id": str(uuid.UUID(int=chance.getrandbits(128), version=4)),
            "sku": f"sku-{chance.getrandbits(40):010X}",
            "note": note,
            "quantity": chance.randrange(1, 50),
            "amount": chance.randrange(100, 100_000),
            "starts_at": chance.randrange(1_700_000_000, 1_800_000_000),
        }
        for note in _NOTES
    ]
    return {"invoice": 1007, "lines": lines}


DATA = _invoice()


def read_samples(folder):
    """Returns the value of each JSON file under the folder."""
    return [json.loads(file.read_bytes()) for file in sorted(folder.rglob("*.json"))]


def compact(data):
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def accounts(count=WEBHOOKS):
    return [f"account-{n}" for n in range(count)]


def event(account, data=DATA, **more):
    return {"account": account, "event": EVENT_TYPE, "data": data, **more}


def delivery_id(webhook_id, event_id):
    return str(uuid.uuid5(uuid.UUID(str(webhook_id)), event_id))
