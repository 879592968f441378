"""The emails that tell an account of failing and lagging webhooks, and of automatic pauses."""

import asyncio
import contextlib
import ssl
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import parseaddr
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

import aiosmtplib
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hookwell.domain.delivery.diagnosis import explain_lag
from hookwell.domain.emails import ascii_address
from hookwell.domain.http.urls import parse_url
from hookwell.domain.http.verify_flags import verifying_like_webhooks
from hookwell.domain.notices import Notice
from hookwell.domain.numbers import counted
from hookwell.domain.records import Webhook
from hookwell.domain.times import SECOND
from hookwell.outbound.mail_replies import rules_out_the_mailbox
from hookwell.settings import Settings

MAX_SEND_SECONDS = 30

_OPTIONAL_TLS_SECONDS = 10
_QUIT_SECONDS = 1
_FAILURES = (aiosmtplib.SMTPException, OSError)

_templates = Environment(
    loader=PackageLoader("hookwell.outbound"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters.update(
    counted=counted,
    explain_lag=explain_lag,
    # The origin alone: a URL's path may hold a credential, and mail gets forwarded.
    origin=lambda url: parse_url(url).origin,
    utc=lambda instant: f"{_as_datetime(instant):%Y-%m-%d %H:%M} UTC",
)


class NotSent(NamedTuple):
    reason: str
    final: bool = False


def webhook_link(settings: Settings, account: str, webhook_id: str) -> str:
    if settings.webhook_link is None:
        return f"{settings.base_url}/portal/webhooks/{webhook_id}"
    link = settings.webhook_link.replace("{webhook}", webhook_id)
    return link.replace("{account}", quote(account, safe=""))


def compose(settings: Settings, notice: Notice) -> EmailMessage:
    template = "warning" if notice.is_warning else "paused"
    link_to = partial(webhook_link, settings, notice.account)
    values = {
        "brand": settings.brand,
        "retention": settings.retention,
        "notice": notice,
        "link_to": link_to,
    }
    message = EmailMessage(policy=SMTP.clone(cte_type="7bit"))
    message["From"] = settings.email_from
    message["To"] = ", ".join(map(ascii_address, notice.emails))
    message["Subject"] = _subject(settings.brand, notice)
    message["Date"] = _as_datetime(notice.at)
    # The same on every try, so that mailboxes can drop a repeat.
    message["Message-ID"] = f"<{notice.id}@{parseaddr(message['From'])[1].rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(_templates.get_template(f"{template}.txt").render(values))
    html = _templates.get_template(f"{template}.html").render(values)
    message.add_alternative(html, subtype="html")
    return message


def _subject(brand: str, notice: Notice) -> str:
    if not notice.is_warning:
        return f"{brand} paused your webhook to {parse_url(notice.url).host}"
    if notice.failing:
        which = _which(notice.failing[0].webhook, len(notice.failing) + notice.more_failing)
        return f"{brand} cannot deliver to {which}"
    which = _which(notice.lagging[0].webhook, len(notice.lagging) + notice.more_lagging)
    return f"{brand} is behind with deliveries to {which}"


def _which(first: Webhook, count: int) -> str:
    if count > 1:
        return f"{count:,} of your webhooks"
    return f"your webhook at {parse_url(first.url).host}"


def _as_datetime(instant: int) -> datetime:
    return datetime.fromtimestamp(instant // SECOND, UTC)


class Mailer:
    def __init__(self, smtp_url: str, ca_bundle: Path) -> None:
        self._url = urlsplit(smtp_url)
        self._implicit_tls = self._url.scheme == "smtps"
        self._needs_tls = self._implicit_tls or bool(self._url.username)
        self._tls = verifying_like_webhooks(ssl.create_default_context(cafile=ca_bundle))
        if not self._needs_tls:
            # Whoever could forge a certificate could as well hide the offer of STARTTLS.
            self._tls.check_hostname = False
            self._tls.verify_mode = ssl.CERT_NONE

    async def send(self, message: EmailMessage, recipients: list[str]) -> dict[str, NotSent]:
        """Returns the recipients that the server did not take it for."""
        client = self._client()
        try:
            async with asyncio.timeout(MAX_SEND_SECONDS):
                await client.connect()
                if not self._needs_tls:
                    await _take_tls_if_it_works(client)
                refused, _ = await client.send_message(message, recipients=recipients)
        except aiosmtplib.SMTPRecipientsRefused as error:
            return {one.recipient: _refusal(one.code, one.message) for one in error.recipients}
        except aiosmtplib.SMTPResponseException as error:
            refusal = _refusal(error.code, error.message)
            # Some servers look at the mailboxes only after the data, and cannot say which is bad.
            about_one = isinstance(error, aiosmtplib.SMTPDataError) and len(recipients) == 1
            return dict.fromkeys(recipients, refusal if about_one else NotSent(refusal.reason))
        except _FAILURES as error:
            return dict.fromkeys(recipients, NotSent(str(error) or "timed out"))
        else:
            with contextlib.suppress(*_FAILURES):  # it has been taken, whatever happens now
                await client.quit(timeout=_QUIT_SECONDS)
            return {recipient: _refusal(*reply) for recipient, reply in refused.items()}
        finally:
            client.close()

    def _client(self) -> aiosmtplib.SMTP:
        url = self._url
        return aiosmtplib.SMTP(
            hostname=url.hostname,
            port=url.port or (465 if self._implicit_tls else 587 if url.username else 25),
            username=unquote(url.username) if url.username else None,
            password=unquote(url.password or ""),
            use_tls=self._implicit_tls,
            start_tls=self._needs_tls and not self._implicit_tls,
            tls_context=self._tls,
        )


async def _take_tls_if_it_works(client: aiosmtplib.SMTP) -> None:
    try:
        await client.ehlo()
        if client.supports_extension("starttls"):
            async with asyncio.timeout(_OPTIONAL_TLS_SECONDS):
                await client.starttls()
                await client.ehlo()  # under TLS 1.3 a server's objection arrives only now
    except _FAILURES:
        client.close()
        await client.connect()


def _refusal(code: int, text: str) -> NotSent:
    return NotSent(f"{code} {' '.join(text.split())}", rules_out_the_mailbox(code, text))
