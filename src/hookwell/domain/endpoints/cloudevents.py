"""An endpoint that takes CloudEvents 1.0, in the structured JSON mode."""

from urllib.parse import quote

import msgspec

from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import PlainWebhook
from hookwell.domain.times import format_instant


class CloudEvents(PlainWebhook):
    name = "cloudevents"
    label = "CloudEvents 1.0"
    media_type = "application/cloudevents+json"

    def build_body(self, message: Message, account: str, brand: str) -> bytes:
        cloud_event = {
            "specversion": "1.0",
            # Receivers detect duplicates by `id` and `source` together. An event's id is unique
            # only within its account, so the source names the account.
            "id": message.event_id,
            "source": f"/accounts/{quote(account, safe='')}",
            "type": message.event_type,
            "time": format_instant(message.occurred_at),
            "datacontenttype": "application/json",
            "accountid": account,
            "deliveryid": message.delivery_id,
            **({"test": True} if message.test else {}),
            "data": msgspec.Raw(message.data),
        }
        return msgspec.json.encode(cloud_event)
