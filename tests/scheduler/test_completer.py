from hookwell.domain.delivery.cycles import Cycle, CycleReport, RejectedResult
from hookwell.worker.dispatch.completer import Completer


def test_a_rejected_result_is_offered_again_each_second_while_others_keep_being_rejected():
    completer, offers = Completer(), []
    for number in range(9):
        now = number / 4
        completer.add(f"result {number}", now)
        offered = completer.offer(now, everything=False)
        offers += [now] * ("result 0" in offered)
        report = CycleReport(rejected=[RejectedResult(one, "planted") for one in offered])
        completer.stored(Cycle("node", number, 0, 0, offered), report, now)
    assert offers == [0, 1, 2]
