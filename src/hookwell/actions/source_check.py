"""Whether a filter or a template may be saved."""

from collections.abc import Mapping
from typing import Any

from hookwell.domain.access import Caller
from hookwell.domain.errors import Invalid, Refusals
from hookwell.domain.jinja.faults import Fault, InvalidSource, Kind
from hookwell.domain.records import Webhook
from hookwell.domain.redaction import HIDDEN
from hookwell.domain.webhook.options import ENVELOPE
from hookwell.evaluator.protocol import Task
from hookwell.runtime.context import Context

_PLACEHOLDER = (
    f"{HIDDEN} is what read-only access shows in place of a template. Give the template itself."
)


async def check_sources(
    context: Context, caller: Caller, values: Mapping[str, Any], refusals: Refusals, restore: bool
) -> None:
    kind: Kind
    for kind in ("filter", "template"):
        if (source := values.get(kind)) == HIDDEN and kind == "template":
            refusals.append(Invalid(_PLACEHOLDER, kind))
        elif source:
            task = Task(kind, [source], caller.account or "", None)
            task.asks = "check for a restore" if restore else "check"
            if isinstance(result := await context.evaluator.run(task), Fault):
                refusals.append(InvalidSource(kind, result))


def check_one_body(changes: Mapping[str, Any], webhook: Webhook | None = None) -> None:
    template = changes.get("template", webhook and webhook.template)
    chosen = changes.get("format", webhook.format if webhook else ENVELOPE)
    if template and chosen != ENVELOPE:
        raise Invalid(
            f"A webhook has a template or the format {chosen}, not both.",
            "template" if "template" in changes else "format",
        )
