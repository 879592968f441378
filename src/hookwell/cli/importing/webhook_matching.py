"""Matches the rows of an import with existing webhooks, so that an import can be repeated."""

import json
import uuid
from collections.abc import Iterable, Mapping, Sequence

from hookwell.cli.formats.webhook_rows import WebhookRow, differences
from hookwell.client.models import Webhook

_NAMESPACE = uuid.UUID("4f0c1f0e-7b0b-4c52-9a43-6d1d3c1b8e57")


def match(rows: Sequence[WebhookRow], existing: Iterable[Webhook]) -> None:
    """Sets `id` and `exists` on each row of one account, and `problem` on a row that conflicts."""
    others = {webhook.id: webhook for webhook in existing}
    _assign_ids(rows, others)
    for row in rows:
        row.exists = row.id in others
    for row in rows:
        others.pop(row.id, None)

    # A row without an id may describe a webhook that was not created by an import.
    without_id = [row for row in rows if not row.exists and "id" not in row.fields]
    matched: dict[str, str] = {}
    for row in without_id:
        # Several webhooks may differ only in an option such as the filter. Prefer the closest.
        same = [one for one in others.values() if _looks_the_same(row, one)]
        same.sort(key=lambda one: len(_visible_differences(row, one)))
        if found := matched.get(row.id) or next((one.id for one in same), None):
            matched[row.id] = found
            others.pop(found, None)
            row.id, row.exists = found, True
    at_url = {webhook.url: webhook for webhook in others.values()}
    for row in without_id:
        if not row.exists and (other := at_url.get(row.fields["url"].strip())):
            named = _visible_differences(row, other) or ["events"]
            row.problem = (
                f"The account has a webhook at this URL with different settings "
                f"({', '.join(named)}), {other.id}. "
                "To add a second webhook, give the row a new UUID as its id."
            )


def _assign_ids(rows: Sequence[WebhookRow], existing: Mapping[str, Webhook]) -> None:
    """Derives each missing id from the row's content, so that every run uses the same id."""
    alike: dict[str, dict[str, list[WebhookRow]]] = {}
    for row in rows:
        if "id" in row.fields:
            row.id = row.fields["id"].lower()
            continue
        key = json.dumps([row.account, row.fields["url"], row.events])
        alike.setdefault(key, {}).setdefault(json.dumps(row.fields, sort_keys=True), []).append(row)
    for key, versions in alike.items():
        free = [str(uuid.uuid5(_NAMESPACE, f"{key}{number}")) for number in range(len(versions))]
        # Rows with the same account, URL and events are numbered. The file may have been reordered
        # since the last run, so each row first looks for the webhook that has its settings.
        chosen = {}
        for version, (row, *_) in versions.items():
            own = (
                one
                for one in free
                if one in existing and not _visible_differences(row, existing[one])
            )
            if found := next(own, None):
                chosen[version] = found
                free.remove(found)
        for version, same in versions.items():
            derived_id = chosen.get(version) or free.pop(0)
            for row in same:
                row.id = derived_id


def _visible_differences(row: WebhookRow, webhook: Webhook) -> list[str]:
    """Returns the differences that can be seen without fetching the webhook's secret."""
    return differences(row, webhook, {"secret": row.fields.get("secret")})


def _looks_the_same(row: WebhookRow, webhook: Webhook) -> bool:
    return (
        row.fields["url"].strip() == webhook.url
        and row.events == sorted(webhook.events)
        and row.fields.get("description", webhook.description) == webhook.description
    )
