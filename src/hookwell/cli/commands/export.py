"""The `hookwell export` and `hookwell import` commands, which copy a server's configuration."""

from itertools import chain
from typing import Annotated

import typer

from hookwell.cli import output
from hookwell.cli.commands.webhook_import import WithSecrets, exported_webhooks
from hookwell.cli.formats import export_file, files
from hookwell.cli.formats.json_items import LineError
from hookwell.cli.importing.accounts import import_accounts
from hookwell.cli.importing.event_types import EventTypeImport
from hookwell.cli.importing.report import DryRun, ImportReport, run
from hookwell.cli.importing.webhooks import WebhookImport
from hookwell.cli.session import CommandSession, ExitCode, command
from hookwell.client.errors import AccessError
from hookwell.client.models import About
from hookwell.domain.http.headers import brand_token
from hookwell.domain.numbers import counted

commands = typer.Typer()


@command(commands)
def export(
    session: CommandSession,
    file: files.OutputFile = files.STDIO,
    secrets: WithSecrets = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only count. Do not read secrets or write the file.")
    ] = False,
) -> None:
    """Export all accounts, event types and webhooks to a file that `import` can restore."""
    client, about = session.client, _require_admin(session)
    with files.open_writer(None if dry_run else file, private=True) as write:
        # Read the webhooks before the accounts, so that the file contains the account of every
        # webhook even if some are created during the export.
        webhooks = exported_webhooks(session, None, secrets and not dry_run)
        with output.progress_bar() as progress:
            accounts = list(progress.track(client.list_accounts(), description="Accounts"))
            types = list(progress.track(client.list_event_types(), description="Event types"))
        holds = len(list(client.list_holds()))
        for line in export_file.lines(about.brand, secrets, accounts[::-1], types[::-1], webhooks):
            write(line)

    counts = {"accounts": len(accounts), "event_types": len(types), "webhooks": len(webhooks)}
    if session.json and (dry_run or file != files.STDIO):
        output.print_json(counts)
    output.warn(
        f"{'Would export' if dry_run else 'Exported'} {counted(len(accounts), 'account')}, "
        f"{counted(len(types), 'event type')} and {counted(len(webhooks), 'webhook')}."
    )
    if webhooks and not secrets:
        output.warn("Secrets are not included. To move webhooks to another server, use --secrets.")
    if holds:
        output.warn(
            f"Holds are not exported. This server has {holds:,}. To see them, run: hookwell holds "
            "list"
        )


@command(commands, "import")
def import_setup(
    session: CommandSession,
    file: files.InputFile,
    dry_run: DryRun = False,
    new_secrets: Annotated[
        bool,
        typer.Option(
            "--new-secrets",
            help="If a webhook has no secret in the file, create it paused, with a new secret.",
        ),
    ] = False,
) -> None:
    """Restore a file from `export`. Existing items are not changed, so it is safe to run again."""
    try:
        with files.open_text(file) as stream:
            setup = export_file.read(stream)
    except LineError as error:
        raise error.in_file(file) from None
    client, about = session.client, _require_admin(session)
    accounts, types = ImportReport(), EventTypeImport(client, dry_run, replace=False)
    webhooks = WebhookImport(client, about, dry_run, restore=True, new_secrets=new_secrets)
    steps = chain(
        import_accounts(client, setup.accounts, accounts, dry_run),
        types.steps(setup.event_types),
        webhooks.steps(setup.webhooks),
    )
    reports = {"account": accounts, "event type": types.report, "webhook": webhooks.report}
    try:
        run(steps, len(setup.accounts) + len(setup.event_types) + len(setup.webhooks))
    finally:
        for report in reports.values():
            report.close()
        if session.json:
            output.print_json({f"{noun.replace(' ', '_')}s": reports[noun] for noun in reports})
        else:
            for noun, report in reports.items():
                output.say(report.summary(noun, dry_run))
        webhooks.report.print_notes()
        if webhooks.report.new_secrets or webhooks.report.new_key_pairs:
            output.warn(
                "Those webhooks are paused. When a receiver has its new key, run: hookwell "
                "webhooks resume ID"
            )
        _warn_of_another_brand(setup.heading.brand, about.brand)
    if any(report.refused for report in reports.values()):
        raise typer.Exit(ExitCode.FAILED)


def _require_admin(session: CommandSession) -> About:
    """Fails unless the key is an admin's. Any other key would see only part of the data."""
    about = session.client.about()
    if about.scope != "admin":
        raise AccessError(
            "This command needs the admin key or an admin token, but the key's scope is "
            f"{about.scope}."
        )
    return about


def _warn_of_another_brand(exported: str, own: str) -> None:
    if brand_token(exported) != brand_token(own):
        output.warn(
            f"Receivers expect X-{brand_token(exported)}-Signature, but this server sends "
            f"X-{brand_token(own)}-Signature. Set BRAND to {exported} before you publish."
        )
