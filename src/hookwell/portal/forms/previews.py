"""Previews the form's unsaved filter and body on a sample event.

The sample is a recent event of the account, the example of an event type, or the test event.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue, events, previews, samples
from hookwell.actions.previews import Sample, WebhookPreview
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
class SampleChoices:
    """The choices of the field `sample`, whose value is event:<id>, type:<name> or test."""

    recent: list[StoredEvent] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    chosen: str = ""
    # The first sample of a subscribed type. It is used until the user picks another.
    default: str = ""


@dataclass
class PreviewResult:
    preview: WebhookPreview | None = None
    obstacle: str | None = None  # why there is no preview


async def values_for_form(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None
) -> dict[str, Any]:
    """Returns the preview values for the form's template.

    Nothing is evaluated unless the form has a filter or a custom body, or the user asked for a
    preview.
    """
    offered = await _samples(request, form)
    is_asked_for = request.field("preview") or request.query("sample")
    is_in_use = form.texts["filter"] or form.texts["format"] != ENVELOPE
    trial = (
        await _run_preview(request, form, webhook, offered.chosen)
        if is_asked_for or is_in_use
        else None
    )
    return {"samples": offered, "trial": trial, "to_retype": form.secrets_to_retype(webhook)}


async def warnings_after_saving(
    request: PageRequest, form: WebhookForm, webhook: Webhook
) -> list[str]:
    """Returns signs that the saved filter or template will not do what the user intends."""
    if not (webhook.filter or webhook.template):
        return []
    preview = (
        await _run_preview(request, form, webhook, (await _samples(request, form)).default)
    ).preview
    if preview is None:
        return []
    if preview.error and preview.event != TEST_EVENT:
        return [*preview.warnings, f"On an event of type {preview.event}: {preview.error}"]
    return preview.warnings


async def show_live(request: PageRequest) -> Response:
    """Renders the parts of the form that preview.js updates while the user types."""
    request.caller.require_full_access()
    form, webhook, offered, trial = WebhookForm.submitted(request), None, None, None
    if webhook_id := request.field("webhook"):
        webhook = await webhooks.get(request.context, request.caller, webhook_id)
    if request.field("sample"):
        offered = await _samples(request, form)
        trial = await _run_preview(request, form, webhook, offered.chosen)
    return request.render(
        "portal/webhook_form/live_preview.html",
        form=form,
        samples=offered,
        trial=trial,
        to_retype=form.secrets_to_retype(webhook),
    )


async def _samples(request: PageRequest, form: WebhookForm) -> SampleChoices:
    context, caller, account = request.context, request.caller, request.caller.account or ""
    recent = await samples.recent(context, caller, account, form.subscribed)
    types = await catalogue.with_examples(context, caller)
    offered = {f"event:{one.id}": one.type for one in recent} | {f"type:{n}": n for n in types}
    wants = Subscription(form.subscribed).wants
    default = next((one for one in offered if wants(offered[one])), "test")
    chosen = request.param("sample")
    if chosen in ("", request.field("default_sample")):
        chosen = default
    if chosen.startswith("event:") and chosen not in offered:  # a link named an older event
        with suppress(Invalid, NotFound):
            found = await events.get(context, caller, account, chosen.removeprefix("event:"))
            recent.append(found.event)
    return SampleChoices(recent, types, chosen, default)


async def _run_preview(
    request: PageRequest, form: WebhookForm, webhook: Webhook | None, sample: str
) -> PreviewResult:
    texts, caller = form.texts, request.caller
    unsaved = {
        "filter": texts["filter"] or None,
        "format": value_of("format", texts),
        "template": texts["template"] or None if texts["format"] == OWN_TEMPLATE else None,
    }
    context, account, subscribed = request.context, caller.account or "", form.subscribed
    try:
        return PreviewResult(
            await previews.preview(
                context, caller, account, _parse_sample(sample), unsaved, webhook, subscribed
            )
        )
    except (Invalid, NotFound, Conflict, TryLater) as error:
        return PreviewResult(obstacle=error.message)


def _parse_sample(sample: str) -> Sample:
    match sample.partition(":"):
        case "event", _, event_id:
            return Sample(event_id=event_id)
        case "type", _, name:
            return Sample(event=name)
    return Sample(event=TEST_EVENT)
