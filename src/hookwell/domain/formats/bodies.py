"""The body that each format makes of an event."""

from urllib.parse import quote

import msgspec

from hookwell.domain.formats import discord, slack, teams
from hookwell.domain.formats.summary import summarize
from hookwell.domain.http.send_requests import Message
from hookwell.domain.times import format_instant

_CHATS = {"slack": slack, "teams": teams, "discord": discord}


def render(format: str, message: Message, account: str, brand: str) -> bytes:  # noqa: A002
    """For any format but the envelope. Every attempt of a delivery gets the same bytes."""
    if format == "cloudevents":
        return msgspec.json.encode(_cloud_event(message, account))
    chat = _CHATS[format]
    return msgspec.json.encode(chat.body(summarize(message, account, brand, chat.ROOM)))


def _cloud_event(message: Message, account: str) -> dict[str, object]:
    return {
        "specversion": "1.0",
        # Receivers drop repeats by these two, and an event's id is unique within its account.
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
