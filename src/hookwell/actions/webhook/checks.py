"""Checks a webhook's URLs, filter and template, which need a DNS lookup or the evaluator."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import msgspec

from hookwell.actions import samples
from hookwell.domain.access import Caller
from hookwell.domain.errors import ErrorList, Invalid, Unavailable
from hookwell.domain.http.outcomes import OwnFault
from hookwell.domain.http.urls import parse_url
from hookwell.domain.jinja.errors import EvaluationError, InvalidSource, Kind
from hookwell.domain.jinja.unseen_fields import FieldPath, warnings_on
from hookwell.domain.records import Webhook
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.webhook.options import ENVELOPE
from hookwell.evaluator.protocol import Task
from hookwell.outbound.dns.lookups import NoAddress
from hookwell.outbound.dns.resolver import BlockedAddress
from hookwell.runtime.context import Context
from hookwell.store import Connection

_DEV_HINT = " For a receiver on this machine, start the server with --dev (make dev)."


async def check_url(context: Context, caller: Caller, typed: str, restore: bool = False) -> str:
    """Returns the URL to store. With `restore`, its host does not have to resolve now."""
    dev_hint = _DEV_HINT if caller.scope != "account" else ""  # a customer cannot act on the hint
    url = typed.strip()
    endpoint = parse_url(url)
    if endpoint.scheme == "http" and not context.settings.allow_http:
        hint = dev_hint if endpoint.is_local else ""
        raise Invalid(f"The URL must start with https://.{hint}", "url")
    try:
        await context.resolver.allowed_addresses(endpoint, fresh=True)
    except NoAddress as error:
        if restore and not isinstance(error, BlockedAddress):
            return url
        local = isinstance(error, BlockedAddress) and error.address.is_loopback
        raise Invalid(f"{error}{dev_hint if local else ''}", "url") from None
    except OwnFault:
        message = "Host names cannot be looked up right now. Try again shortly."
        raise Unavailable(message, field="url") from None
    return url


async def check_token_url(context: Context, caller: Caller, typed: str, restore: bool) -> None:
    try:
        await check_url(context, caller, typed, restore)
    except Invalid as error:
        message = f"The token URL cannot be used. {error.message}"
        raise Invalid(message, "auth", "token_url") from None
    except Unavailable as error:
        error.field, error.entry = "auth", "token_url"
        raise


_PLACEHOLDER = (
    f"{HIDDEN} is what read-only access shows in place of a template. Give the template itself."
)


async def check_sources(
    context: Context, caller: Caller, values: Mapping[str, Any], errors: ErrorList, restore: bool
) -> None:
    kind: Kind
    for kind in ("filter", "template"):
        if (source := values.get(kind)) == HIDDEN and kind == "template":
            errors.append(Invalid(_PLACEHOLDER, kind))
        elif source:
            task = Task(kind, [source], caller.account or "", None)
            task.asks = "check for a restore" if restore else "check"
            if isinstance(result := await context.evaluator.run(task), EvaluationError):
                errors.append(InvalidSource(kind, result))


async def field_warnings(
    context: Context,
    account: str,
    patterns: Sequence[str],
    kind: Kind,
    source: str,
    known: Sequence[bytes] = (),
) -> list[str]:
    """Returns warnings about fields that the source uses, but that no known event has.

    It looks in `known` and in the samples of the subscribed event types.
    """
    listed = await context.evaluator.run(Task(kind, [source], account, None, asks="fields"))
    if not isinstance(listed, bytes):
        return []
    paths = msgspec.json.decode(listed, type=list[FieldPath])

    def read(conn: Connection) -> list[str]:
        return warnings_on(paths, chain(known, samples.data_of(conn, account, patterns)))

    return await context.database.read(read)


def check_one_body(changes: Mapping[str, Any], webhook: Webhook | None = None) -> None:
    template = changes.get("template", webhook and webhook.template)
    chosen = changes.get("format", webhook.format if webhook else ENVELOPE)
    if template and chosen != ENVELOPE:
        raise Invalid(
            f"A webhook can have a template or the format {chosen}, not both.",
            "template" if "template" in changes else "format",
        )
