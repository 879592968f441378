"""The email that tells an account of an automatic pause."""

import asyncio
import ssl
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import parseaddr
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import aiosmtplib
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from hookwell.domain.emails import ascii_address
from hookwell.domain.records import Notice
from hookwell.domain.times import SECOND
from hookwell.domain.urls import parse_url
from hookwell.settings import Settings

MAX_SEND_SECONDS = 30

_templates = Environment(
    loader=PackageLoader("hookwell.outbound"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class MailNotSent(Exception):
    pass


def webhook_link(settings: Settings, account: str, webhook_id: str) -> str:
    if settings.webhook_link is None:
        return f"{settings.base_url}/portal/webhooks/{webhook_id}"
    link = settings.webhook_link.replace("{webhook}", webhook_id)
    return link.replace("{account}", quote(account, safe=""))


def compose(settings: Settings, notice: Notice) -> EmailMessage:
    # The origin alone: a URL's path may hold a credential, and mail gets forwarded.
    endpoint = parse_url(notice.url)
    paused_at = datetime.fromtimestamp(notice.paused_at // SECOND, UTC)
    values = {
        "brand": settings.brand,
        "notice": notice,
        "origin": endpoint.origin,
        "paused_at": f"{paused_at:%Y-%m-%d %H:%M} UTC",
        "link": webhook_link(settings, notice.account, notice.webhook_id),
    }
    message = EmailMessage(policy=SMTP.clone(cte_type="7bit"))
    message["From"] = settings.email_from
    message["To"] = ", ".join(map(ascii_address, notice.emails))
    message["Subject"] = f"{settings.brand} paused your webhook to {endpoint.host}"
    message["Date"] = paused_at
    # The same on every try, so that mailboxes can drop a repeat.
    message["Message-ID"] = f"<{notice.id}@{parseaddr(message['From'])[1].rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(_templates.get_template("paused.txt").render(values))
    message.add_alternative(_templates.get_template("paused.html").render(values), subtype="html")
    return message


class Mailer:
    def __init__(self, smtp_url: str, authorities: Path) -> None:
        self._url = urlsplit(smtp_url)
        self._tls = ssl.create_default_context(cafile=authorities)

    async def send(self, message: EmailMessage, recipients: list[str]) -> dict[str, int]:
        """Returns the reply code for each recipient that the server did not take."""
        url = self._url
        implicit_tls = url.scheme == "smtps"
        try:
            sending = aiosmtplib.send(
                message,
                recipients=recipients,
                hostname=url.hostname,
                port=url.port or (465 if implicit_tls else 587 if url.username else 25),
                username=unquote(url.username) if url.username else None,
                password=unquote(url.password or ""),
                use_tls=implicit_tls,
                # None takes STARTTLS when it is offered. A password never travels without it.
                start_tls=False if implicit_tls else bool(url.username) or None,
                tls_context=self._tls,
            )
            refused, _ = await asyncio.wait_for(sending, MAX_SEND_SECONDS)
        except aiosmtplib.SMTPRecipientsRefused as error:
            return {refusal.recipient: refusal.code for refusal in error.recipients}
        except (aiosmtplib.SMTPException, OSError) as error:
            raise MailNotSent(str(error) or "timed out") from None
        return {recipient: reply.code for recipient, reply in refused.items()}
