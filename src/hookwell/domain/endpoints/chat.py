"""What Slack, Teams and Discord have in common: a message that summarises the event for people."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import msgspec

from hookwell.domain.endpoints.chat_fields import Field, cut, lay_out, one_line
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.plain import PlainWebhook
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.times import format_instant

OPTIONAL_PORT = "(?::443)?"  # for URL patterns

_MAX_BRAND_LENGTH = 60
_REMOVED = "no longer accepts messages at this URL"  # follows the service's name in an error


class EventSummary(NamedTuple):
    """What a chat message says about an event, whichever service shows it.

    Hookwell writes only `notices` and the labels of `facts`. Everything else comes from users, and
    must be shown as plain text, never as markup, a link or a mention.
    """

    event_type: str
    test: bool
    fields: list[Field]  # from the event's data
    notices: list[str]  # say how much of the data was left out or shortened
    facts: list[Field]  # the time, the ids and the sender


class ChatService(PlainWebhook):
    # How many characters the labels and values of the event's data may use together.
    max_field_characters: ClassVar[int]

    advice: ClassVar[Mapping[str, str]] = {
        _REMOVED: "The webhook was deleted or turned off at the chat service. Create a new one "
        "there, put its URL in the settings, and resume."
    }

    @abstractmethod
    def build_chat_message(self, summary: EventSummary) -> dict[str, object]:
        """Returns the message as the JSON object that the service expects."""

    def build_body(self, message: Message, account: str, brand: str) -> bytes:
        summary = _summarize(message, account, brand, self.max_field_characters)
        return msgspec.json.encode(self.build_chat_message(summary))

    def explain_permanent_failure(self, error: str) -> str | None:
        return f"the chat service {_REMOVED}" if _REMOVED in error else None


def mark_removed(outcome: Outcome, service: str) -> None:
    """Makes a failure permanent, as a 410 is, because the service has removed the webhook."""
    outcome.error = f"{outcome.error} {service} {_REMOVED}."
    outcome.permanent = True


def _summarize(message: Message, account: str, brand: str, max_characters: int) -> EventSummary:
    fields, omitted, shortened = lay_out(message.data, max_characters)
    notices = []
    if omitted:
        notices.append(f"{_count_and_verb(omitted, 'more field')} left out.")
    if shortened:
        notices.append(f"{_count_and_verb(shortened, 'value')} cut short.")
    day, _, time = format_instant(message.occurred_at).partition("T")
    facts = [
        Field("Time", f"{day} {time[:8]} UTC"),
        Field("Account", account),
        Field("Event ID", message.event_id),
        Field("Delivery ID", message.delivery_id),
        Field("From", cut(one_line(brand), _MAX_BRAND_LENGTH)),
    ]
    return EventSummary(
        event_type=message.event_type,
        test=message.test,
        fields=fields,
        notices=notices,
        facts=facts,
    )


def _count_and_verb(count: int, noun: str) -> str:
    return f"1 {noun} is" if count == 1 else f"{count:,} {noun}s are"
