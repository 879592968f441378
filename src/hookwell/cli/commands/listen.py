"""`hookwell tail` and `listen`, which follow an account's feed."""

import contextlib
import time
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from hookwell.cli import output
from hookwell.cli.session import Session, command
from hookwell.cli.whole_numbers import number_option
from hookwell.client.errors import CertificateError, UnavailableError, UnreachableError
from hookwell.client.models import Event, FeedPage
from hookwell.domain.errors import Invalid
from hookwell.domain.event.subscriptions import EVERYTHING, Subscription, check_patterns
from hookwell.domain.http.signing import choose_secret

commands = typer.Typer()

Followed = Annotated[
    str | None, typer.Option("--account", "-a", help="By default, that of an account token.")
]
Patterns = Annotated[
    list[str] | None,
    typer.Option("--event", help="Only this type, or a prefix like invoice.*. Repeat it."),
]
FromStart = Annotated[
    bool, typer.Option("--from-start", help="Begin with the oldest event that is kept.")
]
Count = Annotated[int | None, number_option("Stop after this many events.", least=1)]

_RECONNECT_SECONDS = 2
_DATA_SHOWN = 200


@command(commands)
def tail(
    session: Session,
    account: Followed = None,
    events: Patterns = None,
    from_start: FromStart = False,
    count: Count = None,
) -> None:
    """Print an account's events as they are published."""
    account = _account(session, account)
    followed = _follow(session, account, events, from_start, count)
    output.warn(f"Following the events of {account}. Ctrl+C stops.")
    with contextlib.suppress(KeyboardInterrupt):
        for event in followed:
            if session.json:
                output.print_json(event, indent=-1)
                continue
            data = "(erased)" if event.erased else bytes(event.raw_data).decode()
            cut = data if len(data) <= _DATA_SHOWN else data[:_DATA_SHOWN] + "..."
            output.say(f"{_heading(event)}  {cut}")


@command(commands)
def listen(
    session: Session,
    forward: Annotated[
        str, typer.Option(metavar="URL", help="Such as http://localhost:3000/hook.")
    ],
    account: Followed = None,
    events: Patterns = None,
    secret: Annotated[
        str | None, typer.Option(help="Sign with this, instead of a new one.")
    ] = None,
    from_start: FromStart = False,
    count: Count = None,
) -> None:
    """Send an account's events to your own machine, signed and shaped like real deliveries."""
    from hookwell.cli.forwarding import Forwarder

    account, brand = _account(session, account), session.client.about().brand
    try:
        secret = choose_secret(secret)
    except Invalid as error:
        raise typer.BadParameter(str(error), param_hint="--secret") from None
    with contextlib.closing(Forwarder(forward, account, secret, brand)) as forwarder:
        followed = _follow(session, account, events, from_start, count, only_sendable=True)
        output.warn(f"Forwarding the events of {account} to {forward}. Ctrl+C stops.")
        if session.json:
            output.print_json({"secret": secret}, indent=-1)
        else:
            output.say(f"Signing secret: {secret}")
        with contextlib.suppress(KeyboardInterrupt):
            for event in followed:
                answer = forwarder.send(event)
                if session.json:
                    output.print_json(answer, indent=-1)
                else:
                    result = answer.error or answer.status_code
                    output.say(f"{_heading(event)}  {result}  {answer.duration_ms} ms")


def _account(session: Session, given: str | None) -> str:
    account = session.client.about().account if given is None else given
    if account is None:
        raise typer.BadParameter("Give --account.")
    return account


def _heading(event: Event) -> str:
    return f"{output.shown(event.created_at)}  {event.event}  {event.id}"


def _follow(
    session: Session,
    account: str,
    patterns: list[str] | None,
    from_start: bool,
    count: int | None,
    *,
    only_sendable: bool = False,
) -> Iterator[Event]:
    """Gets a feed cursor at once, so that nothing published from now on is missed."""
    try:
        wanted = Subscription(check_patterns(patterns or EVERYTHING))
    except Invalid as error:
        raise typer.BadParameter(str(error), param_hint="--event") from None
    first = session.client.read_feed(account, after=None if from_start else "now")
    events = (
        event
        for page in _pages(session, account, first)
        for event in page.data
        if wanted.wants(event.event) and not (only_sendable and (event.erased or event.cancelled))
    )
    return islice(events, count)


def _pages(session: Session, account: str, page: FeedPage) -> Iterator[FeedPage]:
    """Yields the feed's pages without end, and keeps trying while the server restarts."""
    yield page
    away = False
    while True:
        try:
            page = session.client.read_feed(
                account, after=page.next_cursor, wait=0 if away else 30, limit=200
            )
        except CertificateError:
            raise
        except (UnreachableError, UnavailableError) as error:
            if not away:
                output.warn(f"{error} Waiting for it; no event is missed.")
            away = True
            time.sleep(_RECONNECT_SECONDS)
            continue
        if away:
            output.warn("The server is back.")
        away = False
        yield page
