"""The messages between a node and its executor.

The node first sends a `SenderConfig`, and the executor responds with a `Report` when it is ready.
From then on, the node sends `Commands`. The executor sends a `Report` whenever it has results, and
at least every `HEARTBEAT_SECONDS`.
"""

import msgspec

from hookwell.domain.endpoints.request import Target
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent, SendRequest

HEARTBEAT_SECONDS = 1.0

Results = list[tuple[int, Outcome | NotSent]]  # each with the id of its send request


class Commands(msgspec.Struct, array_like=True, gc=False):
    """The executor applies the fields in order, so a permit never covers a recalled request."""

    recalled: set[int]  # values of `SendRequest.recall_key`
    permit: float  # until when requests for deliveries may be written; see `outbound/gate.py`
    ping_permits: dict[int, float]  # the permit of each open ping, by its id
    # A target contains a webhook's URL and decrypted credentials. It is sent once for each revision
    # of the webhook, and None means the last one that was sent. A ping's target is not kept.
    requests: list[tuple[SendRequest, Target | None]]


class Report(msgspec.Struct, array_like=True, gc=False):
    results: Results
    traceback: str | None = None  # of an unexpected exception, for the node to log
