from dataclasses import asdict
from typing import Annotated, Any

from fastapi import Query, Request, Response
from pydantic import Field

from hookwell.actions import previews, probes
from hookwell.actions.webhook import cross_account, webhooks
from hookwell.actions.webhook.secrets import CarriedOver
from hookwell.api import inputs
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
    list_reply,
    reply,
)
from hookwell.api.routing import Paged, Server, Who, body_limit, new_router
from hookwell.domain.http import key_pairs, signing
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.json_text import RAW_MEMBERS, decode_body
from hookwell.domain.records import Page, WebhookState
from hookwell.domain.times import parse_instant
from hookwell.domain.webhook.options import SECRET_OPTIONS

router = new_router("Webhooks")


class AccountQuery(inputs.PageQuery):
    account: str | None = Field(None, description="Only this account's")


class WebhookSearch(AccountQuery):
    state: WebhookState | None = None


class Probe(inputs.Body):
    model_config = inputs.example()

    event: str | None = Field(
        None, description="Send this type's example. A webhook with a template gets one by default"
    )


class Trial(inputs.Body):
    model_config = inputs.example(
        event=inputs.EXAMPLE_TYPE, data=inputs.EXAMPLE_DATA, filter="data.amount > 1000"
    )

    event_id: inputs.Id | None = Field(None, description="Of one of the account's events")
    event: str | None = Field(None, description="Or a type; by default a subscribed one")
    data: Any = Field(None, description="By default the type's example")
    tags: list[inputs.Id] | None = Field(None, description="With an event type, for the filter")
    filter: str | None = Field(None, description="Instead of the webhook's")
    template: str | None = Field(None, description="Instead of the webhook's")
    format: str | None = Field(None, description="Instead of the webhook's")


_PLAIN = Probe(event=None)
_takes_options = body_limit(256 * 1024, "This request's body is at most 256 KiB.")


@router.post(
    "/accounts/{account}/webhooks",
    status_code=201,
    response_model=Reply[CreatedWebhook],
    responses={200: {"model": Reply[CreatedWebhook], "description": "Nothing was stored"}},
)
@_takes_options
async def create_webhook(
    context: Server, caller: Who, account: str, body: inputs.NewWebhook, response: Response
) -> object:
    older = [
        signing.Secret(one.secret, parse_instant(one.expires_at, "older_secrets"))
        for one in body.older_secrets or ()
    ]
    webhook, secret, is_new = await webhooks.create(
        context,
        caller,
        account,
        body.options(),
        body.secret,
        webhook_id=body.id,
        paused=(body.pause_reason or "manual") if body.status == "paused" else None,
        carried=CarriedOver(older, body.signing_key, body.restore),
        dry_run=body.dry_run,
    )
    response.status_code = 201 if is_new else 200
    return reply(asdict(webhook) | {"secret": secret})


@router.get("/accounts/{account}/webhooks", response_model=ListReply[Webhook])
async def list_webhooks(context: Server, caller: Who, account: str, query: Paged) -> object:
    return list_reply(await webhooks.list_of(context, caller, account, query.paging))


@router.get("/webhooks", response_model=ListReply[Webhook])
async def search_webhooks(
    context: Server, caller: Who, query: Annotated[WebhookSearch, Query()]
) -> object:
    """The webhooks of all accounts. One may be in several states, such as failing and lagging."""
    found = await cross_account.search(
        context, caller, query.paging, state=query.state, account=query.account
    )
    return list_reply(found)


@router.get("/webhook-secrets", response_model=ListReply[ExportedWebhook])
async def export_webhooks(
    context: Server, caller: Who, query: Annotated[AccountQuery, Query()]
) -> object:
    """Webhooks with all their secrets, for an export. Only for admin, and each is audited."""
    page = await cross_account.export_with_secrets(context, caller, query.paging, query.account)
    shown = [{"webhook": webhook, "secrets": _secrets(held)} for webhook, held in page.items]
    return list_reply(Page(shown, page.next_cursor))


def _secrets(held: Credentials) -> dict[str, Any]:
    current, *older = held.secrets
    return {
        "secret": current.text,
        "older_secrets": [{"secret": one.text, "expires_at": one.expires_at} for one in older],
        "signing_key": held.signing_key and key_pairs.format_signing_key(held.signing_key),
    } | {option.name: getattr(held, option.name) for option, _ in SECRET_OPTIONS}


@router.get("/webhooks/{webhook_id}", response_model=Reply[Webhook])
async def get_webhook(context: Server, caller: Who, webhook_id: str) -> object:
    return reply(await webhooks.get(context, caller, webhook_id))


@router.patch("/webhooks/{webhook_id}", response_model=Reply[Webhook])
@_takes_options
async def edit_webhook(
    context: Server, caller: Who, webhook_id: str, body: inputs.WebhookChanges
) -> object:
    """`headers` replaces all custom headers, and must be given when the origin changes."""
    return reply(await webhooks.edit(context, caller, webhook_id, body.given()))


@router.delete("/webhooks/{webhook_id}", status_code=204)
async def delete_webhook(context: Server, caller: Who, webhook_id: str) -> None:
    """Pending deliveries fail. The log stays readable until retention."""
    await webhooks.delete(context, caller, webhook_id)


@router.post("/webhooks/{webhook_id}/pause", response_model=Reply[Webhook])
async def pause_webhook(context: Server, caller: Who, webhook_id: str) -> object:
    """Pending deliveries fail, and events published from now on get none."""
    return reply(await webhooks.pause(context, caller, webhook_id))


@router.post("/webhooks/{webhook_id}/resume", response_model=Reply[Webhook])
async def resume_webhook(context: Server, caller: Who, webhook_id: str) -> object:
    """Only new events are sent."""
    return reply(await webhooks.resume(context, caller, webhook_id))


@router.get("/webhooks/{webhook_id}/history", response_model=ListReply[HistoryEntry])
async def list_history(context: Server, caller: Who, webhook_id: str, query: Paged) -> object:
    return list_reply(await webhooks.list_history(context, caller, webhook_id, query.paging))


@router.get("/webhooks/{webhook_id}/secret", response_model=Reply[Secret])
async def get_secret(context: Server, caller: Who, webhook_id: str) -> object:
    return reply({"secret": await webhooks.reveal_secret(context, caller, webhook_id)})


@router.post("/webhooks/{webhook_id}/rotate-secret", response_model=Reply[Secret])
async def rotate_secret(
    context: Server, caller: Who, webhook_id: str, body: inputs.Rotation
) -> object:
    secret = await webhooks.rotate_secret(context, caller, webhook_id, body.grace, body.secret)
    return reply({"secret": secret})


@router.post("/webhooks/{webhook_id}/ping", response_model=Reply[Ping])
async def ping_webhook(
    context: Server, caller: Who, webhook_id: str, body: Probe = _PLAIN
) -> object:
    """Sends one test event now, also while paused, and returns the answer. Not logged."""
    outcome = await probes.ping(context, caller, webhook_id, body.event)
    return reply(asdict(outcome) | {"success": outcome.error is None})


@router.post("/webhooks/{webhook_id}/test", status_code=202, response_model=Reply[Delivery])
async def test_webhook(
    context: Server,
    caller: Who,
    webhook_id: str,
    body: Probe = _PLAIN,  # noqa: PT028
) -> object:
    """Queues a test event for this webhook alone, as an ordinary delivery."""
    return reply(await probes.queue_test(context, caller, webhook_id, body.event))


@router.post("/webhooks/{webhook_id}/preview", response_model=Reply[Preview])
@_takes_options
async def preview_webhook(
    context: Server, caller: Who, webhook_id: str, body: Trial, request: Request
) -> object:
    """Says whether an event would be sent, and with which body. It sends and saves nothing."""
    webhook = await webhooks.get(context, caller, webhook_id)
    data = decode_body(RAW_MEMBERS, request.state.body).get("data")  # as it was written
    sample = previews.Sample(
        body.event_id, body.event, None if data is None else bytes(data), body.tags
    )
    unsaved = body.model_dump(include={"filter", "template"}, exclude_unset=True)
    unsaved |= body.model_dump(include={"format"}, exclude_none=True)
    return reply(await previews.preview(context, caller, webhook.account, sample, unsaved, webhook))
