"""What a form's unsaved filter and body make of a sample: a recent event, or a type's example."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue, events, previews, webhooks
from hookwell.actions.previews import Preview, Sample
from hookwell.domain.errors import Conflict, Invalid, NotFound, TryLater
from hookwell.domain.event.events import TEST_EVENT
from hookwell.domain.event.subscriptions import EVERYTHING, MAX_PATTERNS, Subscription
from hookwell.domain.paging import Paging
from hookwell.domain.records import StoredEvent, Webhook
from hookwell.domain.webhook.options import ENVELOPE
from hookwell.portal.page_request import PageRequest
from hookwell.portal.webhook_fields import OWN_TEMPLATE, value_of
from hookwell.portal.webhook_form import WebhookForm

_MOST_RECENT = 20


@dataclass
class Samples:
    """Those to choose from. The field `sample` names one: event:<id>, type:<name> or test."""

    recent: list[StoredEvent] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    chosen: str = ""


@dataclass
class Trial:
    preview: Preview | None = None
    obstacle: str | None = None  # why there is none


async def for_the_form(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None
) -> dict[str, Any]:
    """A form that has nothing to preview, and was not asked to, evaluates nothing."""
    samples = await _samples(request, form)
    is_asked_for = request.field("preview") or request.query("sample")
    is_in_use = form.texts["filter"] or form.texts["format"] != ENVELOPE
    trial = (
        await _try(request, form, webhook, samples.chosen) if is_asked_for or is_in_use else None
    )
    return {"samples": samples, "trial": trial}


async def show_live(request: PageRequest) -> Response:
    """The parts of the form that preview.js keeps current."""
    request.caller.require_full_access()
    form, webhook, trial = WebhookForm.sent(request), None, None
    if webhook_id := request.field("webhook"):
        webhook = await webhooks.get(request.context, request.caller, webhook_id)
    if sample := request.field("sample"):
        trial = await _try(request, form, webhook, sample)
    return request.render("portal/live_preview.html", form=form, trial=trial)


async def _samples(request: PageRequest, form: WebhookForm) -> Samples:
    context, caller, account = request.context, request.caller, request.caller.account or ""
    page = await events.list_of(context, caller, account, Paging(None, _MOST_RECENT))
    recent = [one for one in page.items if not one.erased]
    types = await catalogue.with_examples(context, caller)
    offered = {f"event:{one.id}": one.type for one in recent} | {f"type:{n}": n for n in types}
    chosen = request.typed("sample")
    if chosen.startswith("event:") and chosen not in offered:  # an older one, by a link
        with suppress(Invalid, NotFound):
            found = await events.get(context, caller, account, chosen.removeprefix("event:"))
            recent.append(found.event)
    if not chosen:
        wants = Subscription(form.patterns[:MAX_PATTERNS] or EVERYTHING).wants
        chosen = min(offered, key=lambda one: not wants(offered[one]), default="test")
    return Samples(recent, types, chosen)


async def _try(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None, sample: str
) -> Trial:
    texts, caller = form.texts, request.caller
    unsaved = {
        "filter": texts["filter"] or None,
        "format": value_of("format", texts),
        "template": texts["template"] or None if texts["format"] == OWN_TEMPLATE else None,
    }
    try:
        return Trial(
            await previews.preview(
                request.context, caller, caller.account or "", _read(sample), unsaved, webhook
            )
        )
    except (Invalid, NotFound, Conflict, TryLater) as refusal:
        return Trial(obstacle=refusal.message)


def _read(sample: str) -> Sample:
    match sample.partition(":"):
        case "event", _, event_id:
            return Sample(event_id=event_id)
        case "type", _, name:
            return Sample(event=name)
    return Sample(event=TEST_EVENT)
