import pytest

from hookwell.domain.delivery.diagnosis import PendingDelivery, forecast_pause
from hookwell.domain.delivery.lifecycle import Policy

NOW = 1000
LAST, SECOND_LAST = PendingDelivery(2, 1005, True), PendingDelivery(1, 1001, True)


@pytest.mark.parametrize(
    ("pause_after", "failures", "oldest", "more", "expected"),
    [
        (2, 0, [SECOND_LAST, LAST], False, (1005, 2, 1101)),
        (2, 1, [SECOND_LAST, LAST], False, (1005, 1, 1005)),
        (2, 7, [LAST], False, (1005, 1, 1005)),
        (1, 0, [LAST._replace(counts=False), SECOND_LAST], False, (1005, 1, 1101)),
        (1, 0, [PendingDelivery(0, 1, True)], False, (1110, 1, 1110)),
        (2, 0, [LAST], False, (1005, 2, 1110)),
        (2, 0, [LAST], True, (1005, 2, None)),
        (2, 1, [], False, (None, 1, 1110)),
        (0, 0, [LAST], False, (1005, None, None)),
    ],
)
def test_the_forecast_follows_the_schedule(pause_after, failures, oldest, more, expected):
    policy = Policy((10, 100), pause_after, True, "", 0, 0)
    assert forecast_pause(policy, failures, oldest, NOW, there_are_more=more) == expected
