"""What a chat message says about an event, whichever service shows it."""

from typing import NamedTuple

from hookwell.domain.formats.fields import Field, cut, lay_out, one_line
from hookwell.domain.http.send_requests import Message
from hookwell.domain.times import format_instant

_MAX_BRAND = 60


class Summary(NamedTuple):
    """Only `notices` and the labels of `facts` are Hookwell's words. The rest must stay text."""

    event_type: str
    test: bool
    fields: list[Field]
    notices: list[str]
    facts: list[Field]


def summarize(message: Message, account: str, brand: str, room: int) -> Summary:
    fields, omitted, shortened = lay_out(message.data, room)
    notices = []
    if omitted:
        notices.append(f"{_counted(omitted, 'more field')} left out.")
    if shortened:
        notices.append(f"{_counted(shortened, 'value')} cut short.")
    day, _, time = format_instant(message.occurred_at).partition("T")
    facts = [
        Field("Time", f"{day} {time[:8]} UTC"),
        Field("Account", account),
        Field("Event ID", message.event_id),
        Field("Delivery ID", message.delivery_id),
        Field("From", cut(one_line(brand), _MAX_BRAND)),
    ]
    return Summary(message.event_type, message.test, fields, notices, facts)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun} is" if count == 1 else f"{count:,} {noun}s are"
