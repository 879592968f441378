"""The faults to inject. Each returns the number of seconds for which it may delay deliveries."""

from functools import partial

from hookwell.domain.times import HOUR, SECOND
from hookwell.store.admin import webhooks
from hookwell.store.dispatch import rescheduling
from tests.simulation.node import GRACE_SECONDS


def _takeover(node):
    return node.lease_seconds + GRACE_SECONDS + 2


def crash(world, node):
    down = world.random.uniform(0, 8)
    node.crash()
    world.after(down, node.start)
    return down + _takeover(node)


def graceful_stop(world, node):
    down = world.random.uniform(0, 4)
    node.stop(down)
    return world.timeout + down + _takeover(node)


def freeze(world, node):
    seconds = world.random.uniform(0.1, 2 * node.lease_seconds)
    node.frozen_until = max(node.frozen_until, world.time + seconds)
    return seconds + _takeover(node)


def edits_during_a_freeze(world, node):
    """Edits the webhooks with the longest waits, just after some of their attempts have begun."""
    waiting = [one.webhook for one in world.endpoints.values() if one.has_long_waits]
    for webhook in waiting:
        world.publish(webhook.account, 2)
        world.after(0.15, partial(world.change, webhook.pk, webhooks.change, description="edited"))
    world.after(0.1, freeze, world, node)
    return 0.1 + 2 * node.lease_seconds + _takeover(node)


def lost_lease(world, node):
    """The node's heartbeats fail, while its dispatch cycles continue."""
    seconds = world.random.uniform(1, 2 * node.lease_seconds)
    node.silent_until = max(node.silent_until, world.time + seconds)
    return seconds + _takeover(node)


def commits_of_unknown_fate(world, node):
    node.cycle_fates += world.random.choices(["lost", "unknown", "known"], k=4)
    node.unsure_until = world.time + 1
    return 3


def dead_executor(world, node):
    node.kill_the_executor()
    return 3


def _switch_off(world, what, seconds):
    setattr(world, what, False)
    world.after(seconds, setattr, world, what, True)
    return seconds


def database_away(world, node):
    return _switch_off(world, "database_works", world.random.uniform(0.1, 10)) + _takeover(node)


def lost_signals(world, node):
    return _switch_off(world, "signals_arrive", world.random.uniform(1, 5)) + 1


def network_down(world, node):
    return _switch_off(world, "network_works", world.random.uniform(1, 10)) + 8


def slow_cycles(world, node):
    """Cycles wait for a lock and then for the disk, while reads stay fast."""
    seconds = world.random.uniform(1, 6)
    node.slow_cycles_until = world.time + seconds
    return seconds + 8


def rejected_results(world, node):
    seconds, name = world.random.uniform(0.5, 5), f"refuse_{next(world.serial)}"
    world.sql(
        f"CREATE TRIGGER {name} BEFORE INSERT ON attempts WHEN NEW.delivery_pk % 7 = 0"
        " BEGIN SELECT RAISE(ABORT, 'planted'); END"
    )
    world.triggers.append((name, world.time + seconds))
    world.after(seconds, _drop_old_triggers, world)
    return seconds + 5


def _drop_old_triggers(world):
    for name, until in world.triggers:
        if until <= world.time + 1e-6:
            world.sql(f"DROP TRIGGER IF EXISTS {name}")


def clock_step(world, node):
    size = world.random.choice([SECOND, 30 * SECOND, HOUR])
    step = world.random.choice([-1, 1]) * world.random.randrange(size)
    world.clock_error += step
    world.clock_steps.append(world.time)
    if step < 0:
        _reschedule_for_a_while(world)
    return 5


def _reschedule_for_a_while(world):
    """Repeats it as the real loop does, because a time from before the jump may be stored late."""
    for delay in range(1, 40, 3):
        world.after(delay, _reschedule, world)


def _reschedule(world):
    after_pk, arguments = 0, (world.policy, world.now.wall)
    while done := world.transact(rescheduling.cap_due_times, after_pk, *arguments):
        after_pk = done.last_pk
        world.signal(sorted(done.webhook_pks))


def failover(world, node):
    """Fails over to a lagging replica. Events accepted meanwhile are lost, as documented."""
    if world.failovers and world.failovers[-1][1] >= world.time:
        return 0
    began, behind = world.time, world.random.uniform(0.01, 2)
    restore = world.snapshot()
    world.failovers.append((began, began + behind))
    for one in world.nodes:
        one.excuse_repeats()

    def switch():
        restore()
        world.servers += 1
        _drop_old_triggers(world)
        world.accepted = {key: one for key, one in world.accepted.items() if one.at < began}
        for changes in world.changes.values():
            changes[:] = [one for one in changes if one[0] < began]
        for one in world.nodes:
            # Behind a pooler, a node may find out only by its next heartbeat.
            one.cycle_fates += ["lost"] * world.random.randrange(2)
        if any(at >= began for at in world.clock_steps):
            _reschedule_for_a_while(world)

    world.after(behind, switch)
    return behind + _takeover(node)


FAULTS = [
    crash,
    graceful_stop,
    freeze,
    edits_during_a_freeze,
    lost_lease,
    commits_of_unknown_fate,
    commits_of_unknown_fate,
    dead_executor,
    database_away,
    lost_signals,
    network_down,
    slow_cycles,
    rejected_results,
    clock_step,
    failover,
]
