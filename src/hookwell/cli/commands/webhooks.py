from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import typer

from hookwell.cli.session import (
    Account,
    AccountFilter,
    Exit,
    Limit,
    Session,
    WebhookId,
    Yes,
    command,
    confirm,
)
from hookwell.cli.shared import number_option
from hookwell.client.models import Webhook

app = typer.Typer(help="Where events are sent.", no_args_is_help=True)

Events = Annotated[
    list[str] | None, typer.Option("--event", help="A type, or a prefix like invoice.*. Repeat it.")
]
Description = Annotated[str | None, typer.Option(help="A note for people.")]
Headers = Annotated[
    list[str] | None, typer.Option("--header", help='"Name: value", sent every time. Repeat it.')
]
MaxInFlight = Annotated[int | None, number_option("Attempts open at once.")]
RateLimit = Annotated[str | None, typer.Option(metavar="N", help="Attempts per second.")]
Ordered = Annotated[
    bool | None, typer.Option("--ordered/--unordered", help="One at a time per ordering key.")
]
Schedule = Annotated[str | None, typer.Option(metavar="WAITS", help="Such as 1m,5m,1h.")]
Wire = Annotated[str | None, typer.Option(metavar="JSON", help="An earlier sender's format.")]
Secret = Annotated[str | None, typer.Option(help="Instead of a generated one.")]


def webhooks_of(session: Session, account: str | None) -> Iterator[Webhook]:
    """Of one account, or of all that the key reaches."""
    client = session.client
    account = client.about().account if account is None else account
    for one in (found.id for found in client.list_accounts()) if account is None else [account]:
        yield from client.list_webhooks(one)


@command(app, "list")
def list_webhooks(session: Session, account: AccountFilter = None, limit: Limit = 0) -> None:
    """List the webhooks."""
    columns = ["id", "account", "status", "url", "events"]
    session.show_all(webhooks_of(session, account), columns, limit)


@command(app)
def show(session: Session, webhook: WebhookId) -> None:
    """Show a webhook."""
    session.show(session.client.get_webhook(webhook))


@command(app)
def create(
    session: Session,
    account: Account,
    url: Annotated[str, typer.Argument(help="Where to send.")],
    events: Events = None,
    description: Description = None,
    headers: Headers = None,
    secret: Secret = None,
    paused: Annotated[bool, typer.Option("--paused", help="Send nothing yet.")] = False,
    max_in_flight: MaxInFlight = None,
    rate_limit: RateLimit = None,
    ordered: Ordered = None,
    retry_schedule: Schedule = None,
    wire: Wire = None,
) -> None:
    """Add a webhook, and show it with its secret."""
    fields = _fields(events, description, headers, wire)
    fields |= _flow(max_in_flight, rate_limit, ordered, retry_schedule)
    created = session.client.create_webhook(
        account, url, secret=secret, status="paused" if paused else None, **fields
    )
    session.show(created)


@command(app)
def edit(
    session: Session,
    webhook: WebhookId,
    url: Annotated[str | None, typer.Option(help="Where to send.")] = None,
    events: Events = None,
    description: Description = None,
    headers: Headers = None,
    max_in_flight: MaxInFlight = None,
    rate_limit: RateLimit = None,
    ordered: Ordered = None,
    retry_schedule: Schedule = None,
    wire: Wire = None,
) -> None:
    """Change a webhook. Events and headers are replaced as a whole, and "" clears a field."""
    changes = _fields(events, description, headers, wire)
    changes |= _flow(max_in_flight, rate_limit, ordered, retry_schedule)
    if url is not None:
        changes["url"] = url
    session.show(session.client.edit_webhook(webhook, **changes))


@command(app)
def delete(session: Session, webhook: WebhookId, yes: Yes = False) -> None:
    """Delete a webhook. Its pending deliveries fail."""
    found = session.client.get_webhook(webhook)
    confirm(f"Delete the webhook of {found.account} at {found.url}?", yes)
    session.for_each([webhook], session.client.delete_webhook, "deleted")


@command(app)
def pause(session: Session, webhook: WebhookId) -> None:
    """Stop sending. Pending deliveries fail, and new events get none."""
    session.report(session.client.pause_webhook(webhook), f"Paused {webhook}.")


@command(app)
def resume(session: Session, webhook: WebhookId) -> None:
    """Send new events again."""
    session.report(
        session.client.resume_webhook(webhook),
        f"Resumed {webhook}. To send what it missed: hookwell recover {webhook} --missed",
    )


@command(app)
def history(session: Session, webhook: WebhookId, limit: Limit = 50) -> None:
    """List who changed what."""
    session.show_all(session.client.list_history(webhook), ["at", "actor", "change"], limit)


@command(app, "secret")
def show_secret(session: Session, webhook: WebhookId) -> None:
    """Print the signing secret."""
    secret = session.client.get_secret(webhook)
    session.report({"secret": secret}, secret)


@command(app)
def rotate_secret(
    session: Session,
    webhook: WebhookId,
    grace: Annotated[
        str | None, typer.Option(help="How long the old one signs too; 24h unless given.")
    ] = None,
    secret: Secret = None,
) -> None:
    """Sign with a new secret, and print it."""
    new = session.client.rotate_secret(webhook, grace=grace, secret=secret)
    session.report({"secret": new}, new)


@command(app)
def ping(session: Session, webhook: WebhookId) -> None:
    """Send a test event now, and show the answer."""
    answer = session.client.ping_webhook(webhook)
    session.show(answer)
    if not answer.success:
        raise typer.Exit(Exit.FAILED)


@command(app)
def test(session: Session, webhook: WebhookId) -> None:
    """Queue a test event as an ordinary delivery."""
    delivery = session.client.test_webhook(webhook)
    session.report(delivery, f"Queued. See how it went: hookwell deliveries show {delivery.id}")


def _fields(
    events: list[str] | None, description: str | None, headers: list[str] | None, wire: str | None
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if events:
        fields["events"] = [one.strip() for listed in events for one in listed.split(",")]
    if description is not None:
        fields["description"] = description or None
    if headers:
        pairs = [header.partition(":") for header in headers if header]
        fields["headers"] = {name.strip(): value for name, colon, value in pairs if colon}
        if len(fields["headers"]) != len(pairs):
            raise typer.BadParameter('Write each once, as "Name: value".', param_hint="--header")
    if wire is not None:
        fields["wire"] = _json_option(wire, "--wire", "a JSON object")
    return fields


def _flow(
    max_in_flight: int | None, rate_limit: str | None, ordered: bool | None, schedule: str | None
) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if max_in_flight is not None:
        fields["max_in_flight"] = max_in_flight
    if rate_limit is not None:
        fields["rate_limit"] = _json_option(rate_limit, "--rate-limit", "a number")
    if ordered is not None:
        fields["ordered"] = ordered
    if schedule is not None:
        fields["retry_schedule"] = schedule.split(",") if schedule else None
    return fields


def _json_option(text: str, option: str, demand: str) -> object:
    try:
        return msgspec.json.decode(text or "null")
    except (msgspec.DecodeError, RecursionError):
        raise typer.BadParameter(f"Give {demand}.", param_hint=option) from None
