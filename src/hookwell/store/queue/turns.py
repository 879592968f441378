"""A turn: all that a worker has to tell and ask the database, in one transaction."""

from sqlalchemy import Connection

from hookwell.domain.delivery.flow import LONGEST_GAP
from hookwell.domain.delivery.lifecycle import Policy
from hookwell.domain.delivery.turns import (
    UNKNOWN_REVISION,
    Check,
    Claim,
    Claimed,
    LanePoll,
    Report,
    Settlement,
    Turn,
)
from hookwell.store.admin import accounts, webhooks
from hookwell.store.db.sql import Exclusive, wait_for_exclusive
from hookwell.store.jobs import cancellations
from hookwell.store.queue import holds, lanes, pending, results, taking


def take_turn(conn: Connection, turn: Turn, policy: Policy) -> Report:
    holder, now = turn.holder, turn.now
    wait_for_exclusive(conn, Exclusive.TURN, holder)
    touched = [one.webhook_pk for some in (turn.attempts, turn.returned) for one in some]
    webhooks.lock(conn, [*touched, *turn.polls])
    pending.put_back(conn, turn.returned)
    record = results.record_what_can_be if turn.isolate else results.record
    pauses, refused = record(conn, holder, turn.attempts, policy, now)
    # Before the news: a cancellation that ends in between has by then changed the webhooks.
    cancelled = cancellations.lanes_of_worker(conn, holder) if turn.collect_news else set()
    news = lanes.collect_news(conn, holder) if turn.collect_news else {}
    # An erased account's lanes can be removed at once, and so leave no news.
    erased = accounts.erasures(conn) if turn.collect_news else turn.erased_accounts
    revisions = lanes.revisions(conn, holder) if erased != turn.erased_accounts else None

    polls, claimed = dict(turn.polls), []
    if turn.claim:
        claimed = lanes.claim(conn, holder, turn.claim, now)
        polls |= {one.webhook_pk: _first_poll(one, turn.claim, turn) for one in claimed}
    # Locked before the survey, so that nothing is published between finding a lane empty and
    # releasing it. A lane that is being published to right now is left for another turn.
    locked = lanes.try_lock(conn, [pk for pk, poll in polls.items() if poll.release or poll.pace])
    surveys = pending.survey(conn, holder, polls, now) if polls else {}
    found = taking.take_from_lanes(conn, turn, polls, surveys, policy)

    # What was learnt of an endpoint may be void if its webhook has changed since.
    current = [
        pk for pk in locked & found.keys() if polls[pk].revision in (None, found[pk].revision)
    ]
    paces = {pk: pace for pk in current if (pace := polls[pk].pace)}
    lanes.save_paces(conn, holder, paces)
    for pk in paces:
        found[pk].saved = True

    idle = {pk for pk in current if polls[pk].release and not found[pk].jobs}
    idle -= {one.attempt.webhook_pk for one in refused}
    released = {pk: found.pop(pk).due_at for pk in idle}
    # The queue may show as taken what the worker does not have: what a publish is just handing
    # off, or after a failover, what it has long finished with.
    if forgotten := [pk for pk in idle if surveys[pk].has_taken]:
        pending.put_back_all(conn, forgotten)
        released |= dict.fromkeys(forgotten, now)
    lanes.release(conn, holder, released, now)
    left_due = [pk for pk, due_at in released.items() if due_at == now]
    report = Report(pauses, refused, claimed, found, news, left_due)
    if turn.may_release or turn.collect_news:
        report.first_due = lanes.first_due(conn)
    report.on_hold = {pk for pk in found if surveys[pk].on_hold}
    report.cancelled, report.erased_accounts, report.revisions = cancelled, erased, revisions
    if turn.collect_news:  # what was taken earlier may since have been held
        report.on_hold.update(holds.lanes_of_worker(conn, holder, now))
    return report


def check(conn: Connection, wanted: Check) -> Report:
    """Only reads. It covers every lane, as a turn may have collected news and not yet told it."""
    cancelled = cancellations.lanes_of_worker(conn, wanted.holder)  # first, as in a turn
    revisions = lanes.revisions(conn, wanted.holder)
    on_hold = set(holds.lanes_of_worker(conn, wanted.holder, wanted.now))
    return Report(on_hold=on_hold, cancelled=cancelled, revisions=revisions)


def settle(conn: Connection, settlement: Settlement, policy: Policy) -> Report:
    holder, now, in_flight = settlement.holder, settlement.now, settlement.in_flight
    wait_for_exclusive(conn, Exclusive.TURN, holder)  # the last turn may still be committing
    held = lanes.held_by(conn, holder)
    webhooks.lock(conn, [*held, *(one.webhook_pk for one in settlement.attempts)])
    pauses, refused = results.record_what_can_be(conn, holder, settlement.attempts, policy, now)
    lanes.lock(conn, held)  # first, as a publish may be taking from them
    pending.put_back_all(conn, held, keep=in_flight)
    lanes.save_paces(conn, holder, settlement.paces)
    lanes.free(conn, set(held) - {job.webhook_pk for job in in_flight}, now)
    return Report(pauses, refused)


def _first_poll(lane: Claimed, claim: Claim, turn: Turn) -> LanePoll:
    if lane.pace.pushback_rate and lane.pace.next_start_at > turn.now + LONGEST_GAP:
        return LanePoll(lane.account_pk, want=0, revision=UNKNOWN_REVISION)
    want = min(lane.pace.width, claim.want_each)
    # Varied, or a lane that is held for one poll at a time would always favour one line.
    return LanePoll(lane.account_pk, want, rotation=turn.ticket, release=True)
