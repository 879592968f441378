"""Sends emails over SMTP, and decides whether a rejected recipient is worth a retry."""

import asyncio
import contextlib
import re
import ssl
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import aiosmtplib

from hookwell.domain.http.verify_flags import verifying_like_webhooks

MAX_SEND_SECONDS = 30

_OPTIONAL_TLS_SECONDS = 10
_QUIT_SECONDS = 1
_FAILURES = (aiosmtplib.SMTPException, OSError)

_ADDRESS = re.compile(r"\S*@\S*")
# Servers often delay their objections to the sender or to this client until they see a recipient.
_ABOUT_THE_SENDER = re.compile(
    r"sender|relay(?! recipient)|authenticat|\brate\b|verification failed|(^|\s|#)5\.7\.[0-9]"
)
# Status codes of RFC 3463 and RFC 7505: the mailbox does not exist, is malformed, has moved, takes
# no mail, or is disabled.
_MAILBOX_STATUS = re.compile(r"#?5\.(1\.(1|3|6|10)|2\.1)\b")
_MAILBOX = r"(user|mailbox|recipient|local.part|account)"
# "Mailbox unavailable" is not listed. It is the standard text for any 550, including a rejection by
# policy.
_MAILBOX_WORDS = re.compile(
    rf"(unknown|no such|invalid) (local )?{_MAILBOX}"
    rf"|{_MAILBOX} ?(is |was )?(unknown|not ?found)"
    rf"|{_MAILBOX}[a-z ]* (does not exist|doesn't exist)"
    r"|unroute?able address|^unknown$"
)


class MailFailure(NamedTuple):
    """Why an email was not sent to a recipient. A `final` failure is not retried."""

    reason: str
    final: bool = False


class Mailer:
    def __init__(self, smtp_url: str, ca_bundle: Path) -> None:
        self._url = urlsplit(smtp_url)
        self._implicit_tls = self._url.scheme == "smtps"
        self._needs_tls = self._implicit_tls or bool(self._url.username)
        self._tls = verifying_like_webhooks(ssl.create_default_context(cafile=ca_bundle))
        if not self._needs_tls:
            # TLS is optional here, so verifying would add nothing. An attacker who can forge a
            # certificate can also remove the offer of STARTTLS.
            self._tls.check_hostname = False
            self._tls.verify_mode = ssl.CERT_NONE

    async def send(self, message: EmailMessage, recipients: list[str]) -> dict[str, MailFailure]:
        """Sends a message, and returns the failure for each recipient that did not get it."""
        client = self._client()
        try:
            async with asyncio.timeout(MAX_SEND_SECONDS):
                await client.connect()
                if not self._needs_tls:
                    await _try_starttls(client)
                rejected, _ = await client.send_message(message, recipients=recipients)
        except aiosmtplib.SMTPRecipientsRefused as error:
            return {one.recipient: _rejection(one.code, one.message) for one in error.recipients}
        except aiosmtplib.SMTPResponseException as error:
            rejection = _rejection(error.code, error.message)
            # Some servers check the mailboxes only after the data, and cannot say which one is bad.
            about_one = isinstance(error, aiosmtplib.SMTPDataError) and len(recipients) == 1
            return dict.fromkeys(
                recipients, rejection if about_one else MailFailure(rejection.reason)
            )
        except _FAILURES as error:
            return dict.fromkeys(recipients, MailFailure(str(error) or "timed out"))
        else:
            with contextlib.suppress(*_FAILURES):  # the server has accepted the message already
                await client.quit(timeout=_QUIT_SECONDS)
            return {recipient: _rejection(*response) for recipient, response in rejected.items()}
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


async def _try_starttls(client: aiosmtplib.SMTP) -> None:
    """Upgrades the connection to TLS if possible, and otherwise continues without TLS."""
    try:
        await client.ehlo()
        if client.supports_extension("starttls"):
            async with asyncio.timeout(_OPTIONAL_TLS_SECONDS):
                await client.starttls()
                await client.ehlo()  # with TLS 1.3, a rejection by the server arrives only here
    except _FAILURES:
        client.close()
        await client.connect()


def _rejection(code: int, text: str) -> MailFailure:
    return MailFailure(f"{code} {' '.join(text.split())}", is_bad_mailbox(code, text))


def is_bad_mailbox(code: int, text: str) -> bool:
    """Returns whether a rejection means that the mailbox does not exist or takes no mail.

    If in doubt, returns False, because the operator may be able to fix any other cause.
    """
    words = " ".join(_ADDRESS.sub("", text).lower().split())
    if code < 500 or _ABOUT_THE_SENDER.search(words):
        return False
    return bool(_MAILBOX_STATUS.match(words) or _MAILBOX_WORDS.search(words))
