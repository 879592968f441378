"""Routes that work on a selection: recovering and cancelling."""

from typing import Literal

from pydantic import Field

from hookwell.actions import bulk, jobs, recoveries
from hookwell.api import inputs, outputs
from hookwell.api.inputs import EXAMPLE_ACCOUNT, EXAMPLE_TYPE, Body, Id, Instant, Text, example
from hookwell.api.outputs import Reply, Shape, reply
from hookwell.api.routing import Server, Who, new_router
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import Selection

router = new_router("Recovering and cancelling")

_FILTERED = "With `since`: also deliver the events that the filter left out, if they meet it now"


class _Events(Body):
    event: str | None = Field(None, description="An event type, or a prefix such as invoice.*")
    event_id: Id | None = None
    tag: Text | None = None
    since: Instant | None = Field(None, description="Accepted at or after")
    until: Instant | None = Field(None, description="Accepted before")
    dry_run: bool = Field(False, description="Only count")

    def selection(self) -> Selection:
        since, until = inputs.instant(self.since, "since"), inputs.instant(self.until, "until")
        named = self.model_dump(include={"account", "webhook", "event", "event_id", "tag"})
        return Selection(**named, since=since, until=until)


class _OfAnyWebhook(_Events):
    account: Id | None = None
    webhook: str | None = None


class RecoveryWish(_Events):
    model_config = example(dry_run=True)

    since: Instant | None = Field(
        None,
        description="By default, the start of the latest outage or the oldest pending delivery",
    )
    missed: bool = Field(True, description="Also deliver the events skipped because of a pause")
    filtered: bool = Field(False, description=_FILTERED)
    resume: bool = Field(False, description="Resume a paused webhook in the same step")


class BulkRecoveryWish(_OfAnyWebhook):
    model_config = example(account=EXAMPLE_ACCOUNT, since="2026-10-12T07:00:00Z", dry_run=True)

    since: Instant = Field(description="Accepted at or after")
    missed: bool = Field(True, description="Also deliver the events skipped because of a pause")
    filtered: bool = Field(False, description=_FILTERED)
    resume: bool = Field(
        False,
        description="Resume those that were paused for failures, or the one named in `webhook`",
    )


class CancellationWish(_OfAnyWebhook):
    model_config = example(account=EXAMPLE_ACCOUNT, event=EXAMPLE_TYPE, dry_run=True)


class Cancellation(Shape):
    id: str | None = Field(description="Null for a dry run")
    status: Literal["running", "done"]
    total: int
    exact: bool = Field(description="If false, counting ran out of time, and there may be more")
    done: int


class Untried(Shape):
    """Why deliveries had no attempt in a recovery."""

    cancelled: int
    erased: int
    filtered: int = Field(description="The event did not meet the webhook's filter")
    stopped: int = Field(description="The webhook was paused or deleted")
    held_behind: int = Field(description="Still pending, behind an earlier event that has failed")
    other: int


class Recovery(Cancellation):
    done: int = Field(description="How many have had their first new attempt")
    delivered: int | None = Field(description="How many that attempt delivered")
    failed_again: int | None = Field(description="How many failed it")
    failed: int = Field(description="Of the total: failed deliveries, which start over")
    missed: int = Field(description="Of the total: events that a pause skipped")
    waiting: int = Field(description="Of the total: pending deliveries, which keep their schedule")
    filtered: int = Field(
        description="Of the total: events that the filter left out, sent if they meet it now"
    )
    earlier: int = Field(description="How many more lie before `since`, and are not sent")
    untried: Untried = Field(description="What became of the rest of the total")
    left_out: int = Field(description="How many more the webhooks that stay paused lack")
    left_out_webhooks: int = Field(description="How many selected webhooks stay paused")
    others_exact: bool = Field(description="If false, `earlier` and `left_out` may be too low")
    expired_until: outputs.Instant | None = Field(
        description="Undelivered events accepted up to this time have passed RETENTION"
    )


@router.post("/webhooks/{webhook_id}/recover", status_code=202, response_model=Reply[Recovery])
async def recover_webhook(
    context: Server, caller: Who, webhook_id: str, body: RecoveryWish
) -> object:
    """Sends all that the webhook lacks from a span. A second call adds to the running one."""
    asked = recoveries.RecoveryRequest(body.selection(), body.missed, filtered=body.filtered)
    if body.dry_run:
        return _reply(await recoveries.estimate(context, caller, webhook_id, asked))
    return _reply(await recoveries.start(context, caller, webhook_id, asked, resume=body.resume))


@router.post("/recover", status_code=202, response_model=Reply[Recovery])
async def recover_selection(context: Server, caller: Who, body: BulkRecoveryWish) -> object:
    """Sends every selected webhook what it lacks. Paused ones are left out, unless resumed."""
    options = body.model_dump(include={"missed", "filtered", "resume", "dry_run"})
    return _reply(await recoveries.of_selection(context, caller, body.selection(), **options))


@router.get("/recoveries/{recovery_id}", response_model=Reply[Recovery])
async def get_recovery(context: Server, caller: Who, recovery_id: str) -> object:
    return _reply(await jobs.find(context, caller, "recover", recovery_id))


@router.post("/cancel", status_code=202, response_model=Reply[Cancellation])
async def cancel_selection(context: Server, caller: Who, body: CancellationWish) -> object:
    """Ends the selected events' pending, failed and skipped deliveries as cancelled."""
    return _reply(await bulk.cancel(context, caller, body.selection(), dry_run=body.dry_run))


@router.get("/cancellations/{cancellation_id}", response_model=Reply[Cancellation])
async def get_cancellation(context: Server, caller: Who, cancellation_id: str) -> object:
    return _reply(await jobs.find(context, caller, "cancel", cancellation_id))


def _reply(job: Job) -> object:
    """Returns every field of a recovery. A cancellation's response model uses some of them."""
    names = ("id", "status", "total", "done", "exact", "delivered", "failed_again", "untried")
    return reply(
        vars(job.found) | job.found.counts._asdict() | {name: getattr(job, name) for name in names}
    )
