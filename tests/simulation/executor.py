"""Simulates a node's executor, which keeps running while the node is frozen. Its gate is real."""

from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.send_requests import NotSent
from hookwell.domain.times import SECOND
from hookwell.outbound.gate import Gate, GatedAttempt
from tests.simulation.endpoints import Request

TOKEN_LIFE_SECONDS = 2


class Executor:
    def __init__(self, node, report):
        self.node, self.world, self.report = node, node.world, report
        self.gate = Gate(lambda: self.world.time, self.after)
        self.open = {}  # Attempts by start id.
        self._alive = True
        self._review()

    def submit(self, start, send_request):
        attempt = self.open[start.id] = Attempt(self, start, send_request)
        self.gate.enter(attempt)
        chance = self.world.random
        attempt.after(chance.uniform(0, 0.1 if chance.random() < 0.002 else 0.002), attempt.begin)

    def kill(self):
        """Returns the id of each open attempt, with its request if it had written one."""
        lost, self.open, self._alive = self.open, {}, False
        for attempt in lost.values():
            if attempt.request:
                attempt.request.ended_at = self.world.time
        return [(start_id, attempt.request) for start_id, attempt in lost.items()]

    def after(self, seconds, action):
        self.world.after(seconds, lambda: self._alive and action())

    def _review(self):
        self.gate.review()
        self.after(1, self._review)


class Attempt(GatedAttempt):
    """Waits for its lookup and its token, then at the gate, and then for its connection."""

    request = None

    def __init__(self, executor, start, send_request):
        self.send_request, self._start = send_request, start
        self._executor, self._world = executor, executor.world
        self._endpoint = self._world.endpoints[send_request.webhook_pk]

    def after(self, seconds, action, *args):
        """Runs the action later, unless the attempt has ended by then."""
        executor = self._executor
        executor.after(seconds, lambda: self.send_request.id in executor.open and action(*args))

    def begin(self):
        world, endpoint = self._world, self._endpoint
        if self.is_too_late(world.time):
            self._end(NotSent())
            return
        self.started = True
        if self._executor.node.is_cut_off or not (world.network_works and endpoint.reachable):
            world.failed_connections += 1
            self.after(0.02, self._end, Outcome(20, error="no route", not_connected=True))
            return
        if endpoint.token_seconds and endpoint.token_at + TOKEN_LIFE_SECONDS < world.time:
            endpoint.token_at = world.time + self._up_to(endpoint.token_seconds)
        wait = max(self._up_to(endpoint.lookup_seconds), endpoint.token_at - world.time)
        self._spend(wait, self._connect)

    def resume(self):
        self.after(0, self._connect)

    def withdraw(self):
        if not self.request:
            self._end(NotSent())

    def _connect(self):
        if self._executor.gate.admit(self):
            self._spend(self._up_to(self._endpoint.handshake_seconds), self._write)

    def _write(self):
        world, start, claim = self._world, self._start, self._start.claim
        if not self._executor.gate.let_through(self):
            self._end(NotSent())
            return
        outcome = self._endpoint.answer(
            claim, world.time, start.timeout / SECOND - self.seconds_used
        )
        seconds = outcome.duration_ms / SECOND
        outcome.duration_ms += round(self.seconds_used * SECOND)
        request = self.request = Request(
            claim, start.webhook.revision, world.time, world.time + seconds, outcome, world.now.wall
        )
        request.outlasts_a_stop = start.timeout > world.limits.timeout
        self._executor.node.unstored[claim.delivery_pk, claim.claim_token] = request
        world.requests.append(request)
        world.requests_after_long_waits += self.seconds_used > 1
        self._endpoint.requests.append(request)
        self.after(seconds, self._end, outcome)

    def _up_to(self, seconds):
        return seconds and self._world.random.uniform(0, seconds)

    def _spend(self, seconds, then):
        self.seconds_used += seconds
        if seconds:
            self.after(seconds, then)
        else:
            then()

    def _end(self, result):
        del self._executor.open[self.send_request.id]
        self._executor.gate.leave(self)
        self._executor.report(self.send_request.id, result)
