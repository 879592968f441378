import pytest

from hookwell.domain.delivery.lifecycle import (
    Attempt,
    Decision,
    ResultValidity,
    WebhookHealth,
    judge,
    may_pause,
)
from hookwell.domain.delivery.tiers import share_out
from hookwell.domain.endpoints.endpoint_key import EndpointKey
from hookwell.domain.http.outcomes import outcome_of_status
from hookwell.settings import Settings

POLICY = Settings().policy
AILING = WebhookHealth(consecutive_failures=19, failing_since=5)
CURRENT, LATE, TAKEN_OVER, HALTED, ERASED, CANCELLED, SUPERSEDED = ResultValidity


def attempt(number, status):
    return Attempt(
        delivery_id="d",
        delivery_pk=1,
        webhook_pk=1,
        generation=0,
        run=0,
        claim_token=1,
        number=number,
        endpoint_key=EndpointKey("https://example.com"),
        started_at=1000,
        finished_at=1200,
        outcome=outcome_of_status(status, 200),
    )


@pytest.mark.parametrize(
    ("number", "status", "standing", "expected"),
    [
        (1, 200, CURRENT, ("delivered", WebhookHealth(streak=1), None, None)),
        (1, 500, CURRENT, ("pending", AILING, 61_200, None)),
        (6, 500, CURRENT, ("pending", AILING, 86_401_200, None)),
        (7, 500, CURRENT, ("failed", WebhookHealth(20, 5), None, "failures")),
        (9, 500, CURRENT, ("failed", WebhookHealth(20, 5), None, "failures")),
        (1, 410, CURRENT, ("failed", WebhookHealth(20, 5), None, "gone")),
        (1, 200, LATE, ("delivered", AILING, None, None)),
        (1, 410, LATE, ("pending", AILING, 61_200, None)),
        (7, 500, LATE, ("failed", AILING, None, None)),
        (1, 200, TAKEN_OVER, ("delivered", AILING, None, None)),
        (1, 200, HALTED, ("delivered", AILING, None, None)),
        (1, 410, HALTED, ("failed", AILING, None, None)),
        (1, 410, CANCELLED, ("cancelled", AILING, None, None)),
    ],
)
def test_what_follows_an_attempt(number, status, standing, expected):
    verdict = judge(attempt(number, status), standing, AILING, POLICY)
    assert (verdict.status, verdict.health, verdict.retry_at, verdict.pause) == expected


@pytest.mark.parametrize(
    ("status", "standing"), [(200, SUPERSEDED), (410, SUPERSEDED), (410, TAKEN_OVER)]
)
def test_some_attempts_are_only_logged(status, standing):
    assert judge(attempt(7, status), standing, AILING, POLICY) is None


def test_an_outage_begins_with_its_first_failed_attempt_and_counts_no_delivery_yet():
    assert judge(attempt(1, 503), CURRENT, WebhookHealth(), POLICY) == Decision(
        "pending",
        "The endpoint answered 503 Service Unavailable.",
        WebhookHealth(0, 1000),
        61_200,
        streak=0,
    )


def test_only_a_gone_or_a_last_failure_may_pause():
    cases = [(1, 200), (7, 200), (6, 500), (7, 500), (1, 410)]
    assert [may_pause(attempt(*case), POLICY) for case in cases] == [
        False,
        False,
        False,
        True,
        True,
    ]


def test_new_events_a_recovery_and_the_retries_closest_to_their_end_share_a_lane():
    assert share_out(32, [0], 0) == {0: 32}
    assert share_out(32, [1, 4], 0) == {4: 32}
    assert share_out(32, [0, 1, 4], 0) == {0: 16, 4: 16}
    assert share_out(30, [0, 1, 4, 8], 0) == {0: 10, 4: 10, 8: 10}
    assert [share_out(1, [0, 1, 4, 8], turn) for turn in range(3)] == [{4: 1}, {0: 1}, {8: 1}]
