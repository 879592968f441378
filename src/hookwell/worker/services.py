"""Starts the background services of a node, and stops them gracefully."""

import asyncio
import contextlib
from typing import TYPE_CHECKING

import structlog

from hookwell.actions import status
from hookwell.domain.delivery.timing import Lease
from hookwell.domain.errors import CannotStart, DatabaseUnreachable, Unavailable
from hookwell.mail.smtp import Mailer
from hookwell.runtime.context import Context
from hookwell.store.dispatch import takeovers
from hookwell.worker.cluster.heartbeat import Heartbeat, Takeover
from hookwell.worker.dispatch.dispatcher import Dispatcher
from hookwell.worker.email_sender import EmailSender
from hookwell.worker.fan_out_finisher import FanOutFinisher
from hookwell.worker.hold_watcher import HoldWatcher
from hookwell.worker.job_runner import JobRunner
from hookwell.worker.loops import Loop, Service
from hookwell.worker.maintenance.clock_watcher import ClockWatcher
from hookwell.worker.maintenance.file_overwriter import FileOverwriter
from hookwell.worker.maintenance.metrics_flusher import MetricsFlusher
from hookwell.worker.maintenance.sweeper import Sweeper
from hookwell.worker.outbox_relay import OutboxRelay
from hookwell.worker.system_event_publisher import SystemEventPublisher
from hookwell.worker.trouble_watcher import TroubleWatcher

if TYPE_CHECKING:
    from hookwell.worker.cluster.notify_bridge import NotifyBridge

_LAST_ROUND_SECONDS = 5
_LAST_EMAILS_SECONDS = 10
_LAST_COUNTS_SECONDS = 1

log = structlog.get_logger()


class BackgroundServices:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._lease = Lease()
        self._dispatcher: Dispatcher | None = None
        self._email_sender: EmailSender | None = None
        self._heartbeat: Heartbeat | None = None
        self._notify_bridge: NotifyBridge | None = None
        self.loops: dict[str, Loop] = {}

    async def start(self, slots: int, mailer: Mailer | None, *, delivers: bool) -> None:
        context, database = self._context, self._context.database
        clocks = ClockWatcher(context, self._lease, delivers=delivers)
        troubles = TroubleWatcher(context, delivers=delivers)
        services: list[Service] = [MetricsFlusher(context), clocks, troubles]
        if delivers:
            self._dispatcher = Dispatcher(context, slots, self._lease, clocks.retention_clock)
            self._email_sender = EmailSender(context, mailer)
            services += [
                self._dispatcher,
                self._email_sender,
                Sweeper(context, clocks.retention_clock),
                JobRunner.for_recoveries(context),
                JobRunner.for_bulk_actions(context),
                SystemEventPublisher(context),
                FanOutFinisher(context),
                HoldWatcher(context),
            ]
        if delivers and context.outbox:
            services.append(OutboxRelay(context, context.outbox))
        if database.overwriter:
            services.append(FileOverwriter(context, database.overwriter))
        if database.heartbeats and database.primary:
            # Imported here, so that a node on SQLite does not load the PostgreSQL driver.
            from hookwell.worker.cluster.notify_bridge import NotifyBridge

            services += await self._join_cluster(
                Heartbeat(context, database.heartbeats, self._lease)
            )
            self._notify_bridge = NotifyBridge(
                context, database.primary, self._lease, delivers=delivers
            )
        else:
            # Only one process can use a SQLite file, so any lane's owner is a process that died.
            while database.run_at_start(
                takeovers.free_orphans, context.settings.timeout, context.clock()
            ):
                pass
        self.loops = {service.name: Loop(service) for service in services}

    def health(self) -> dict[str, bool]:
        return {name: loop.healthy for name, loop in self.loops.items()}

    def alive(self) -> bool:
        return all(loop.alive for loop in self.loops.values())

    async def until_outdated(self) -> CannotStart:
        """Waits until a newer version migrates the database, so that this code must stop."""
        return await asyncio.shield(
            self._heartbeat.outdated if self._heartbeat else asyncio.Future()
        )

    async def stop(self) -> None:
        """Stops the heartbeat last, so that the lease lasts until the attempts have ended."""
        first = self.loops.keys() - {Dispatcher.name, EmailSender.name, Heartbeat.name}
        await asyncio.gather(
            self._stop_delivering(), self._stop_emailing(), *map(self._stop_loop, first)
        )
        with contextlib.suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(status.store_counts(self._context), _LAST_COUNTS_SECONDS)
        if self._heartbeat:
            await self._stop_loop(Heartbeat.name)
            await self._heartbeat.leave()
        if self._notify_bridge:
            await self._notify_bridge.stop()

    async def _join_cluster(self, heartbeat: Heartbeat) -> list[Service]:
        self._heartbeat = heartbeat
        if dispatcher := self._dispatcher:
            heartbeat.busy_lanes = dispatcher.busy_lanes
        try:
            await heartbeat.round()
        except Unavailable as error:
            raise DatabaseUnreachable(error.message) from None
        if dispatcher:
            heartbeat.deserves_lanes = lambda: not self.loops[Dispatcher.name].stuck
        return [heartbeat, Takeover(self._context)]

    async def _stop_loop(self, name: str) -> None:
        await self.loops[name].stop(_LAST_ROUND_SECONDS)

    async def _stop_emailing(self) -> None:
        if self._email_sender is None:
            return
        await self._stop_loop(EmailSender.name)
        with contextlib.suppress(Unavailable, TimeoutError):
            await asyncio.wait_for(self._email_sender.finish(), _LAST_EMAILS_SECONDS)

    async def _stop_delivering(self) -> None:
        if self._dispatcher is None:
            return
        await self._dispatcher.drain()
        await self._stop_loop(Dispatcher.name)
        try:
            await asyncio.wait_for(self._dispatcher.reconcile(), _LAST_ROUND_SECONDS)
        except (Unavailable, TimeoutError):
            log.error("the last results were not stored, so those attempts will be repeated")
        await self._dispatcher.close()
