"""Routes that recover or cancel the deliveries of a selection of events."""

from typing import Literal

from pydantic import Field

from hookwell.actions import bulk, jobs, recoveries
from hookwell.api import inputs, outputs
from hookwell.api.inputs import EXAMPLE_ACCOUNT, EXAMPLE_TYPE, Body, Id, Instant, Text, example
from hookwell.api.outputs import Reply, Shape, reply
from hookwell.api.routing import CurrentCaller, RequestContext, new_router
from hookwell.domain.jobs.job import Job
from hookwell.domain.jobs.selection import Selection

router = new_router("Recovering and cancelling")

_FILTERED = "Also deliver events that were filtered out but match the filter now. Needs `since`"


class _Events(Body):
    event: str | None = Field(None, description="An event type, or a prefix such as invoice.*")
    event_id: Id | None = None
    tag: Text | None = None
    since: Instant | None = Field(None, description="Only events accepted at or after this time")
    until: Instant | None = Field(None, description="Only events accepted before this time")
    dry_run: bool = Field(False, description="Count the deliveries, and change nothing")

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
        description="Only events accepted at or after this time. By default it is the start of "
        "the latest outage, or the time of the oldest pending delivery",
    )
    missed: bool = Field(True, description="Also deliver events skipped during a pause")
    filtered: bool = Field(False, description=_FILTERED)
    resume: bool = Field(False, description="Resume the webhook first, if it is paused")


class BulkRecoveryWish(_OfAnyWebhook):
    model_config = example(account=EXAMPLE_ACCOUNT, since="2026-10-12T07:00:00Z", dry_run=True)

    since: Instant = Field(description="Only events accepted at or after this time")
    missed: bool = Field(True, description="Also deliver events skipped during a pause")
    filtered: bool = Field(False, description=_FILTERED)
    resume: bool = Field(
        False,
        description="First resume the webhooks that were paused because of failures, "
        "or the webhook named in `webhook`",
    )


class CancellationWish(_OfAnyWebhook):
    model_config = example(account=EXAMPLE_ACCOUNT, event=EXAMPLE_TYPE, dry_run=True)


class Cancellation(Shape):
    id: str | None = Field(description="Null for a dry run")
    status: Literal["running", "done"]
    total: int
    exact: bool = Field(description="If false, counting timed out and `total` may be too low")
    done: int


class Untried(Shape):
    """Counts the deliveries that the recovery made no attempt for, by reason."""

    cancelled: int
    erased: int
    filtered: int = Field(description="The event did not match the webhook's filter")
    stopped: int = Field(description="The webhook was paused or deleted")
    held_behind: int = Field(
        description="The delivery still waits for an earlier event that failed"
    )
    other: int


class Recovery(Cancellation):
    done: int = Field(description="How many deliveries have had their first new attempt")
    delivered: int | None = Field(description="How many succeeded at that attempt")
    failed_again: int | None = Field(description="How many failed at that attempt")
    failed: int = Field(description="Failed deliveries in `total`. Their retry schedule restarts")
    missed: int = Field(description="Events in `total` that were skipped during a pause")
    waiting: int = Field(description="Pending deliveries in `total`. They keep their schedule")
    filtered: int = Field(
        description="Filtered-out events in `total`. They are sent if they match the filter now"
    )
    earlier: int = Field(description="Undelivered events from before `since`, which are not sent")
    untried: Untried = Field(description="Why the other deliveries in `total` had no attempt")
    left_out: int = Field(description="Undelivered events of the webhooks that stay paused")
    left_out_webhooks: int = Field(description="How many selected webhooks stay paused")
    others_exact: bool = Field(description="If false, `earlier` and `left_out` may be too low")
    expired_until: outputs.Instant | None = Field(
        description="RETENTION has removed the undelivered events accepted up to this time"
    )


@router.post("/webhooks/{webhook_id}/recover", status_code=202, response_model=Reply[Recovery])
async def recover_webhook(
    context: RequestContext, caller: CurrentCaller, webhook_id: str, body: RecoveryWish
) -> object:
    """Sends the webhook all its undelivered events from a period of time.

    If a recovery is already running, this request extends it.
    """
    asked = recoveries.RecoveryRequest(body.selection(), body.missed, filtered=body.filtered)
    if body.dry_run:
        return _response(await recoveries.estimate(context, caller, webhook_id, asked))
    return _response(await recoveries.start(context, caller, webhook_id, asked, resume=body.resume))


@router.post("/recover", status_code=202, response_model=Reply[Recovery])
async def recover_selection(
    context: RequestContext, caller: CurrentCaller, body: BulkRecoveryWish
) -> object:
    """Sends each selected webhook its undelivered events.

    Paused webhooks are skipped, unless `resume` resumes them.
    """
    options = body.model_dump(include={"missed", "filtered", "resume", "dry_run"})
    return _response(await recoveries.of_selection(context, caller, body.selection(), **options))


@router.get("/recoveries/{recovery_id}", response_model=Reply[Recovery])
async def get_recovery(context: RequestContext, caller: CurrentCaller, recovery_id: str) -> object:
    """Returns the progress of a recovery."""
    return _response(await jobs.find(context, caller, "recover", recovery_id))


@router.post("/cancel", status_code=202, response_model=Reply[Cancellation])
async def cancel_selection(
    context: RequestContext, caller: CurrentCaller, body: CancellationWish
) -> object:
    """Cancels the pending, failed and skipped deliveries of the selected events."""
    return _response(await bulk.cancel(context, caller, body.selection(), dry_run=body.dry_run))


@router.get("/cancellations/{cancellation_id}", response_model=Reply[Cancellation])
async def get_cancellation(
    context: RequestContext, caller: CurrentCaller, cancellation_id: str
) -> object:
    """Returns the progress of a cancellation."""
    return _response(await jobs.find(context, caller, "cancel", cancellation_id))


def _response(job: Job) -> object:
    """Returns every field of a recovery. A cancellation's response model uses some of them."""
    names = ("id", "status", "total", "done", "exact", "delivered", "failed_again", "untried")
    return reply(
        vars(job.found) | job.found.counts._asdict() | {name: getattr(job, name) for name in names}
    )
