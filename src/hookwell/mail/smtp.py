"""What a mail server's refusal of a recipient means."""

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
# Servers put off their objections to the sender, or to this client, until they hear a recipient.
_ABOUT_US = re.compile(
    r"sender|relay(?! recipient)|authenticat|\brate\b|verification failed|(^|\s|#)5\.7\.[0-9]"
)
# Of RFC 3463 and 7505: no such mailbox, a malformed one, moved away, takes no mail, disabled.
_MAILBOX_STATUS = re.compile(r"#?5\.(1\.(1|3|6|10)|2\.1)\b")
_MAILBOX = r"(user|mailbox|recipient|local.part|account)"
# Not "mailbox unavailable", which is the stock text for any 550, a matter of policy included.
_MAILBOX_WORDS = re.compile(
    rf"(unknown|no such|invalid) (local )?{_MAILBOX}"
    rf"|{_MAILBOX} ?(is |was )?(unknown|not ?found)"
    rf"|{_MAILBOX}[a-z ]* (does not exist|doesn't exist)"
    r"|unroute?able address|^unknown$"
)


class MailFailure(NamedTuple):
    reason: str
    final: bool = False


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

    async def send(self, message: EmailMessage, recipients: list[str]) -> dict[str, MailFailure]:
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
            return dict.fromkeys(recipients, refusal if about_one else MailFailure(refusal.reason))
        except _FAILURES as error:
            return dict.fromkeys(recipients, MailFailure(str(error) or "timed out"))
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


def _refusal(code: int, text: str) -> MailFailure:
    return MailFailure(f"{code} {' '.join(text.split())}", rules_out_the_mailbox(code, text))


def rules_out_the_mailbox(code: int, text: str) -> bool:
    """False in doubt: whatever else is refused, the operator may yet mend."""
    words = " ".join(_ADDRESS.sub("", text).lower().split())
    if code < 500 or _ABOUT_US.search(words):
        return False
    return bool(_MAILBOX_STATUS.match(words) or _MAILBOX_WORDS.search(words))
