"""Sends the notices of automatic pauses, until each has been taken by the mail server."""

import structlog

from hookwell.actions.context import Context
from hookwell.domain.emails import ascii_address
from hookwell.domain.records import Notice
from hookwell.domain.times import MINUTE, SECOND
from hookwell.outbound.mail import MAX_SEND_SECONDS, Mailer, MailNotSent, compose, webhook_link
from hookwell.store import notices

_IDLE_SECONDS = 2.0
_LONGEST_WAIT = 5 * MINUTE

log = structlog.get_logger()


class Notifier:
    name = "email"
    patience = MAX_SEND_SECONDS + 30.0

    def __init__(self, context: Context, mailer: Mailer | None) -> None:
        self._context = context
        self._mailer = mailer
        self._told: tuple[Notice, list[str]] | None = None  # until the database knows it too
        self.wake = context.signals.notices

    async def round(self) -> float:
        database, clock = self._context.database, self._context.clock
        if self._told is None:
            reserved_until = clock() + (MAX_SEND_SECONDS + 5) * SECOND
            notice = await database.write(notices.take_due, clock(), reserved_until)
            if notice is None:
                return _IDLE_SECONDS
            self._told = notice, await self._tell(notice)
        notice, left = self._told
        if left:
            wait = min(SECOND * 2 ** min(notice.tries, 10), _LONGEST_WAIT)
            await database.write(notices.postpone, notice, left, clock() + wait)
        else:
            await database.write(notices.remove, notice.pk)
        self._told = None
        return 0

    async def _tell(self, notice: Notice) -> list[str]:
        """Returns the addresses to try again."""
        if self._mailer is None:
            return self._log_instead(notice, "HOOKWELL_SMTP_URL is not set")
        if not notice.emails:
            return self._log_instead(notice, "the account has no addresses")
        typed = {ascii_address(address): address for address in notice.emails}
        try:
            refused = await self._mailer.send(compose(self._context.settings, notice), list(typed))
        except MailNotSent as error:
            log.warning("email not sent yet", webhook=notice.webhook_id, reason=str(error))
            return notice.emails
        if any(map(_is_final, refused.values())):
            self._log_instead(notice, "the mail server refused an address for good")
        elif not refused:
            log.info("pause notice emailed", account=notice.account, webhook=notice.webhook_id)
        return [typed[address] for address, code in refused.items() if not _is_final(code)]

    def _log_instead(self, notice: Notice, why: str) -> list[str]:
        log.warning(
            "pause notice not emailed",
            why=why,
            account=notice.account,
            webhook=notice.webhook_id,
            reason=notice.reason,
            last_error=notice.last_error,
            link=webhook_link(self._context.settings, notice.account, notice.webhook_id),
        )
        return []


def _is_final(reply_code: int) -> bool:
    # 530 and 554 are about this server's right to send, which the operator can still mend.
    return reply_code >= 500 and reply_code not in (530, 554)
