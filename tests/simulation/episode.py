"""One seeded run: many kinds of customer, bursts of faults, and then calm until all is sent."""

from collections import Counter

from hookwell.domain.times import SECOND
from hookwell.store.admin import follow_ups, webhooks
from tests.simulation.endpoints import HANGS, Endpoint, LimitedEndpoint
from tests.simulation.faults import FAULTS
from tests.simulation.operators import WATCH_SECONDS, Operator, Scope
from tests.simulation.world import World

HEALTHY, PATIENT = "healthy", "patient"
EVENTS_PER_SECOND = 5  # For all the other accounts together.
WAITS = ["lookup_seconds", "token_seconds", "handshake_seconds"]
LONGEST_WAIT_SECONDS = 1.9  # Longer than a change may take to apply, but within the timeout.
LONGEST_DRAIN_SECONDS = 900
LONGEST_SILENCE_SECONDS = 60  # After this, whatever is left counts as stuck.


class Episode:
    def __init__(self, seed, faults):
        shapes = [(1, 14, 12), (2, 28, 8192), (3, 14, 8192), (2, 14, 12)]
        nodes, slots, lanes = shapes[seed % len(shapes)]
        self.world = World(seed, nodes, slots, timeout=2, lanes=lanes, schedule=(1, 2, 4))
        self.operator = Operator(self.world)
        self.faults = Counter()
        self.disturbances = []  # The start and end time of each.
        self._faults_left = faults
        self._busy = True

    def run(self):
        world = self.world
        self._add_customers()
        for loop in (self._publish_healthy, self._publish, self._edit, self._operate, self._sweep):
            loop()
        self._publish_patient()
        world.run(10)
        while self._faults_left:
            if world.random.random() < 0.5:
                self._hold_everything()
            for _ in range(min(self._faults_left, world.random.randint(1, 30))):
                self._inject()
                world.run(world.random.expovariate(2))
            world.run(max(0, self.calm_at - world.time) + world.random.choice([0, 3, 12]))
        self._hold_everything()  # After this last hold, no publish wakes a lane.
        world.run(1)
        self._drain()
        return self

    def _drain(self):
        world, began = self.world, self.world.time
        self._busy = False
        world.run(max(0, self.calm_at - began))
        while (
            world.time < began + LONGEST_DRAIN_SECONDS
            and world.time < max(began, world.requests[-1].at) + LONGEST_SILENCE_SECONDS
            and world.sql(
                "SELECT 1 FROM queue UNION SELECT 1 FROM background_jobs WHERE cursor > ''"
            )
        ):
            world.run(1)
        world.run(5)

    @property
    def calm_at(self):
        return max(until for _, until in self.disturbances)

    def _add_customers(self):
        add, pick = self.world.add_webhook, self.world.random.choice
        add(HEALTHY, Endpoint())
        for number in range(12):
            account = f"account-{number}"
            for _ in range(pick([1, 1, 2])):
                endpoint = Endpoint(pick([0.005, 0.05, 0.4, 1.2, HANGS]), fails=pick([0, 0, 3]))
                if wait := pick([None, None, None, *WAITS]):
                    setattr(endpoint, wait, LONGEST_WAIT_SECONDS)
                options = {"max_in_flight": pick([1, 3, 512]), "rate_limit": pick([None, None, 2])}
                options["filter"] = pick([None, None, "simulated by `meets_filters`"])
                add(account, endpoint, ordered=pick([False, True]), **options)
        add("limited", LimitedEndpoint(rate=3, burst=2, retry_after=2))
        others = self.world.sql("SELECT id FROM accounts WHERE id <> ? ORDER BY pk", HEALTHY)
        self._accounts = [account for (account,) in others]
        # Its attempts last longer than a lease and the wait before a takeover together.
        add(PATIENT, Endpoint(24), timeout=25 * SECOND, max_in_flight=1)

    def _inject(self):
        world = self.world
        nodes = [node for node in world.nodes if node.alive]
        if nodes:
            fault = world.random.choice(FAULTS)
            seconds = fault(world, world.random.choice(nodes))
            self.disturbances.append((world.time, world.time + seconds))
            self.faults[fault.__name__.replace("_", " ")] += 1
            self._faults_left -= 1

    def _publish_healthy(self):
        if self._busy:
            self.world.publish_on_a_node(HEALTHY)
            self.world.after(0.5, self._publish_healthy)

    def _publish_patient(self):
        if self._busy:
            self.world.publish_on_a_node(PATIENT)
            self.world.after(25, self._publish_patient)

    def _publish(self):
        chance = self.world.random
        if self._busy:
            count = chance.choice([1, 1, 1, 2, 12])
            size = 9000 if chance.random() < 0.05 else 1
            kind = chance.choice(["a", "a", "wrong.a", "wrong.b"])
            what = (chance.choice(self._accounts), count, chance.choice("ab"), size, kind)
            self.world.publish_on_a_node(*what, slow=chance.random() < 0.2)
            self.world.after(chance.expovariate(EVENTS_PER_SECOND / count), self._publish)

    def _edit(self):
        world = self.world
        if not self._busy:
            return
        pk = world.random.choice(list(world.endpoints)[1:])
        if world.sql("SELECT 1 FROM webhooks WHERE pk = ? AND status = 'paused'", pk):
            world.change(pk, _resume, world.now.wall)
        elif world.random.random() < 0.3:
            world.change(pk, webhooks.pause, "manual", "admin", world.now.wall)
            if world.random.random() < 0.5:
                world.change(pk, _resume, world.now.wall)
        else:
            world.change(pk, webhooks.change, description=f"edited at {world.time}")
        world.after(world.random.expovariate(0.5), self._edit)

    def _operate(self):
        world, operator, chance = self.world, self.operator, self.world.random
        if not self._busy:
            return
        world.after(chance.expovariate(1), self._operate)
        if not operator.can_act:
            return
        webhook = chance.choice(list(world.endpoints.values())[1:]).webhook
        scope = Scope(webhook.account_pk, chance.choice([None, webhook.pk]))
        action = chance.choice(["hold", "hold", "cancel", "cancel a type", "retry"])
        late = chance.choice([0, 2, 6])
        if action == "hold":
            self._hold(scope)
        elif action == "cancel":
            operator.cancel(scope, since=world.now.wall - 3 * SECOND, reached_in=late)
        elif action == "cancel a type":
            scope, prefix = chance.choice([scope, Scope()]), chance.choice(["wrong.", "wrong.a"])
            operator.cancel(scope, prefix, world.now.wall - 60 * SECOND, reached_in=late)
        else:
            operator.retry_now()

    def _hold(self, scope):
        """Places a hold, and returns the seconds until it ends."""
        chance = self.world.random
        seconds, begins_in = chance.uniform(1.5, 6), chance.choice([0, 0, 1])
        self.operator.hold(scope, seconds, timed=chance.random() < 0.5, begins_in=begins_in)
        return begins_in + seconds

    def _hold_everything(self):
        if self.operator.can_act:
            now = self.world.time
            self.disturbances.append((now, now + self._hold(Scope()) + WATCH_SECONDS))

    def _sweep(self):
        world = self.world
        while world.database_works and world.transact(
            follow_ups.fail_halted_deliveries, world.policy, world.now.wall
        ):
            pass
        world.after(2, self._sweep)


def _resume(conn, pk, now):
    webhooks.resume(conn, [pk], "admin", now)
