"""The webhooks that this worker has sent to lately, kept ready for the next time."""

from collections.abc import Iterable
from typing import NamedTuple

import structlog

from hookwell.domain.records import Webhook
from hookwell.runtime.context import Context

_MAX_KEPT = 4096

log = structlog.get_logger()


class Target(NamedTuple):
    webhook: Webhook


class Targets:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._kept: dict[int, Target] = {}

    def at(self, webhook_pk: int, revision: int) -> Target | None:
        return self._kept[webhook_pk] if self.revision(webhook_pk) == revision else None

    def revision(self, webhook_pk: int) -> int | None:
        target = self._kept.get(webhook_pk)
        return None if target is None else target.webhook.revision

    def renew(self, webhook: Webhook) -> Target | None:
        """None if it cannot be sent to."""
        self._kept.pop(webhook.pk, None)
        if webhook.status != "active":
            return None
        try:
            self._context.vault.open(webhook.credentials)
            target = Target(webhook)
        except Exception:
            # Its deliveries wait, and no other webhook's do.
            log.exception("cannot read a webhook", webhook=webhook.id)
            return None
        self._kept[webhook.pk] = target
        return target

    def forget(self, webhook_pks: Iterable[int]) -> None:
        for webhook_pk in webhook_pks:
            self._kept.pop(webhook_pk, None)

    def trim(self) -> None:
        """Only between turns: a turn counts on those that were here when it began."""
        if len(self._kept) > _MAX_KEPT:
            self._kept = dict(list(self._kept.items())[_MAX_KEPT // 2 :])
