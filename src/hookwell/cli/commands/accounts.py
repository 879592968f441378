"""The commands under `hookwell accounts`, `hookwell tokens` and `hookwell portal`."""

from typing import Annotated

import typer

from hookwell.cli import output
from hookwell.cli.arguments import Account, Limit, Yes
from hookwell.cli.session import CommandSession, command, confirm
from hookwell.client.models import AccountFields, Scope

app = typer.Typer(
    help="Manage accounts. An account is one of your customers.", no_args_is_help=True
)
tokens = typer.Typer(help="Manage API tokens, which can have limited access.", no_args_is_help=True)
portal = typer.Typer(help="Manage your customers' access to the portal.", no_args_is_help=True)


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
    name: Annotated[
        str | None, typer.Option(help='The display name. An empty value ("") removes it.')
    ] = None,
    email: Annotated[
        list[str] | None,
        typer.Option(
            help='An address to notify when a webhook is paused. Can be repeated. "" removes all.'
        ),
    ] = None,
) -> None:
    """Create an account, or change its name or email addresses."""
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
    confirm(f"Permanently erase the account {account} and all its data?", yes)
    session.for_each([account], session.client.delete_account, "deleted")


@command(tokens, "list")
def list_tokens(session: CommandSession, limit: Limit = 0) -> None:
    """List the tokens."""
    columns = ["id", "scope", "account", "name", "created_at", "expires_at", "last_used_at"]
    session.show_list(session.client.list_tokens(), columns, limit)


@command(tokens)
def create(
    session: CommandSession,
    scope: Annotated[Scope, typer.Argument(help="What the token is allowed to do.")],
    account: Annotated[
        str | None,
        typer.Option(
            "--account",
            "-a",
            help=(
                "The token's account. Required for the account scope, and optional for the "
                "publish scope."
            ),
        ),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="A name for the person or program that uses it.")
    ] = None,
    expires_in: Annotated[
        str | None,
        typer.Option(
            metavar="DURATION",
            help="The token's lifetime, such as 12h or 90d. By default it never expires.",
        ),
    ] = None,
) -> None:
    """Create a token and print it."""
    created = session.client.create_token(scope, account=account, name=name, expires_in=expires_in)
    session.report(created, created.token)
    expiry = (
        f" It expires at {output.format_value(created.expires_at)}." if created.expires_at else ""
    )
    output.warn(
        f"Save this token now, because it will not be shown again. Its id is {created.id}.{expiry}"
    )


@command(tokens, "delete")
def delete_tokens(
    session: CommandSession, ids: Annotated[list[str], typer.Argument(help="The tokens' ids.")]
) -> None:
    """Revoke tokens."""
    session.for_each(ids, session.client.delete_token, "deleted")


@command(portal)
def link(
    session: CommandSession,
    account: Account,
    read_only: Annotated[bool, typer.Option("--read-only", help="Do not allow changes.")] = False,
    actor: Annotated[
        str | None, typer.Option(help="The name of the user, for the history and the audit log.")
    ] = None,
    webhook: Annotated[str | None, typer.Option(help="Open the page of this webhook.")] = None,
) -> None:
    """Print a link that signs in to an account's portal. The link expires in 15 minutes."""
    made = session.client.create_portal_link(
        account, read_only=read_only, actor=actor, webhook=webhook
    )
    session.report(made, made.url)


@command(portal)
def sign_out(session: CommandSession, account: Account) -> None:
    """Revoke all of an account's portal links, and sign out its users."""
    session.client.end_portal_sessions(account)
    session.report(
        {"signed_out": account}, f"Revoked all portal links of {account}, and signed out its users."
    )
