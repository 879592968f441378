"""Emails pause notices and warnings to accounts, and retries until the mail server accepts each.

It runs on every node that delivers, whenever a notice is stored and otherwise every two seconds.
A notice that cannot be emailed is logged instead.
"""

import asyncio
from typing import NamedTuple

import structlog

from hookwell.domain.emails import ascii_address
from hookwell.domain.notices import Notice
from hookwell.domain.times import DAY, MINUTE, SECOND
from hookwell.mail.messages import compose, webhook_link
from hookwell.mail.smtp import MAX_SEND_SECONDS, Mailer, MailFailure
from hookwell.runtime.context import Context
from hookwell.store import Connection
from hookwell.store.admin import notices, warning_emails

_IDLE_SECONDS = 2.0
_LONGEST_WAIT = 5 * MINUTE
# Other nodes leave a notice alone for this long after one node has started to send it.
_RESERVED_FOR = (MAX_SEND_SECONDS + 5) * SECOND
# The limit is a number of tries, so that a clock jump or a stopped server does not use it up.
_DAYS_OF_TRYING = 5
_MAX_TRIES = _DAYS_OF_TRYING * DAY // _LONGEST_WAIT + 10  # the first ten waits are shorter
# If an email takes longer than this, the next email is started without waiting for it.
_SLOW_SECONDS = 3.0
_MAX_IN_PROGRESS = 8

log = structlog.get_logger()


class _EmailResult(NamedTuple):
    left: list[str]  # the addresses to try again
    emailed: bool = False  # whether at least one address got the email


class EmailSender:
    name = "email"
    stuck_after_seconds = MAX_SEND_SECONDS + 30.0

    def __init__(self, context: Context, mailer: Mailer | None) -> None:
        self._context = context
        self._mailer = mailer
        # The key is the notice's pk. An entry stays until its result is stored.
        self._sending: dict[int, tuple[Notice, asyncio.Task[_EmailResult]]] = {}
        self.wake = context.signals.notices

    async def round(self) -> float:
        await self._record_finished()
        if len(self._sending) >= _MAX_IN_PROGRESS:
            return _IDLE_SECONDS
        database, now, busy = self._context.database, self._context.clock(), list(self._sending)
        notice = await database.write(notices.take_due, now, now + _RESERVED_FOR, busy)
        if notice is None:
            return _IDLE_SECONDS
        if notice.is_warning and (notice := await self._prepare_warning(notice, now)) is None:
            return 0
        task = asyncio.create_task(self._notify(notice))
        task.add_done_callback(lambda _: self.wake.set())
        self._sending[notice.pk] = notice, task
        await asyncio.wait([task], timeout=_SLOW_SECONDS)
        await self._record_finished()
        return 0

    async def finish(self) -> None:
        """Waits for the emails in progress at shutdown, so that they are not sent twice."""
        while self._sending:
            tasks = [task for _, task in self._sending.values()]
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await self._record_finished()

    async def _prepare_warning(self, notice: Notice, now: int) -> Notice | None:
        database, settings = self._context.database, self._context.settings
        if self._context.sending.cannot_send:
            await database.write(notices.put_off, notice, now + warning_emails.LOOK_AGAIN_AFTER)
            return None
        return await database.write(
            warning_emails.prepare, notice, settings.policy, settings.warn_after, now
        )

    async def _record_finished(self) -> None:
        context = self._context
        for notice, task in [one for one in self._sending.values() if one[1].done()]:
            await context.database.write(_record, notice, task.result(), context.clock())
            del self._sending[notice.pk]

    async def _notify(self, notice: Notice) -> _EmailResult:
        if self._mailer is None:
            return _EmailResult(self._log_instead(notice, "HOOKWELL_SMTP_URL is not set"))
        if not notice.emails:
            return _EmailResult(self._log_instead(notice, "the account has no addresses"))
        unsent = await self._send(self._mailer, notice)
        if not unsent:
            log.info(f"{_kind(notice)} emailed", account=notice.account, webhook=notice.webhook_id)
        for reason in {one.reason for one in unsent.values() if one.final}:
            self._log_instead(notice, f"the mail server rejected an address permanently: {reason}")
        left = [address for address, one in unsent.items() if not one.final]
        if left:
            reason = unsent[left[0]].reason
            if notice.tries + 1 >= _MAX_TRIES:
                left = self._log_instead(notice, f"gave up after {_DAYS_OF_TRYING} days: {reason}")
            else:
                log.warning("email not sent yet", webhook=notice.webhook_id, reason=reason)
        return _EmailResult(left, emailed=len(unsent) < len(notice.emails))

    async def _send(self, mailer: Mailer, notice: Notice) -> dict[str, MailFailure]:
        try:
            typed = {ascii_address(address): address for address in notice.emails}
            unsent = await mailer.send(compose(self._context.settings, notice), list(typed))
        except Exception:  # this counts as a try, and must not affect other notices
            log.exception("cannot write an email", webhook=notice.webhook_id)
            return dict.fromkeys(notice.emails, MailFailure("an internal error"))
        return {typed[address]: one for address, one in unsent.items()}

    def _log_instead(self, notice: Notice, why: str) -> list[str]:
        log.warning(
            f"{_kind(notice)} not emailed",
            why=why,
            account=notice.account,
            webhook=notice.webhook_id,
            reason=notice.reason,
            last_error=notice.last_error,
            link=webhook_link(self._context.settings, notice.account, notice.webhook_id),
        )
        return []


def _kind(notice: Notice) -> str:
    if not notice.is_warning:
        return "pause notice"
    return "failure warning" if notice.failing else "lag warning"


def _record(conn: Connection, notice: Notice, result: _EmailResult, now: int) -> None:
    if notice.is_warning and result.emailed:
        warning_emails.note_sent(conn, notice, now)
    if result.left:
        wait = min(SECOND * 2 ** min(notice.tries, 10), _LONGEST_WAIT)
        notices.try_again(conn, notice, result.left, now + wait)
    else:
        notices.remove(conn, notice)
