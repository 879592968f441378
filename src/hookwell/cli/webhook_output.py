"""Webhooks and their history as people read them. `--json` prints them as they are."""

from typing import Any

import msgspec

from hookwell.cli.output import Lines
from hookwell.cli.session import Session
from hookwell.client.models import Webhook


def show_webhook(session: Session, webhook: Webhook) -> None:
    if not session.json:
        webhook = msgspec.structs.replace(
            webhook,
            filter=webhook.filter and Lines(webhook.filter),
            template=webhook.template and Lines(webhook.template),
            tls=_summarized(webhook.tls),
        )
    session.show(webhook)


def _summarized(tls: Any) -> Any:
    """A line for each certificate, in place of its PEM."""
    if not tls:
        return None
    from hookwell.domain.http.certificates import summarize

    return summarize(tls)
