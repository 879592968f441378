"""Imports webhooks, for `hookwell import` and `hookwell webhooks import`.

An existing webhook is never changed. A row that differs from its webhook is rejected.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hookwell.cli import output
from hookwell.cli.formats.webhook_rows import (
    WebhookRow,
    differences,
    exported,
    has_key_pair,
    secret_members,
)
from hookwell.cli.importing.report import BATCH_SIZE, ITEM_ERRORS, ImportReport
from hookwell.cli.importing.webhook_batches import WebhookCreator
from hookwell.cli.importing.webhook_matching import match
from hookwell.cli.session import error_text
from hookwell.client.errors import ApiError, ConflictError
from hookwell.client.models import About, Webhook
from hookwell.domain.numbers import counted

if TYPE_CHECKING:
    from hookwell.client.clients import Client

Secrets = Mapping[str, Any]  # The keys are the names of a row's fields.
ByAccount = defaultdict[str, list[Webhook]]

# A request for one account's webhooks takes about as long as listing this many more.
_WEBHOOKS_PER_REQUEST = 10


@dataclass
class WebhookReport(ImportReport):
    new_secrets: int = 0
    new_key_pairs: int = 0
    unchecked_headers: int = 0
    unchecked_credentials: int = 0

    def print_notes(self) -> None:
        if self.new_secrets:
            output.warn(
                f"{counted(self.new_secrets, 'row')} had no secret. "
                "Each of those webhooks gets a new secret, which its receiver needs. To see it, "
                "run: hookwell webhooks secret ID"
            )
        if self.unchecked_headers:
            output.warn(
                "Only an admin can read the values of custom headers, so they were not compared "
                f"({counted(self.unchecked_headers, 'row')}). Use `webhooks edit` to change them."
            )
        if self.unchecked_credentials:
            output.warn(
                "Only an admin can read passwords, client secrets and keys, so they were not "
                f"compared ({counted(self.unchecked_credentials, 'row')}). "
                "Use `webhooks edit` to change them."
            )
        if self.new_key_pairs:
            output.warn(
                f"{counted(self.new_key_pairs, 'row')} asked for ed25519 without a signing_key. "
                "Each of those webhooks gets a new public key, which its receiver needs. "
                "To see it, run: hookwell webhooks show ID"
            )


@dataclass
class WebhookImport:
    client: "Client"
    about: About
    dry_run: bool
    # True if the rows come from another server, so the receivers already verify its signatures.
    restore: bool = False
    # Whether to restore a webhook without its keys anyway. It is then created paused.
    new_secrets: bool = False
    report: WebhookReport = field(default_factory=WebhookReport)
    # The secrets that have been fetched, by webhook id.
    _secrets: dict[str, Secrets] = field(default_factory=dict, repr=False)
    # The rows that wait to be created in the next batch, by id.
    _queued: dict[str, WebhookRow] = field(default_factory=dict, repr=False)
    # The ids of the webhooks that have been created, by account.
    _made: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set), repr=False)

    def steps(self, rows: Iterable[WebhookRow]) -> Iterator[None]:
        by_account: dict[str, list[WebhookRow]] = {}
        for row in rows:
            if row.problem:
                self._reject(row, row.problem)
                yield
            else:
                by_account.setdefault(row.account, []).append(row)
        listed = self._list_all(len(by_account))
        for account, own in by_account.items():
            yield from self._account_steps(account, own, listed)
        yield from self._create_queued()

    def _account_steps(
        self, account: str, rows: list[WebhookRow], listed: ByAccount | None
    ) -> Iterator[None]:
        try:
            found = self.client.list_webhooks(account) if listed is None else listed[account]
            existing = {one.id: one for one in found}
        except ITEM_ERRORS as error:
            for row in rows:
                self._reject(row, error_text(error))
                yield
            return
        match(rows, existing.values())
        made, limit = self._made[account], self.about.max_webhooks
        tried = 0
        for row in rows:
            # What happens to a repeated row, or to one near the limit, depends on the queued rows.
            is_near_limit = len(existing) + tried >= limit and not row.exists
            if row.id in self._queued or is_near_limit or len(self._queued) == BATCH_SIZE:
                yield from self._create_queued()
            if row.problem:
                self._reject(row, row.problem)
            elif row.exists and (reason := self._conflict_reason(row, existing[row.id])):
                self._reject(row, reason)
            elif row.exists or row.id in made:
                self.report.existing.append({"line": row.line, "id": row.id})
            # A dry run stores nothing, so the server cannot count the rows before this one.
            elif len(existing) + len(made) >= limit:
                self._reject(row, f"An account can have at most {limit:,} webhooks.")
            elif reason := self._missing_secret_reason(row):
                self._reject(row, reason)
            else:
                self._queued[row.id] = row
                tried += 1
                continue
            yield

    def _create_queued(self) -> Iterator[None]:
        rows, self._queued = list(self._queued.values()), {}
        errors = self._creator.create([self._request_for(row) for row in rows])
        for row, error in zip(rows, errors, strict=True):
            if error:
                self._reject(row, _rejection_reason(row, error))
            else:
                self._made[row.account].add(row.id)
                self.report.created.append({"line": row.line, "id": row.id})
                self.report.new_secrets += "secret" not in row.fields
                self.report.new_key_pairs += _needs_key_pair(row)
            yield

    @cached_property
    def _creator(self) -> WebhookCreator:
        return WebhookCreator(self.client, self.about, self.dry_run)

    def _reject(self, row: WebhookRow, reason: str) -> None:
        self.report.reject({"line": row.line}, reason)

    def _list_all(self, accounts: int) -> ByAccount | None:
        """Returns all the server's webhooks, or None if it is better to ask for each account's."""
        if self.about.scope != "admin" or not accounts:
            return None
        limit = None if self.restore else accounts * _WEBHOOKS_PER_REQUEST
        webhooks = list(self.client.find_webhooks(limit=limit))
        if len(webhooks) == limit:
            return None
        found: ByAccount = defaultdict(list)
        for webhook in webhooks:
            found[webhook.account].append(webhook)
        return found

    def _secrets_for(self, row: WebhookRow) -> Secrets:
        """Fetches the stored secrets to compare a row with.

        Every read of a secret is audited, so nothing is fetched for a row that has no secrets.
        """
        has_secret, has_more = (
            "secret" in row.fields,
            _has_header_values(row) or _has_credentials(row),
        )
        if self.about.scope == "admin" and (has_more or (has_secret and self.restore)):
            if row.id not in self._secrets:
                found = self.client.export_webhooks(account=None if self.restore else row.account)
                self._secrets |= {
                    one.webhook.id: exported(one.webhook, one.secrets) for one in found
                }
            return self._secrets.get(row.id, {})
        return {"secret": self.client.get_secret(row.id)} if has_secret else {}

    def _conflict_reason(self, row: WebhookRow, webhook: Webhook) -> str | None:
        """Returns the reason to reject a row whose webhook exists with different settings.

        Without this check, a corrected row would count as imported although nothing had changed.
        """
        fields = differences(row, webhook, self._secrets_for(row))
        if self._starts_paused(row) and "status" in fields:
            fields.remove("status")
        if fields:
            return (
                f"This webhook exists as {webhook.id}, and differs in: {', '.join(fields)}. "
                "An import does not change webhooks. Use `webhooks edit`, `rotate-secret`, "
                "`pause` or `resume`."
            )
        if self.about.scope != "admin":
            self.report.unchecked_headers += _has_header_values(row)
            self.report.unchecked_credentials += _has_credentials(row)
        return None

    def _starts_paused(self, row: WebhookRow) -> bool:
        return self.restore and ("secret" not in row.fields or _needs_key_pair(row))

    def _missing_secret_reason(self, row: WebhookRow) -> str | None:
        """Returns the reason to reject a row that lacks a secret which its receiver expects."""
        for name, value in row.fields.get("headers", {}).items():
            if value is None:
                return f"The header {name!r} has no value. Fill it in, or remove the header."
        if missing := [name for name, has in secret_members(row.fields).items() if not has]:
            return (
                f"The row lacks {' and '.join(missing)}. "
                "Fill it in, or ask an admin to export with --secrets."
            )
        if self._starts_paused(row) and not self.new_secrets:
            return (
                f"The row lacks its {'signing_key' if 'secret' in row.fields else 'secret'}, so "
                "its receiver would reject every request. Export with --secrets, or use "
                "--new-secrets to create it paused."
            )
        return None

    def _request_for(self, row: WebhookRow) -> dict[str, Any]:
        fields: dict[str, Any] = {**row.fields, "id": row.id, "restore": self.restore}
        # The reason is "manual", so that a recovery of many webhooks does not resume it.
        if self._starts_paused(row):
            fields |= {"status": "paused", "pause_reason": "manual"}
        return fields


def _rejection_reason(row: WebhookRow, error: ApiError) -> str:
    if isinstance(error, ConflictError) and error.field == "id" and "id" not in row.fields:
        return (
            "This webhook was imported before, and has been deleted since. "
            "To create it again, give the row a new UUID as its id."
        )
    return error_text(error)


def _needs_key_pair(row: WebhookRow) -> bool:
    return has_key_pair(row.fields) and "signing_key" not in row.fields


def _has_header_values(row: WebhookRow) -> bool:
    return any(row.fields.get("headers", {}).values())


def _has_credentials(row: WebhookRow) -> bool:
    return any(secret_members(row.fields).values())
