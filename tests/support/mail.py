"""A real SMTP server that keeps what it is sent."""

import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.network import free_port
from tests.support.waiting import eventually


class Mailbox:
    def __init__(self, **options):
        self.port = free_port()
        self.messages = []
        self.recipients = []
        self.over_tls = []
        self.replies = {}  # by recipient, for those that are not to be accepted
        self._options = options
        self._controller = None
        self.start()

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, **self._options)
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

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.recipients += envelope.rcpt_tos
        self.over_tls.append(server.transport.get_extra_info("ssl_object") is not None)
        self.messages.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
