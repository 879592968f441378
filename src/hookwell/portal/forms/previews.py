"""What a form's unsaved filter and body make of a sample: a recent event, or a type's example."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue, events, previews, samples
from hookwell.actions.previews import Preview, Sample
from hookwell.actions.webhook import webhooks
from hookwell.domain.errors import Conflict, Invalid, NotFound, TryLater
from hookwell.domain.event.events import TEST_EVENT
from hookwell.domain.event.subscriptions import Subscription
from hookwell.domain.records import StoredEvent, Webhook
from hookwell.domain.webhook.options import ENVELOPE
from hookwell.portal.forms.fields import OWN_TEMPLATE, value_of
from hookwell.portal.forms.webhook_form import WebhookForm
from hookwell.portal.request.page_request import PageRequest


@dataclass
class Samples:
    """Those to choose from. The field `sample` names one: event:<id>, type:<name> or test."""

    recent: list[StoredEvent] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    chosen: str = ""
    # For the subscribed types. The choice follows it until the user makes another.
    default: str = ""


@dataclass
class Trial:
    preview: Preview | None = None
    obstacle: str | None = None  # why there is none


async def for_the_form(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None
) -> dict[str, Any]:
    """A form that has nothing to preview, and was not asked to, evaluates nothing."""
    offered = await _samples(request, form)
    is_asked_for = request.field("preview") or request.query("sample")
    is_in_use = form.texts["filter"] or form.texts["format"] != ENVELOPE
    trial = (
        await _try(request, form, webhook, offered.chosen) if is_asked_for or is_in_use else None
    )
    return {"samples": offered, "trial": trial, "to_retype": form.secrets_to_retype(webhook)}


async def warnings_after_saving(
    request: PageRequest, form: WebhookForm, webhook: Webhook
) -> list[str]:
    """What suggests that the saved filter or template will not do what the user means."""
    if not (webhook.filter or webhook.template):
        return []
    preview = (await _try(request, form, webhook, (await _samples(request, form)).default)).preview
    if preview is None:
        return []
    if preview.error and preview.event != TEST_EVENT:
        return [*preview.warnings, f"On an event of the type {preview.event}: {preview.error}"]
    return preview.warnings


async def show_live(request: PageRequest) -> Response:
    """The parts of the form that preview.js keeps current."""
    request.caller.require_full_access()
    form, webhook, offered, trial = WebhookForm.sent(request), None, None, None
    if webhook_id := request.field("webhook"):
        webhook = await webhooks.get(request.context, request.caller, webhook_id)
    if request.field("sample"):
        offered = await _samples(request, form)
        trial = await _try(request, form, webhook, offered.chosen)
    return request.render(
        "portal/webhook_form/live_preview.html",
        form=form,
        samples=offered,
        trial=trial,
        to_retype=form.secrets_to_retype(webhook),
    )


async def _samples(request: PageRequest, form: WebhookForm) -> Samples:
    context, caller, account = request.context, request.caller, request.caller.account or ""
    recent = await samples.recent(context, caller, account, form.subscribed)
    types = await catalogue.with_examples(context, caller)
    offered = {f"event:{one.id}": one.type for one in recent} | {f"type:{n}": n for n in types}
    wants = Subscription(form.subscribed).wants
    default = next((one for one in offered if wants(offered[one])), "test")
    chosen = request.typed("sample")
    if chosen in ("", request.field("default_sample")):
        chosen = default
    if chosen.startswith("event:") and chosen not in offered:  # an older one, by a link
        with suppress(Invalid, NotFound):
            found = await events.get(context, caller, account, chosen.removeprefix("event:"))
            recent.append(found.event)
    return Samples(recent, types, chosen, default)


async def _try(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None, sample: str
) -> Trial:
    texts, caller = form.texts, request.caller
    unsaved = {
        "filter": texts["filter"] or None,
        "format": value_of("format", texts),
        "template": texts["template"] or None if texts["format"] == OWN_TEMPLATE else None,
    }
    context, account, subscribed = request.context, caller.account or "", form.subscribed
    try:
        return Trial(
            await previews.preview(
                context, caller, account, _read(sample), unsaved, webhook, subscribed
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
