"""`hookwell accounts`, `tokens` and `portal`."""

from typing import Annotated

import typer

from hookwell.cli import output
from hookwell.cli.arguments import Account, Limit, Yes
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.client.models import AccountFields, Scope

app = typer.Typer(help="Your customers.", no_args_is_help=True)
tokens = typer.Typer(help="Keys with less power than the admin key.", no_args_is_help=True)
portal = typer.Typer(help="Let a customer into the portal.", no_args_is_help=True)


@command(app, "list")
def list_accounts(session: CommandSession, limit: Limit = 0) -> None:
    """List the accounts."""
    session.show_list(session.client.list_accounts(), ["id", "name", "emails", "created_at"], limit)


@command(app)
def show(session: CommandSession, account: Account) -> None:
    """Show an account."""
    session.show(session.client.get_account(account))


@command(app, "set")
def set_account(
    session: CommandSession,
    account: Account,
    name: Annotated[str | None, typer.Option(help='"" removes it.')] = None,
    email: Annotated[
        list[str] | None, typer.Option(help='Who hears of pauses. Repeat it; "" for nobody.')
    ] = None,
) -> None:
    """Create an account, or change its name or addresses."""
    fields: AccountFields = {}
    if name is not None:
        fields["name"] = name or None
    if email:
        fields["emails"] = list(filter(None, email))
    session.show(session.client.put_account(account, **fields))


@command(app)
def delete(session: CommandSession, account: Account, yes: Yes = False) -> None:
    """Erase an account with its webhooks, events, deliveries and tokens."""
    session.client.get_account(account)
    confirm(f"Erase the account {account} and all its data, for good?", yes)
    session.for_each([account], session.client.delete_account, "deleted")


@command(tokens, "list")
def list_tokens(session: CommandSession, limit: Limit = 0) -> None:
    """List the tokens."""
    columns = ["id", "scope", "account", "name", "created_at", "expires_at", "last_used_at"]
    session.show_list(session.client.list_tokens(), columns, limit)


@command(tokens)
def create(
    session: CommandSession,
    scope: Annotated[Scope, typer.Argument()],
    account: Annotated[
        str | None,
        typer.Option("--account", "-a", help="For the scope account, or to limit publish."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Who or what will use it.")] = None,
    expires_in: Annotated[
        str | None, typer.Option(metavar="DURATION", help="Such as 12h or 90d. By default never.")
    ] = None,
) -> None:
    """Create a token and print it."""
    created = session.client.create_token(scope, account=account, name=name, expires_in=expires_in)
    session.report(created, created.token)
    expiry = (
        f" It expires at {output.format_value(created.expires_at)}." if created.expires_at else ""
    )
    output.warn(f"This token is not shown again. Its id is {created.id}.{expiry}")


@command(tokens, "delete")
def delete_tokens(session: CommandSession, ids: Annotated[list[str], typer.Argument()]) -> None:
    """Revoke tokens, by their ids."""
    session.for_each(ids, session.client.delete_token, "deleted")


@command(portal)
def link(
    session: CommandSession,
    account: Account,
    read_only: Annotated[bool, typer.Option("--read-only", help="Allow no changes.")] = False,
    actor: Annotated[str | None, typer.Option(help="Who will use it, for the history.")] = None,
    webhook: Annotated[str | None, typer.Option(help="The webhook whose page to open.")] = None,
) -> None:
    """Print a link that signs in to an account's portal. It is good for 15 minutes."""
    made = session.client.create_portal_link(
        account, read_only=read_only, actor=actor, webhook=webhook
    )
    session.report(made, made.url)


@command(portal)
def sign_out(session: CommandSession, account: Account) -> None:
    """End all of an account's links and sign-ins."""
    session.client.end_portal_sessions(account)
    session.report({"signed_out": account}, f"Ended all links and sign-ins of {account}.")
