"""Runs filters and templates in the test's own process."""

import json

from hookwell.domain.endpoints.message import Message
from hookwell.domain.jinja.engine import Engine, variables_of

ENGINE = Engine()
ORDER = {
    "total": 1200,
    "region": "EU",
    "coupon": None,
    "items": [{"sku": "a", "n": 1}, {"sku": "b", "n": 3}],
    "customer": {"name": 'Zoë "Z"', "tags": ["vip"]},
}


def variables(data):
    return variables_of(
        Message(
            delivery_id="d-1", event_type="order.paid", event_id="e-1", occurred_at=0, data=data
        ),
        "acme",
    )


def matches(source, data=ORDER):
    assert ENGINE.check("filter", source) is None
    return ENGINE.matches(source, variables(_encoded(data)))


def render(source, data=ORDER):
    return ENGINE.render(source, variables(_encoded(data)), _encoded(data))


def _encoded(data):
    return data if isinstance(data, bytes) else json.dumps(data).encode()
