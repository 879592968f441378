from hookwell.actions import recoveries
from hookwell.api import inputs
from hookwell.api.outputs import Recovery, Reply, reply
from hookwell.api.routing import Server, Who, new_router

router = new_router("Recoveries")


@router.post("/webhooks/{webhook_id}/recover", status_code=202, response_model=Reply[Recovery])
async def recover_webhook(
    context: Server, caller: Who, webhook_id: str, body: inputs.RecoveryWish
) -> object:
    """Replays the failed deliveries of a span. The same call again gives the running recovery."""
    since, until = inputs.instant(body.since, "since"), inputs.instant(body.until, "until")
    wish = recoveries.Wish(since, until, body.missed)
    if not body.dry_run:
        return reply(await recoveries.start(context, caller, webhook_id, wish, resume=body.resume))
    found = await recoveries.estimate(context, caller, webhook_id, wish)
    return reply({"id": None, "status": "done", "total": found.failed + found.missed, "done": 0})


@router.get("/recoveries/{recovery_id}", response_model=Reply[Recovery])
async def get_recovery(context: Server, caller: Who, recovery_id: str) -> object:
    return reply(await recoveries.get(context, caller, recovery_id))
