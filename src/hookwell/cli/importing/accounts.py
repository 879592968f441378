"""Imports accounts. An account that already has a name or email addresses is never changed."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from hookwell.cli.formats.export_file import AccountLine
from hookwell.cli.importing.report import BATCH_SIZE, ITEM_ERRORS, ImportReport
from hookwell.cli.session import error_text
from hookwell.client.errors import ApiError
from hookwell.client.models import Account, NewAccount

if TYPE_CHECKING:
    from hookwell.client.clients import Client

_Line = tuple[int, AccountLine]  # with its number


def import_accounts(
    client: "Client", lines: Sequence[_Line], report: ImportReport, dry_run: bool
) -> Iterator[None]:
    stored = {one.id: one for one in client.list_accounts()}
    queued: dict[str, _Line] = {}

    def save_queued() -> Iterator[None]:
        batch = list(queued.values())
        queued.clear()
        for (line, wanted), saved in zip(batch, _save(client, batch, dry_run), strict=True):
            entry = {"line": line, "id": str(wanted.id)}
            if isinstance(saved, ApiError):
                report.reject(entry, error_text(saved))
            else:
                stored[saved.id] = saved
                report.created.append(entry)
            yield

    for line, wanted in lines:
        # What happens to a repeated account depends on the result for its earlier line.
        if str(wanted.id) in queued or len(queued) == BATCH_SIZE:
            yield from save_queued()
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
            queued[str(wanted.id)] = (line, wanted)
            continue
        yield
    yield from save_queued()


def _save(client: "Client", batch: Sequence[_Line], dry_run: bool) -> Iterator[Account | ApiError]:
    """Saves the accounts in one request. If that is rejected, saves them one at a time."""
    wanted = [NewAccount(id=one.id, name=one.name, emails=one.emails) for _, one in batch]
    try:
        yield from client.put_accounts(wanted, dry_run=dry_run) if wanted else ()
        return
    except ApiError as error:
        if not isinstance(error, ITEM_ERRORS) and error.status != 405:  # an older server
            raise
    for _, one in batch:
        try:
            yield client.put_account(one.id, name=one.name, emails=one.emails, dry_run=dry_run)
        except ITEM_ERRORS as error:
            yield error


def _differences(wanted: AccountLine, account: Account) -> list[str]:
    return [name for name in ("name", "emails") if getattr(wanted, name) != getattr(account, name)]
