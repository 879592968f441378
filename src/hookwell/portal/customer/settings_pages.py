"""The pages that add a webhook and change its settings."""

from collections.abc import Sequence
from typing import Any

from starlette.responses import Response

from hookwell.actions import catalogue
from hookwell.actions.webhook import creation, webhooks
from hookwell.domain.errors import ErrorList, RequestError
from hookwell.domain.event.catalogue import example_body
from hookwell.domain.event.subscriptions import MAX_PATTERNS, Subscription, unmatched
from hookwell.domain.records import EventType, Webhook
from hookwell.domain.webhook.options import FORMATS
from hookwell.portal.customer.send_test_pages import ping
from hookwell.portal.customer.webhook_pages import path_of, render_tab
from hookwell.portal.forms import previews
from hookwell.portal.forms.fields import at_its_field
from hookwell.portal.forms.webhook_form import WebhookForm
from hookwell.portal.request.page_request import Done, PageRequest

_MAX_EXAMPLES = 10
_PREVIEW_BUTTONS = ("examples", "preview", "use_format")  # these submit the form without saving


async def show_new(request: PageRequest) -> Response:
    request.caller.require_full_access()
    return request.render("portal/add_webhook.html", **await _values(request, WebhookForm()))


async def create(request: PageRequest) -> Response | Done:
    request.caller.require_full_access()
    form, account, errors = (
        WebhookForm.submitted(request),
        request.caller.account or "",
        ErrorList(),
    )
    if _is_to_be_saved(request):
        given = form.changed_options(errors)
        with errors.collect():
            new = creation.NewWebhook(account, given)
            created = await creation.create(
                request.context, request.caller, new, dry_run=bool(errors)
            )
        if not errors:
            page = f"/portal/webhooks/{created.webhook.id}/secret?reveal=1"
            return request.succeeded(
                page,
                "created",
                unlisted=await _unlisted(request, form),
                warnings=await previews.warnings_after_saving(request, form, created.webhook),
            )
    return request.render("portal/add_webhook.html", **await _values(request, form, errors))


async def show_settings(request: PageRequest) -> Response:
    current = await webhooks.get_versioned(request.context, request.caller, request.id)
    form = WebhookForm.of(current)
    if request.query("format") in FORMATS and not request.caller.read_only:
        form.texts["format"] = request.query("format")
    values = await _values(request, form, webhook=current.webhook)
    return await render_tab(request, "portal/settings.html", **values)


async def save(request: PageRequest) -> Response | Done:
    context, caller, form = request.context, request.caller, WebhookForm.submitted(request)
    caller.require_full_access()
    current = await webhooks.get_versioned(context, caller, request.id, form.seen)
    errors = form.merge_concurrent_edits(current)
    if _is_to_be_saved(request):
        given = form.changed_options(errors, current.webhook)
        with errors.collect():
            saved = await webhooks.edit(
                context, caller, request.id, given, seen=form.seen, dry_run=bool(errors)
            )
        if not errors:
            return request.succeeded(
                f"{path_of(request)}/settings",
                "saved",
                test=await ping(request) if request.field("test") else None,
                unlisted=await _unlisted(request, form),
                warnings=await previews.warnings_after_saving(request, form, saved),
                lost_template=bool(current.webhook.template and not saved.template),
            )
    values = await _values(request, form, errors, current.webhook)
    return await render_tab(request, "portal/settings.html", edits=current.edits, **values)


def _is_to_be_saved(request: PageRequest) -> bool:
    return not any(map(request.field, _PREVIEW_BUTTONS))


async def _values(
    request: PageRequest,
    form: WebhookForm,
    errors: Sequence[RequestError] = (),
    webhook: Webhook | None = None,
) -> dict[str, Any]:
    """Returns the values that webhook_form/form.html needs."""
    event_types = await catalogue.by_name(request.context, request.caller)
    listed, chosen = {one.name for one in event_types}, set(form.patterns)
    return {
        "form": form,
        "errors": list(map(at_its_field, errors)),
        **await previews.values_for_form(request, form, webhook),
        "event_types": sorted(event_types, key=lambda one: one.name not in chosen),
        "chosen": chosen,
        "other_patterns": [pattern for pattern in form.patterns if pattern not in listed],
        "unlisted": _unlisted_among(event_types, form),
        "examples": await _examples(request, event_types, form),
    }


async def _unlisted(request: PageRequest, form: WebhookForm) -> list[str]:
    return _unlisted_among(await catalogue.by_name(request.context, request.caller), form)


def _unlisted_among(event_types: list[EventType], form: WebhookForm) -> list[str]:
    """Returns the patterns that match no type in the catalogue, which are probably typos."""
    listed = [one.name for one in event_types]
    return unmatched(form.patterns, listed) if listed and len(form.patterns) <= MAX_PATTERNS else []


async def _examples(
    request: PageRequest, event_types: list[EventType], form: WebhookForm
) -> dict[str, Any] | None:
    """Returns example bodies of the selected event types, if the user asked for them.

    They are shown inside the form, because leaving the page would lose what was typed.
    """
    if not request.field("examples"):
        return None
    wants = Subscription(form.subscribed).wants
    names = [one.name for one in event_types if wants(one.name)]
    bodies = {
        name: example_body(await catalogue.get(request.context, request.caller, name))
        for name in names[:_MAX_EXAMPLES]
    }
    return {"bodies": bodies, "more": len(names) - len(bodies)}
