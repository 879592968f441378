"""A real SMTP server that keeps what it is sent."""

import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP

from tests.support.network import free_port
from tests.support.waiting import eventually

SILENCE = object()  # in place of a reply


class _Session(SMTP):
    greeted = False

    async def push(self, status):
        if not self.greeted:
            self.greeted, status = True, self.event_handler.refusals.get("greeting", status)
        await super().push(status)

    async def smtp_STARTTLS(self, arg):
        if reply := self.event_handler.refusals.get("STARTTLS"):
            await self.push(reply)
        else:
            await super().smtp_STARTTLS(arg)


class _Controller(Controller):
    def factory(self):
        return _Session(self.handler, **self.SMTP_kwargs)


class Mailbox:
    def __init__(self, **options):
        self.port = free_port()
        self.messages = []
        self.recipients = []
        self.over_tls = []
        self.replies = {}  # by recipient, for those that are not to be accepted
        self.refusals = {}  # by step: greeting, STARTTLS, MAIL or DATA
        self.asked_for = []
        self.seconds_to_confirm = 0
        self._options = options
        self._controller = None
        self.start()

    def start(self):
        self._controller = _Controller(self, "127.0.0.1", self.port, **self._options)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def settings(self, scheme="smtp", login=""):
        return {
            "smtp_url": f"{scheme}://{login}127.0.0.1:{self.port}",
            "email_from": "Webhooks <webhooks@example.com>",
        }

    def wait_for(self, count=1):
        eventually(lambda: len(self.messages) >= count)
        return self.messages[count - 1]

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" not in self.refusals:
            envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked_for.append(address)
        if self.replies.get(address) is SILENCE:
            await asyncio.Future()
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.recipients += envelope.rcpt_tos
        self.over_tls.append(server.transport.get_extra_info("ssl_object") is not None)
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        await asyncio.sleep(self.seconds_to_confirm)
        return "250 OK"
