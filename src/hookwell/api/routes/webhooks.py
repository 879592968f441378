"""Routes for managing and testing webhooks."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import Field

from hookwell.actions import previews, probes
from hookwell.actions.webhook import creation, cross_account, webhooks
from hookwell.actions.webhook.secrets import CarriedOver
from hookwell.api import inputs
from hookwell.api.errors import batch_item
from hookwell.api.outputs import (
    CreatedWebhook,
    Delivery,
    ExportedWebhook,
    HistoryEntry,
    ListReply,
    Ping,
    Preview,
    Reply,
    Secret,
    Webhook,
    WebhookResult,
    list_reply,
    reply,
)
from hookwell.api.routing import CurrentCaller, Paged, RequestContext, body_limit, new_router
from hookwell.domain.errors import RequestError
from hookwell.domain.http import key_pairs, signing
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.json_text import RAW_MEMBERS, decode_body
from hookwell.domain.records import Page, WebhookState
from hookwell.domain.times import parse_instant
from hookwell.domain.webhook.options import SECRET_OPTIONS

router = new_router("Webhooks")


class AccountQuery(inputs.PageQuery):
    account: str | None = Field(None, description="Only the webhooks of this account")


class WebhookSearch(AccountQuery):
    state: WebhookState | None = None


class Probe(inputs.Body):
    model_config = inputs.example()

    event: str | None = Field(
        None,
        description="Send the example of this event type. "
        "A webhook with a template gets an example even if you omit this",
    )


class Trial(inputs.Body):
    model_config = inputs.example(
        event=inputs.EXAMPLE_TYPE, data=inputs.EXAMPLE_DATA, filter="data.amount > 1000"
    )

    event_id: inputs.Id | None = Field(None, description="Preview this stored event")
    event: str | None = Field(
        None, description="Or preview this event type. By default a subscribed type is used"
    )
    data: Any = Field(None, description="The event's data. By default the type's example is used")
    tags: list[inputs.Id] | None = Field(
        None, description="Tags for the filter to test, with `event`"
    )
    filter: str | None = Field(None, description="Use this instead of the saved value")
    template: str | None = Field(None, description="Use this instead of the saved value")
    format: str | None = Field(None, description="Use this instead of the saved value")


_PLAIN = Probe(event=None)
_takes_options = body_limit(256 * 1024, "The body of this request can be at most 256 KiB.")


@router.post(
    "/accounts/{account}/webhooks",
    status_code=201,
    response_model=Reply[CreatedWebhook],
    responses={
        200: {
            "model": Reply[CreatedWebhook],
            "description": "Nothing was stored, because this was a dry run or a repeat",
        }
    },
)
@_takes_options
async def create_webhook(
    context: RequestContext,
    caller: CurrentCaller,
    account: str,
    body: inputs.NewWebhook,
    response: Response,
) -> object:
    """Creates a webhook. The response includes its signing secret."""
    new = _new_webhook(account, body)
    webhook, secret, is_new = await creation.create(context, caller, new, dry_run=body.dry_run)
    response.status_code = 201 if is_new else 200
    return reply(asdict(webhook) | {"secret": secret})


@router.post("/webhooks/batch", response_model=Reply[list[WebhookResult]])
@_takes_options
async def create_webhooks(
    context: RequestContext, caller: CurrentCaller, body: inputs.WebhookBatch
) -> object:
    """Creates up to 100 webhooks, for any accounts. Each one succeeds or fails by itself.

    Needs the scope `admin` or `application`.
    """
    batch = [_batch_item(item) for item in body.webhooks]
    results = await creation.create_batch(context, caller, batch, dry_run=body.dry_run)
    return reply([_batch_result(one) for one in results])


def _new_webhook(account: str, body: inputs.NewWebhookFields) -> creation.NewWebhook:
    older = [
        signing.Secret(one.secret, parse_instant(one.expires_at, "older_secrets"))
        for one in body.older_secrets or ()
    ]
    paused = (body.pause_reason or "manual") if body.status == "paused" else None
    carried = CarriedOver(older, body.signing_key, body.restore)
    return creation.NewWebhook(account, body.options(), body.secret, body.id, paused, carried)


def _batch_item(item: object) -> creation.NewWebhook | RequestError:
    try:
        body = batch_item(inputs.BatchWebhook, item)
        return _new_webhook(body.account, body)
    except RequestError as error:
        return error


def _batch_result(result: creation.CreatedInBatch | RequestError) -> dict[str, object]:
    if isinstance(result, RequestError):
        return {"status": result.status, "id": None, "secret": None, "error": result}
    status = 201 if result.is_new else 200
    return {"status": status, "id": result.id, "secret": result.secret, "error": None}


@router.get("/accounts/{account}/webhooks", response_model=ListReply[Webhook])
async def list_webhooks(
    context: RequestContext, caller: CurrentCaller, account: str, query: Paged
) -> object:
    return list_reply(await webhooks.list_of(context, caller, account, query.paging))


@router.get("/webhooks", response_model=ListReply[Webhook])
async def search_webhooks(
    context: RequestContext, caller: CurrentCaller, query: Annotated[WebhookSearch, Query()]
) -> object:
    """Searches the webhooks of all accounts.

    A webhook can be in several states at once, such as failing and lagging.
    """
    found = await cross_account.search(
        context, caller, query.paging, state=query.state, account=query.account
    )
    return list_reply(found)


@router.get("/webhook-secrets", response_model=ListReply[ExportedWebhook])
async def export_webhooks(
    context: RequestContext, caller: CurrentCaller, query: Annotated[AccountQuery, Query()]
) -> object:
    """Lists webhooks with all their secrets, for an export.

    Needs the scope `admin`. Each webhook that is returned gets an entry in the audit log.
    """
    page = await cross_account.export_with_secrets(context, caller, query.paging, query.account)
    shown = [
        {"webhook": webhook, "secrets": _secrets(credentials)}
        for webhook, credentials in page.items
    ]
    return list_reply(Page(shown, page.next_cursor))


def _secrets(credentials: Credentials) -> dict[str, Any]:
    current, *older = credentials.secrets
    return {
        "secret": current.text,
        "older_secrets": [{"secret": one.text, "expires_at": one.expires_at} for one in older],
        "signing_key": credentials.signing_key
        and key_pairs.format_signing_key(credentials.signing_key),
    } | {option.name: getattr(credentials, option.name) for option, _ in SECRET_OPTIONS}


@router.get("/webhooks/{webhook_id}", response_model=Reply[Webhook])
async def get_webhook(context: RequestContext, caller: CurrentCaller, webhook_id: str) -> object:
    return reply(await webhooks.get(context, caller, webhook_id))


@router.patch("/webhooks/{webhook_id}", response_model=Reply[Webhook])
@_takes_options
async def edit_webhook(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, body: inputs.WebhookChanges
) -> object:
    """Changes the fields that you give.

    `headers` replaces all custom headers. You must give it again when the URL's origin changes.
    """
    return reply(await webhooks.edit(context, caller, webhook_id, body.given()))


@router.delete("/webhooks/{webhook_id}", status_code=204)
async def delete_webhook(context: RequestContext, caller: CurrentCaller, webhook_id: str) -> None:
    """Deletes the webhook. Its pending deliveries fail.

    Its delivery log stays readable until the retention period ends.
    """
    await webhooks.delete(context, caller, webhook_id)


@router.post("/webhooks/{webhook_id}/pause", response_model=Reply[Webhook])
async def pause_webhook(context: RequestContext, caller: CurrentCaller, webhook_id: str) -> object:
    """Pauses the webhook. Its pending deliveries fail, and new events are skipped."""
    return reply(await webhooks.pause(context, caller, webhook_id))


@router.post("/webhooks/{webhook_id}/resume", response_model=Reply[Webhook])
async def resume_webhook(context: RequestContext, caller: CurrentCaller, webhook_id: str) -> object:
    """Resumes the webhook. Only new events are sent. Use a recovery to send the earlier ones."""
    return reply(await webhooks.resume(context, caller, webhook_id))


@router.get("/webhooks/{webhook_id}/history", response_model=ListReply[HistoryEntry])
async def list_history(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, query: Paged
) -> object:
    """Lists the changes to the webhook, newest first."""
    return list_reply(await webhooks.list_history(context, caller, webhook_id, query.paging))


@router.get("/webhooks/{webhook_id}/secret", response_model=Reply[Secret])
async def get_secret(context: RequestContext, caller: CurrentCaller, webhook_id: str) -> object:
    """Returns the webhook's current signing secret."""
    return reply({"secret": await webhooks.reveal_secret(context, caller, webhook_id)})


@router.post("/webhooks/{webhook_id}/rotate-secret", response_model=Reply[Secret])
async def rotate_secret(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, body: inputs.Rotation
) -> object:
    """Replaces the signing secret. The old secret also signs until the grace period ends."""
    secret = await webhooks.rotate_secret(context, caller, webhook_id, body.grace, body.secret)
    return reply({"secret": secret})


@router.post("/webhooks/{webhook_id}/ping", response_model=Reply[Ping])
async def ping_webhook(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, body: Probe = _PLAIN
) -> object:
    """Sends one test event now, and returns the endpoint's response.

    It also works while the webhook is paused. A ping does not appear in the delivery log.
    """
    outcome = await probes.ping(context, caller, webhook_id, body.event)
    return reply(asdict(outcome) | {"success": outcome.error is None})


@router.post("/webhooks/{webhook_id}/test", status_code=202, response_model=Reply[Delivery])
async def test_webhook(
    context: RequestContext,
    caller: CurrentCaller,
    webhook_id: str,
    body: Probe = _PLAIN,  # noqa: PT028
) -> object:
    """Queues a test event for this webhook only, as an ordinary delivery."""
    return reply(await probes.queue_test(context, caller, webhook_id, body.event))


@router.post("/webhooks/{webhook_id}/preview", response_model=Reply[Preview])
@_takes_options
async def preview_webhook(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, body: Trial, request: Request
) -> object:
    """Returns whether an event would be sent, and with which body. Nothing is sent or saved."""
    webhook = await webhooks.get(context, caller, webhook_id)
    data = decode_body(RAW_MEMBERS, request.state.body).get("data")  # as unparsed JSON
    sample = previews.Sample(
        body.event_id, body.event, None if data is None else bytes(data), body.tags
    )
    unsaved = body.model_dump(include={"filter", "template"}, exclude_unset=True)
    unsaved |= body.model_dump(include={"format"}, exclude_none=True)
    return reply(await previews.preview(context, caller, webhook.account, sample, unsaved, webhook))
