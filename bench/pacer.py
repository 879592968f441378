"""Times events from publish to arrival, at a steady rate.

This is an open-loop test. Each event is timed from when it was scheduled to be published, even if
earlier events are late, so a stall counts against every event that it delays.
"""

import math
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

from bench.processes import Failed

RATE = 200
WARM_UP_SECONDS = 0.5


def latencies(receiver, publish, accounts, seconds, patience=30, *, rate=RATE, disturbance=None):
    """Returns each event's latency in milliseconds.

    The latency is infinite if the event is still missing after `patience` more seconds.
    `publish(account, event_id)` returns the id of the delivery. `disturbance()` is called on
    another thread just before the first timed event, and must return by itself.
    """
    warm_up, published, arrived = round(rate * WARM_UP_SECONDS), [], {}
    disturbing = None

    def collect():
        for delivery, at in receiver.stamps():
            arrived.setdefault(delivery, at)

    with ThreadPoolExecutor(64) as threads:
        start = time.time()
        for n in range(warm_up + round(rate * seconds)):
            due, event_id = start + n / rate, uuid.uuid4().hex
            collect()
            time.sleep(max(0, due - time.time()))
            if disturbance and n == warm_up:
                disturbing = threads.submit(disturbance)
            published.append((threads.submit(publish, accounts[n % len(accounts)], event_id), due))
        deadline = time.time() + patience
        while time.time() < deadline and not all(
            call.done() and call.result() in arrived for call, _ in published
        ):
            time.sleep(0.02)
            collect()
    if disturbing:
        disturbing.result()  # If the disturbance failed, the measurement would prove nothing.
    return [
        1000 * (arrived.get(call.result(), math.inf) - due) for call, due in published[warm_up:]
    ]


def all_arrived(times):
    if missing := times.count(math.inf):
        raise Failed(f"{missing:,} of {len(times):,} timed events did not arrive")
    return times
