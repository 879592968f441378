from hookwell.actions import recoveries
from hookwell.api import inputs
from hookwell.api.outputs import Recovery, Reply, reply
from hookwell.api.routing import Server, Who, new_router
from hookwell.domain import records

router = new_router("Recoveries")

_NOT_BEGUN = {"id": None, "status": "done", "done": 0, "delivered": 0, "failed_again": 0}


@router.post("/webhooks/{webhook_id}/recover", status_code=202, response_model=Reply[Recovery])
async def recover_webhook(
    context: Server, caller: Who, webhook_id: str, body: inputs.RecoveryWish
) -> object:
    """Sends all that the webhook lacks from a span. A second call adds to the running one."""
    since, until = inputs.instant(body.since, "since"), inputs.instant(body.until, "until")
    asked = recoveries.RecoveryRequest(since, until, body.missed)
    if not body.dry_run:
        started = await recoveries.start(context, caller, webhook_id, asked, resume=body.resume)
        return _reply(started)
    return _reply(await recoveries.estimate(context, caller, webhook_id, asked))


@router.get("/recoveries/{recovery_id}", response_model=Reply[Recovery])
async def get_recovery(context: Server, caller: Who, recovery_id: str) -> object:
    return _reply(await recoveries.get(context, caller, recovery_id))


def _reply(found: records.Recovery | recoveries.Estimate) -> object:
    """An estimate has counts, and no progress."""
    progress = {name: getattr(found, name, default) for name, default in _NOT_BEGUN.items()}
    counts = {"total": found.counts.total, **found.counts._asdict(), "earlier": found.earlier}
    return reply(progress | counts)
