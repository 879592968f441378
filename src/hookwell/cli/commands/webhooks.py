"""The commands under `hookwell webhooks`. `webhook_import.py` defines `import` and `export`."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import typer

from hookwell.cli import output
from hookwell.cli.arguments import Account, AccountFilter, Limit, WebhookId, Yes
from hookwell.cli.formats import files
from hookwell.cli.output import MultilineText
from hookwell.cli.session import CommandSession, ExitCode, command, confirm
from hookwell.cli.webhook_flags import merge_partial_objects, with_file_values, with_option_flags
from hookwell.client.errors import HookwellError
from hookwell.client.models import Webhook
from hookwell.domain.redaction import HIDDEN

app = typer.Typer(
    help="Manage webhooks, which send an account's events to a URL.", no_args_is_help=True
)

Secret = Annotated[
    str | None, typer.Option(help="The signing secret. By default, one is generated.")
]
Sample = Annotated[
    str | None, typer.Option("--event", metavar="TYPE", help="Use the example of this event type.")
]


def list_visible_webhooks(session: CommandSession, account: str | None) -> Iterator[Webhook]:
    """Returns the webhooks of one account, or of every account that the key can access."""
    client = session.client
    account = client.about().account if account is None else account
    return iter(client.find_webhooks() if account is None else client.list_webhooks(account))


@command(app, "list")
def list_webhooks(
    session: CommandSession,
    account: AccountFilter = None,
    state: Annotated[
        Literal["failing", "lagging", "paused", "held"] | None,
        typer.Option(help="Limit to webhooks in this state."),
    ] = None,
    limit: Limit = 0,
) -> None:
    """List the webhooks of one account, or of all accounts."""
    found = (
        session.client.find_webhooks(state=state, account=account)
        if state
        else list_visible_webhooks(session, account)
    )
    trouble = ["lagging_since", "lag_reason"] if state == "lagging" else ["last_error"]
    session.show_list(found, ["id", "account", "status", "url", "events", *trouble], limit)


@command(app)
def show(session: CommandSession, webhook: WebhookId) -> None:
    """Show a webhook."""
    _show_webhook(session, session.client.get_webhook(webhook))


@command(app)
@with_option_flags()
def create(
    session: CommandSession,
    account: Account,
    url: Annotated[str, typer.Argument(help="The endpoint's URL.")],
    secret: Secret = None,
    paused: Annotated[bool, typer.Option("--paused", help="Create the webhook paused.")] = False,
    **options: Any,
) -> None:
    """Create a webhook, and show it with its signing secret."""
    options = merge_partial_objects(options, lambda _: None)
    created = session.client.create_webhook(
        account, url, secret=secret, status="paused" if paused else None, **options
    )
    _show_webhook(session, created)
    _warn_of_unknown_fields(session, created.id, options)


@command(app)
@with_option_flags()
def edit(session: CommandSession, webhook: WebhookId, **options: Any) -> None:
    """Change a webhook. --event and --header replace the whole list, and "" clears a field."""
    client = session.client
    options = merge_partial_objects(
        options, lambda name: getattr(client.get_webhook(webhook), name)
    )
    before = client.get_webhook(webhook).header_names if options.get("headers") else []
    edited = client.edit_webhook(webhook, **options)
    _show_webhook(session, edited)
    for name in before:
        if name.lower() not in map(str.lower, edited.header_names):
            output.warn(f"Removed the header {name}, because --header replaces all of them.")
    _warn_of_unknown_fields(session, edited.id, options)


def _warn_of_unknown_fields(
    session: CommandSession, webhook_id: str, saved: dict[str, Any]
) -> None:
    if saved.get("filter") or saved.get("template"):
        # The change has been saved, so a failed preview must not fail the command.
        with suppress(HookwellError):
            for warning in session.client.preview_webhook(webhook_id).warnings:
                output.warn(warning)


@command(app)
def delete(session: CommandSession, webhook: WebhookId, yes: Yes = False) -> None:
    """Delete a webhook. Its pending deliveries fail."""
    found = session.client.get_webhook(webhook)
    confirm(f"Delete the webhook of {found.account} at {found.url}?", yes)
    session.for_each([webhook], session.client.delete_webhook, "deleted")


@command(app)
def pause(session: CommandSession, webhook: WebhookId) -> None:
    """Pause a webhook. Its pending deliveries fail, and new events are not sent to it."""
    session.report(session.client.pause_webhook(webhook), f"Paused {webhook}.")


@command(app)
def resume(session: CommandSession, webhook: WebhookId) -> None:
    """Resume a paused webhook, so that it receives new events."""
    session.report(
        session.client.resume_webhook(webhook),
        f"Resumed {webhook}. To send the events that it missed, run: hookwell recover {webhook}",
    )


@command(app)
def history(session: CommandSession, webhook: WebhookId, limit: Limit = 50) -> None:
    """List the changes to a webhook, and who made them."""
    session.show_list(session.client.list_history(webhook), ["at", "actor", "change"], limit)


@command(app, "secret")
def show_secret(session: CommandSession, webhook: WebhookId) -> None:
    """Print the signing secret."""
    secret = session.client.get_secret(webhook)
    session.report({"secret": secret}, secret)


@command(app)
@with_file_values("secret")
def rotate_secret(
    session: CommandSession,
    webhook: WebhookId,
    grace: Annotated[
        str | None,
        typer.Option(
            help="How long requests are also signed with the old secret. The default is 24h."
        ),
    ] = None,
    secret: Secret = None,
) -> None:
    """Replace the signing secret, and print the new one."""
    new = session.client.rotate_secret(webhook, grace=grace, secret=secret)
    session.report({"secret": new}, new)


@command(app)
@with_option_flags("filter", "template", "format")
def preview(
    session: CommandSession,
    webhook: WebhookId,
    event_id: Annotated[
        str | None, typer.Option(help="Use the published event with this id.")
    ] = None,
    event: Sample = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A JSON file to use instead of the type's example."),
    ] = None,
    tag: Annotated[
        list[str] | None,
        typer.Option(help="With --event, a tag to give the event. Can be repeated."),
    ] = None,
    **options: Any,
) -> None:
    """Print the body that a webhook would send. Options are tried without being saved."""
    if (event_id is not None and event is not None) or ((data or tag) and event is None):
        raise typer.BadParameter(
            "Give either --event-id, or --event with optional --data and --tag."
        )
    if data:
        options["data"] = files.read_json(data)
    if tag:
        options["tags"] = tag
    found = session.client.preview_webhook(webhook, event_id=event_id, event=event, **options)
    if session.json:
        output.print_json(found)
    else:
        if found.body == HIDDEN:
            output.say(HIDDEN)
        elif found.body is not None:
            output.print_json(msgspec.Raw(found.body))
        if not found.matches:
            output.warn("The event does not match the filter, so it would not be sent.")
        for warning in found.warnings:
            output.warn(warning)
        if found.error:
            output.warn(f"hookwell: {found.error}")
    if found.error:
        raise typer.Exit(ExitCode.FAILED)


@command(app)
def ping(session: CommandSession, webhook: WebhookId, event: Sample = None) -> None:
    """Send a test event immediately, and show the endpoint's response."""
    result = session.client.ping_webhook(webhook, event=event)
    session.show(result)
    if not result.success:
        raise typer.Exit(ExitCode.FAILED)


@command(app, "test")
def queue_test(session: CommandSession, webhook: WebhookId, event: Sample = None) -> None:
    """Queue a test event as a normal delivery, with retries."""
    delivery = session.client.test_webhook(webhook, event=event)
    session.report(
        delivery, f"Queued. To see the result, run: hookwell deliveries show {delivery.id}"
    )


def _show_webhook(session: CommandSession, webhook: Webhook) -> None:
    """Prints a webhook. Without `--json`, its filter, template and certificates are formatted."""
    if not session.json:
        webhook = msgspec.structs.replace(
            webhook,
            filter=webhook.filter and MultilineText(webhook.filter),
            template=webhook.template and MultilineText(webhook.template),
            tls=_summarize_tls(webhook.tls),
        )
    session.show(webhook)


def _summarize_tls(tls: Any) -> Any:
    """Returns a short description of each certificate, to show instead of its PEM text."""
    if not tls:
        return None
    from hookwell.domain.http.certificates import summarize

    return summarize(tls)
