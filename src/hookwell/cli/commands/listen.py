"""The `hookwell tail` and `hookwell listen` commands, which follow an account's event feed."""

import contextlib
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from hookwell.cli import output
from hookwell.cli.arguments import number_option
from hookwell.cli.session import CommandSession, command
from hookwell.cli.webhook_flags import with_file_values
from hookwell.client.errors import CertificateError, UnavailableError, UnreachableError
from hookwell.client.models import Event, FeedPage
from hookwell.domain.errors import Invalid
from hookwell.domain.event.subscriptions import EVERYTHING, Subscription, check_patterns
from hookwell.domain.http.signing import choose_secret

if TYPE_CHECKING:
    from hookwell.cli.forwarding import ForwardBody

T = TypeVar("T")

commands = typer.Typer()

FollowedAccount = Annotated[
    str | None,
    typer.Option("--account", "-a", help="The account to follow. Optional with an account token."),
]
Patterns = Annotated[
    list[str] | None,
    typer.Option(
        "--event",
        help="Limit to this event type, or to a prefix such as invoice.*. Can be repeated.",
    ),
]
FromStart = Annotated[
    bool, typer.Option("--from-start", help="Start at the oldest retained event.")
]
Count = Annotated[int | None, number_option("Stop after this many events.", minimum=1)]

_RECONNECT_SECONDS = 2
_MAX_DATA_CHARACTERS = 200


@command(commands)
def tail(
    session: CommandSession,
    account: FollowedAccount = None,
    events: Patterns = None,
    from_start: FromStart = False,
    count: Count = None,
) -> None:
    """Print an account's events as they are published."""
    account = _account(session, account)
    followed = islice(_follow(session, account, events, from_start), count)
    output.warn(f"Following the events of {account}. Press Ctrl+C to stop.")
    with contextlib.suppress(KeyboardInterrupt):
        for event in followed:
            if session.json:
                output.print_json(event, indent=-1)
                continue
            data = "(erased)" if event.erased else bytes(event.raw_data).decode()
            cut = data if len(data) <= _MAX_DATA_CHARACTERS else data[:_MAX_DATA_CHARACTERS] + "..."
            output.say(f"{_heading(event)}  {cut}")


@command(commands)
@with_file_values("secret")
def listen(
    session: CommandSession,
    forward: Annotated[
        str,
        typer.Option(metavar="URL", help="The URL to send to, such as http://localhost:3000/hook."),
    ],
    account: FollowedAccount = None,
    webhook: Annotated[
        str | None,
        typer.Option(
            metavar="ID", help="Apply this webhook's event types, filter, and template or format."
        ),
    ] = None,
    events: Patterns = None,
    secret: Annotated[
        str | None, typer.Option(help="The signing secret. By default, a new one is generated.")
    ] = None,
    from_start: FromStart = False,
    count: Count = None,
) -> None:
    """Forward an account's events to your own machine, signed like real deliveries."""
    from hookwell.cli.forwarding import ForwardBody, Forwarder

    if webhook is not None:
        found = session.client.get_webhook(webhook)
        if account not in (None, found.account):
            raise typer.BadParameter(
                f"This webhook belongs to the account {found.account}.", param_hint="--webhook"
            )
        webhook, account = found.id, found.account
    account, brand = _account(session, account), session.client.about().brand
    try:
        secret = choose_secret(secret)
    except Invalid as error:
        raise typer.BadParameter(str(error), param_hint="--secret") from None
    with contextlib.closing(Forwarder(forward, account, secret, brand, webhook)) as forwarder:
        followed = _follow(session, account, events, from_start, only_sendable=True)
        output.warn(f"Forwarding the events of {account} to {forward}. Press Ctrl+C to stop.")
        if session.json:
            output.print_json({"secret": secret}, indent=-1)
        else:
            output.say(f"Signing secret: {secret}")
        to_send = (
            (event, body)
            for event in followed
            if (body := _body_for_webhook(session, webhook, event) if webhook else ForwardBody())
        )
        with contextlib.suppress(KeyboardInterrupt):
            for event, body in islice(to_send, count):
                result = forwarder.send(event, body)
                text = f"{result.error or result.status_code}  {result.duration_ms} ms"
                _report(session, event, result, text)


def _report(session: CommandSession, event: Event, result: object, text: str) -> None:
    if session.json:
        output.print_json(result, indent=-1)
    else:
        output.say(f"{_heading(event)}  {text}")


def _account(session: CommandSession, given: str | None) -> str:
    account = session.client.about().account if given is None else given
    if account is None:
        raise typer.BadParameter("Choose an account with --account.")
    return account


def _heading(event: Event) -> str:
    return f"{output.format_value(event.created_at)}  {event.event}  {event.id}"


def _follow(
    session: CommandSession,
    account: str,
    patterns: list[str] | None,
    from_start: bool,
    *,
    only_sendable: bool = False,
) -> Iterator[Event]:
    """Returns an endless iterator of the matching events.

    The first page is read before this function returns, so no event published afterwards is missed.
    """
    try:
        wanted = Subscription(check_patterns(patterns or EVERYTHING))
    except Invalid as error:
        raise typer.BadParameter(str(error), param_hint="--event") from None
    first = session.client.read_feed(account, after=None if from_start else "now")
    return (
        event
        for page in _pages(session, account, first)
        for event in page.data
        if wanted.wants(event.event) and not (only_sendable and (event.erased or event.cancelled))
    )


def _pages(session: CommandSession, account: str, page: FeedPage) -> Iterator[FeedPage]:
    """Yields `page` and then every later page of the feed, forever."""

    def read_next(was_down: bool) -> FeedPage:
        # After an outage, do not wait for events, so the user learns immediately that it is over.
        wait = 0 if was_down else 30
        return session.client.read_feed(account, after=page.next_cursor, wait=wait, limit=200)

    while True:
        yield page
        page = _retry_until_reachable(read_next)


def _body_for_webhook(
    session: CommandSession, webhook_id: str, event: Event
) -> "ForwardBody | None":
    """Returns the body to send. If the webhook would skip the event, prints why instead."""
    from hookwell.cli.forwarding import SkippedEvent, apply_webhook

    result = _retry_until_reachable(lambda _: apply_webhook(session.client, webhook_id, event))
    if not isinstance(result, SkippedEvent):
        return result
    _report(session, event, result, f"Skipped: {result.explanation}")
    return None


def _retry_until_reachable(request: Callable[[bool], T]) -> T:
    """Calls `request` until the server responds, for example during a restart.

    The argument to `request` is true if an earlier call has failed.
    """
    was_down = False
    while True:
        try:
            result = request(was_down)
        except CertificateError:
            raise
        except (UnreachableError, UnavailableError) as error:
            if not was_down:
                output.warn(f"{error} Waiting for the server. No event will be missed.")
            was_down = True
            time.sleep(_RECONNECT_SECONDS)
            continue
        if was_down:
            output.warn("The server is back.")
        return result
