from typing import NamedTuple

from hookwell.scheduler.owned_lanes import PollQueue


class Lane(NamedTuple):
    account: str


def test_a_cheap_account_does_not_wait_for_a_queue_that_has_fallen_behind():
    polls = PollQueue(lambda account, now: 2.0 if account.startswith("slow") else 0.1)
    for number in range(2500):
        polls.add(Lane(f"slow-{number}"), now=0)
    polls.add(Lane("healthy"), now=5)
    assert Lane("healthy") in polls.pop(48, now=5)

    for number in range(100):
        polls.add(Lane(f"quick-{number}"), now=5)
    assert sum(lane.account.startswith("slow") for lane in polls.pop(48, now=5)) == 42
