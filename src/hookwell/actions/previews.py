"""Previews a webhook's filter and body for a sample event, without sending anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from msgspec import structs

from hookwell.actions import samples
from hookwell.actions.webhook.checks import check_one_body, field_warnings
from hookwell.domain import names, redaction
from hookwell.domain.access import Caller
from hookwell.domain.endpoints.message import Message, Rendering
from hookwell.domain.endpoints.plain import envelope
from hookwell.domain.errors import Conflict, Invalid, NotFound, quoted
from hookwell.domain.event.events import TEST_DATA, TEST_EVENT, compact
from hookwell.domain.event.subscriptions import EVERYTHING, Subscription
from hookwell.domain.jinja.errors import EvaluationError, Kind
from hookwell.domain.records import Webhook
from hookwell.domain.webhook.options import ENVELOPE, OPTIONS
from hookwell.evaluator.protocol import Result, Task, body_task
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import accounts, event_types, webhooks
from hookwell.store.events import event_log

_MAX_EXAMPLES_TRIED = 20
_NO_WEBHOOK_YET = "00000000-0000-4000-8000-000000000000"


@dataclass(frozen=True)
class Sample:
    """The event to preview.

    It is a stored event (`event_id`), or a type (`event`) with `data` or with the catalogue's
    example. If nothing is set, an example of a subscribed type or the test event is used.
    """

    event_id: str | None = None
    event: str | None = None
    data: bytes | None = None  # JSON
    tags: Sequence[str | int] | None = None  # only together with `event`


@dataclass(frozen=True)
class WebhookPreview:
    matches: bool
    body: str | None  # built even if the filter does not match; None if the template fails
    event: str  # the event's type
    data: str
    filter_error: EvaluationError | None
    body_error: EvaluationError | None
    field_warnings: Mapping[Kind, list[str]]

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(chain(*self.field_warnings.values())))

    @property
    def error(self) -> str | None:
        errors = filter(None, (self.filter_error, self.body_error))
        return " ".join(error.message for error in errors) or None


async def preview(
    context: Context,
    caller: Caller,
    account: str,
    sample: Sample,
    unsaved: Mapping[str, Any],
    webhook: Webhook | None = None,
    patterns: Sequence[str] = (),
) -> WebhookPreview:
    """Returns what the filter and the body would be for the sample.

    The filter, template and format in `unsaved` and the event types in `patterns` replace the
    webhook's. Without a webhook, the options that are not given have their defaults.
    """
    caller.require_owner(account, "account")
    if unsaved.get("template") == redaction.HIDDEN:  # this text stands for the saved template
        unsaved = {name: unsaved[name] for name in unsaved if name != "template"}
    options = _options(context, unsaved, webhook and await _as_stored(context, caller, webhook))
    patterns = patterns or (webhook.events if webhook else EVERYTHING)
    if sample == Sample():
        event = await fitting_example(
            context, account, patterns, options["filter"], options["template"]
        )
        sample = Sample(event=event or TEST_EVENT)
    message, tags = await context.database.read(
        _sample_message, account, sample, webhook, context.clock()
    )

    async def run(task: Task) -> Result:
        is_new = task.kind != "format" and task.kind in unsaved
        check = Task(task.kind, task.sources, account, None)
        if is_new and isinstance(error := await context.evaluator.run(check), EvaluationError):
            return error
        return await context.evaluator.run(task)

    source = options["filter"]
    matches = await run(Task("filter", [source], account, message, tags)) if source else True
    task = body_task(options["template"], options["format"], account, message)
    body = await run(task) if task else envelope(message, account)
    sources: dict[Kind, str | None] = {"filter": source, "template": options["template"]}
    if options["template"] and "template" not in unsaved:
        body = _as_shown(caller, body)
        if caller.read_only:  # a warning would quote the hidden template
            del sources["template"]
    is_sent = message.event_type != TEST_EVENT and Subscription(patterns).wants(message.event_type)
    known = [message.data] if is_sent or sample.data else []
    warnings = {
        kind: await field_warnings(context, account, patterns, kind, text, known)
        for kind, text in sources.items()
        if text
    }
    return WebhookPreview(
        matches is not False,
        body.decode() if isinstance(body, bytes) else None,
        message.event_type,
        message.data.decode(),
        matches if isinstance(matches, EvaluationError) else None,
        body if isinstance(body, EvaluationError) else None,
        warnings,
    )


async def fitting_example(
    context: Context,
    account: str,
    patterns: Sequence[str],
    source: str | None,
    template: str | None,
) -> str | None:
    """Returns a subscribed event type that has an example, or None.

    It prefers a type on which the template works, and among those, one that matches the filter
    `source`.
    """
    ranks = {}
    types = await context.database.read(samples.example_types, account, patterns)
    for name in types[:_MAX_EXAMPLES_TRIED]:
        message, _ = await context.database.read(
            _sample_message, account, Sample(event=name), None, context.clock()
        )
        body = template and await context.evaluator.run(
            Task("template", [template], account, message)
        )
        matches = not source or await context.evaluator.run(
            Task("filter", [source], account, message)
        )
        ranks[name] = (not isinstance(body, EvaluationError), matches is True)
        if all(ranks[name]):
            break
    return max(ranks, key=ranks.__getitem__, default=None)


async def body_for(context: Context, webhook: Webhook, message: Message) -> Result:
    """Returns the body that the webhook would send now, or the template's error."""
    task = body_task(webhook.template, webhook.format, webhook.account, message)
    return await context.evaluator.run(task) if task else envelope(message, webhook.account)


async def shown_body(
    context: Context, caller: Caller, webhook: Webhook, message: Message
) -> str | None:
    """Returns the body that the webhook would send now, as the caller may see it.

    Returns None if the template fails.
    """
    stored = await _as_stored(context, caller, webhook)
    body = await body_for(context, stored, message)
    if stored.template:
        body = _as_shown(caller, body)
    return body.decode() if isinstance(body, bytes) else None


def example_of(conn: Connection, event_type: str) -> bytes:
    """Returns the catalogue's example data for the type, or raises `Invalid`."""
    found = event_types.find(conn, names.check_event_type(event_type))
    if found and found.example is not None:
        return found.example.encode()
    if event_type == TEST_EVENT:
        return TEST_DATA
    raise Invalid(f"The catalogue has no example of {quoted(event_type)}.", "event")


async def _as_stored(context: Context, caller: Caller, webhook: Webhook) -> Webhook:
    """Returns the webhook with its real template, which is hidden in a read-only caller's copy."""
    if not (caller.read_only and webhook.template):
        return webhook
    return (await context.database.read(webhooks.load, [webhook.pk])).get(webhook.pk, webhook)


def _as_shown(caller: Caller, made: Result) -> Result:
    """Hides a saved template's output from a caller who may not see the template."""
    if isinstance(made, EvaluationError):
        return structs.replace(made, output=None) if caller.read_only else made
    assert isinstance(made, bytes)
    return redaction.templated_body(caller, made.decode()).encode()


def _options(
    context: Context, unsaved: Mapping[str, Any], webhook: Webhook | None
) -> dict[str, Any]:
    """Returns the filter, template and format to preview, after checking the unsaved ones."""
    given = {name: OPTIONS[name].check(unsaved[name], context.settings.brand) for name in unsaved}
    check_one_body(given)
    if given.get("format", ENVELOPE) != ENVELOPE:
        given["template"] = None
    return {
        name: given.get(name, getattr(webhook, name, OPTIONS[name].default))
        for name in ("filter", "template", "format")
    }


def _sample_message(
    conn: Connection, account: str, sample: Sample, webhook: Webhook | None, now: int
) -> tuple[Message, Sequence[str]]:
    """Returns the sample as a message, and its tags."""
    tags: Sequence[str]
    if sample.event_id is None and sample.event is not None:
        kind, event_id, at = names.check_event_type(sample.event), names.new_event_id(now), now
        data = example_of(conn, kind) if sample.data is None else compact(sample.data)
        tags = names.check_tags(sample.tags or ())
    elif sample.event_id is not None and sample == Sample(sample.event_id):
        owner, event_id = accounts.find(conn, account), names.check_id(sample.event_id, "event_id")
        event = event_log.find(conn, owner.pk, event_id) if owner else None
        if event is None:
            raise NotFound("event")
        if event.erased:
            raise Conflict("The event was erased.", "event_id")
        kind, at, data, tags = event.type, event.occurred_at, event.data, event.tags
    else:
        raise Invalid(
            "Give either event_id alone, or event with optional data and tags.", "event_id"
        )
    delivery_id = names.delivery_id(webhook.id if webhook else _NO_WEBHOOK_YET, event_id)
    message = Message(
        delivery_id=delivery_id,
        event_type=kind,
        event_id=event_id,
        occurred_at=at,
        data=data,
        rendering=webhook.rendering if webhook else Rendering(),
    )
    return message, tags
