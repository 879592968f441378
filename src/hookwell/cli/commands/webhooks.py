from collections.abc import Iterator
from typing import Annotated, Any, Literal

import typer

from hookwell.cli.option_flags import with_option_flags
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
from hookwell.client.models import Webhook

app = typer.Typer(help="Where events are sent.", no_args_is_help=True)

Secret = Annotated[str | None, typer.Option(help="Instead of a generated one.")]


def webhooks_of(session: Session, account: str | None) -> Iterator[Webhook]:
    """Of one account, or of all that the key reaches."""
    client = session.client
    account = client.about().account if account is None else account
    return iter(client.find_webhooks() if account is None else client.list_webhooks(account))


@command(app, "list")
def list_webhooks(
    session: Session,
    account: AccountFilter = None,
    state: Annotated[
        Literal["failing", "paused", "held"] | None, typer.Option(help="Only those in this state.")
    ] = None,
    limit: Limit = 0,
) -> None:
    """List the webhooks of one account, or of all."""
    found = (
        session.client.find_webhooks(state=state, account=account)
        if state
        else webhooks_of(session, account)
    )
    session.show_all(found, ["id", "account", "status", "url", "events", "last_error"], limit)


@command(app)
def show(session: Session, webhook: WebhookId) -> None:
    """Show a webhook."""
    session.show(session.client.get_webhook(webhook))


@command(app)
@with_option_flags
def create(
    session: Session,
    account: Account,
    url: Annotated[str, typer.Argument(help="Where to send.")],
    secret: Secret = None,
    paused: Annotated[bool, typer.Option("--paused", help="Send nothing yet.")] = False,
    **options: Any,
) -> None:
    """Add a webhook, and show it with its secret."""
    created = session.client.create_webhook(
        account, url, secret=secret, status="paused" if paused else None, **options
    )
    session.show(created)


@command(app)
@with_option_flags
def edit(session: Session, webhook: WebhookId, **options: Any) -> None:
    """Change a webhook. Events and headers are replaced as a whole, and "" clears a field."""
    session.show(session.client.edit_webhook(webhook, **options))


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
