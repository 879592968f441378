"""Checks the evidence against the guarantees. It shares no code with Hookwell."""

import math
from collections import Counter, defaultdict
from datetime import UTC, datetime
from itertools import pairwise

from tests.chaos.evidence import LIMITS, attempts_needed


def check(evidence):
    """Returns the violations of each rule."""
    by_delivery = defaultdict(list)
    for arrival in evidence.arrivals:
        by_delivery[arrival.delivery_id].append(arrival)
    return {
        "acknowledged events lost": lost(evidence),
        "changed bodies": changed(evidence, by_delivery),
        "deliveries stuck": stuck(evidence),
        "retries used up": given_up(evidence),
        "attempts charged for our fault": wrongly_charged(evidence, by_delivery),
        "stored results repeated": repeated(evidence, by_delivery),
        "publishers misinformed": [
            status for status in evidence.replies if status not in (202, 503)
        ],
        "started during a hold": sent_during_a_hold(evidence),
        "started after being cancelled": sent_after_cancelling(evidence),
        "sent against the filter": sent_against_the_filter(evidence),
        "keys out of order": out_of_order(evidence),
        "limits exceeded": limits_exceeded(evidence),
        "feeds with a gap, repeat or swap": feed_errors(evidence),
        "pauses without exactly one email": pauses_without_one_email(evidence),
    }


def count_repeats(evidence):
    return len(evidence.arrivals) - len(
        {(one.delivery_id, one.attempt) for one in evidence.arrivals}
    )


def lost(evidence):
    accepted = {(one.webhook_id, one.event_id) for one in evidence.arrivals if one.answer == 200}
    webhooks_of = defaultdict(list)
    for webhook_id, (account, _) in evidence.webhooks.items():
        webhooks_of[account].append(webhook_id)
    return [
        (webhook_id, event_id)
        for event_id in evidence.acknowledged
        for webhook_id in webhooks_of[evidence.offered[event_id][0]]
        if (webhook_id, event_id) not in accepted
        and not is_rightly_cancelled(evidence, webhook_id, event_id)
        and False not in filter_results(evidence, webhook_id, event_id)
    ]


def filter_results(evidence, webhook_id, event_id):
    """Returns the results of all filters that the webhook may have had at acceptance."""
    if evidence.webhooks[webhook_id][1] != "filtered":
        return {True}
    edits, earliest = evidence.filter_edits, evidence.offered_at[event_id]
    latest = evidence.accepted_by.get(event_id, math.inf)

    def was_replaced(edit):
        # An edit that got no response may have been applied later, by a node that was frozen.
        made_by = edit.sent_at + 30_000 if edit.answered_at is None else edit.answered_at
        return any(
            one.sent_at > made_by and one.answered_at and one.answered_at < earliest
            for one in edits
        )

    return {
        edit.leaves_out != evidence.groups[event_id]
        for edit in edits
        if edit.sent_at <= latest and not was_replaced(edit)
    }


def sent_against_the_filter(evidence):
    return [
        one.delivery_id
        for one in of_kind(evidence, "filtered")
        if True not in filter_results(evidence, one.webhook_id, one.event_id)
    ]


def is_rightly_cancelled(evidence, webhook_id, event_id):
    return (webhook_id, event_id) in evidence.cancelled and may_be_cancelled(
        evidence, webhook_id, event_id
    )


def may_be_cancelled(evidence, webhook_id, event_id):
    return event_id in evidence.wrong and any(
        webhook_id in one.webhooks and event_id in one.perhaps for one in evidence.cancellations
    )


def sent_during_a_hold(evidence):
    """The signature's timestamp shows only the second in which a request started."""
    return [
        (one.delivery_id, one.sent_at - hold.placed_at)
        for hold in evidence.holds
        for one in evidence.arrivals
        if hold.placed_at + 1000 < one.sent_at <= hold.ended_at - 1000
        and one.webhook_id in hold.webhooks
    ]


def sent_after_cancelling(evidence):
    of_wrong_events = [one for one in evidence.arrivals if one.event_id in evidence.wrong]
    return [
        (one.delivery_id, one.sent_at - cancellation.answered_at)
        for cancellation in evidence.cancellations
        for one in of_wrong_events
        if one.sent_at > cancellation.answered_at + 1000
        and one.webhook_id in cancellation.webhooks
        and one.event_id in cancellation.surely
    ]


def changed(evidence, by_delivery):
    def is_faithful(arrival):
        account = evidence.webhooks[arrival.webhook_id][0]
        published = evidence.offered.get(arrival.event_id)
        return arrival.authentic and published == (account, arrival.data_digest)

    return [
        delivery_id
        for delivery_id, arrivals in by_delivery.items()
        if len({one.body_digest for one in arrivals}) > 1 or not all(map(is_faithful, arrivals))
    ]


def stuck(evidence):
    ended = ("delivered", "cancelled", "failed")
    return [one for one, (status, _) in evidence.deliveries.items() if status not in ended]


def given_up(evidence):
    """Every receiver accepts an event before its schedule ends, whatever extra attempts it got."""
    return [one for one, (status, _) in evidence.deliveries.items() if status == "failed"]


def wrongly_charged(evidence, by_delivery):
    violations = []
    for delivery_id, (_, attempts) in evidence.deliveries.items():
        arrivals = by_delivery.get(delivery_id, ())
        answers = {(one.attempt, one.answer) for one in arrivals}
        entries = evidence.log.get(delivery_id, ())
        unfounded = [one for one in entries if (one.attempt, one.status_code) not in answers]
        if unfounded or attempts > most_attempts(evidence, arrivals):
            violations.append((delivery_id, *map(describe, unfounded or entries)))
    return violations


def most_attempts(evidence, arrivals):
    if not arrivals:
        return 0
    kind = evidence.webhooks[arrivals[0].webhook_id][1]
    if kind == "down":
        return 1 + max((one.attempt for one in arrivals if one.answer != 200), default=0)
    return attempts_needed(kind, arrivals[0].event_id)


def describe(entry):
    start = datetime.fromtimestamp(entry.started_at / 1000, UTC).isoformat(timespec="milliseconds")
    duration = entry.ended_at - entry.started_at
    return f"attempt {entry.attempt}, at {start} for {duration} ms: {entry.error}"


def repeated(evidence, by_delivery):
    """An attempt whose result was stored in time is logged once, and not begun again."""
    violations = []
    for delivery_id, entries in evidence.log.items():
        in_time = [entry for entry in entries if not entry.stored_late]
        logged_twice = len({entry.attempt for entry in in_time}) < len(in_time)
        begun_again = any(came_again(entry, by_delivery.get(delivery_id, ())) for entry in in_time)
        # No takeover or restart is this quick.
        times = sorted((one.attempt, one.at) for one in by_delivery.get(delivery_id, ()) if one.at)
        doubled = any(a[0] == b[0] and b[1] - a[1] < 300 for a, b in pairwise(times))
        if logged_twice or begun_again or doubled:
            violations.append(delivery_id)
    return violations


def came_again(entry, arrivals):
    """The entry explains one arrival after its start. Its end is known only to a few ms."""
    same = [one for one in arrivals if one.attempt == entry.attempt]
    since_its_start = [one.at for one in same if one.at >= entry.started_at]
    one_more = len(since_its_start) > 1 and max(since_its_start) > entry.ended_at
    return one_more or any(one.signed_at > entry.ended_at + 1000 for one in same)


def pauses_without_one_email(evidence):
    """Each pause must have exactly one email, although the same message may be sent twice.

    That happens if a node is killed between sending and recording it. The window is a few
    milliseconds, so more than one copy in a campaign is a bug.
    """
    texts = dict(evidence.emails).values()
    counts = Counter(webhook for webhook in evidence.paused for text in texts if webhook in text)
    copies = len(evidence.emails) - len(texts)
    miscounted = [webhook for webhook in evidence.paused if counts[webhook] != 1]
    return miscounted + ["copies"] * (copies > 1)


def of_kind(evidence, kind):
    return [one for one in evidence.arrivals if evidence.webhooks[one.webhook_id][1] == kind]


def out_of_order(evidence):
    """Each key's first successes must come in the order accepted, which is the feed's."""
    places = {one: place for feed in evidence.feeds.values() for place, one in enumerate(feed)}
    by_key = defaultdict(dict)
    for one in of_kind(evidence, "ordered"):
        # Cancelling frees the key at once, even of a delivery whose request is on its way.
        if one.answer == 200 and not may_be_cancelled(evidence, one.webhook_id, one.event_id):
            by_key[one.webhook_id, evidence.keys[one.event_id]].setdefault(
                places.get(one.event_id, -1)
            )
    return [key for key, arrived in by_key.items() if list(arrived) != sorted(arrived)]


def limits_exceeded(evidence):
    too_concurrent = [
        one
        for one in of_kind(evidence, "narrow")
        if one.beside >= LIMITS["narrow"]["max_in_flight"]
    ]
    per_second = Counter(
        (one.webhook_id, one.signed_at) for one in of_kind(evidence, "rate_limited")
    )
    # A request is signed a moment after it starts, which may be in the next second.
    return too_concurrent + [
        when
        for when, count in per_second.items()
        if count > LIMITS["rate_limited"]["rate_limit"] + 1
    ]


def feed_errors(evidence):
    violations = []
    for account, feed in evidence.feeds.items():
        places = {event_id: place for place, event_id in enumerate(feed)}
        expected = {one for one in evidence.acknowledged if evidence.offered[one][0] == account}
        sequences = [
            [places[one] for one in told if one in places] for told in evidence.told_in_order
        ]
        if (
            len(places) < len(feed)
            or places.keys() != expected
            or any(one != sorted(one) for one in sequences)
        ):
            violations.append(account)
    return violations
