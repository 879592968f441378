"""Imports accounts. An account that already has a name or email addresses is never changed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hookwell.cli.formats.export_file import AccountLine
from hookwell.cli.importing.report import ITEM_ERRORS, ImportReport
from hookwell.cli.session import error_text
from hookwell.client.models import Account

if TYPE_CHECKING:
    from hookwell.client.clients import Client


def import_accounts(
    client: "Client", lines: Sequence[tuple[int, AccountLine]], report: ImportReport, dry_run: bool
) -> Iterator[None]:
    stored = {one.id: one for one in client.list_accounts()}
    for line, wanted in lines:
        entry, account = {"line": line, "id": str(wanted.id)}, stored.get(str(wanted.id))
        fields = _differences(wanted, account) if account else None
        if fields == []:
            report.existing.append(entry)
        # Publishing or creating a token also creates an account, with no details. The import may
        # fill those in.
        elif account and fields and (account.name or account.emails):
            report.reject(
                entry,
                f"The account {account.id} exists, and differs in: {', '.join(fields)}. "
                "An import does not overwrite existing values. Use `accounts set`.",
            )
        else:
            try:
                saved = client.put_account(
                    wanted.id, name=wanted.name, emails=wanted.emails, dry_run=dry_run
                )
            except ITEM_ERRORS as error:
                report.reject(entry, error_text(error))
            else:
                stored[saved.id] = saved
                report.created.append(entry)
        yield


def _differences(wanted: AccountLine, account: Account) -> list[str]:
    return [name for name in ("name", "emails") if getattr(wanted, name) != getattr(account, name)]
