"""Blocks each thing that an attempt can wait for before its request, until a test clears it."""

import json
from contextlib import ExitStack

from tests.support.receivers import hang_up, response
from tests.support.relay import Relay
from tests.support.waiting import eventually

TOKEN = response(200, json.dumps({"access_token": "t", "expires_in": 3600}).encode())


def oauth2(token_url):
    return {"type": "oauth2", "token_url": token_url, "client_id": "a", "client_secret": "b"}


class Obstacle:
    def __init__(self, background, receiver, new_receiver, names):
        self.background, self.receiver = background, receiver
        self.new_receiver, self.names = new_receiver, names

    def stop(self):
        pass


class SlowToken(Obstacle):
    def webhook(self, api, **fields):
        self.issuer = self.new_receiver()
        self.answer = self.issuer.gate()
        return api.webhook(self.receiver.url(), auth=oauth2(self.issuer.url()), **fields)

    def wait_until_reached(self):
        self.issuer.wait_for()

    def clear(self):
        self.answer.open(TOKEN)


class SlowLookup(Obstacle):
    HOST = "slow.hooks.test"

    def webhook(self, api, **fields):
        self.names.records[self.HOST] = ["127.0.0.1"]
        webhook = api.webhook(self.receiver.url(host=self.HOST), **fields)
        self.block()
        return webhook

    def block(self):
        self.names.withheld = []

    def wait_until_reached(self):
        eventually(lambda: self.names.withheld)

    def clear(self):
        self.names.release()


class SlowHandshake(Obstacle):
    def webhook(self, api, **fields):
        self._relay, self._holding = Relay(self.background, self.receiver.port), ExitStack()
        self._holding.enter_context(self._relay.holding_replies())
        return api.webhook(f"https://127.0.0.1:{self._relay.port}/hook", **fields)

    def wait_until_reached(self):
        eventually(lambda: self._relay.sent_while_held)

    def clear(self):
        self._holding.close()

    def stop(self):
        self._relay.stop()


class RepeatAfterA401(Obstacle):
    def webhook(self, api, **fields):
        self._answer = self.receiver.gate()
        issuer = self.new_receiver(TOKEN)
        return api.webhook(self.receiver.url(), auth=oauth2(issuer.url()), **fields)

    def wait_until_reached(self):
        self.receiver.wait_for()

    def clear(self):
        self.receiver.answer = 200
        self._answer.open(401)


class RepeatOnAClosedConnection(Obstacle):
    def webhook(self, api, **fields):
        api.webhook(self.receiver.url(), "neighbour").do("ping")  # leaves a pooled connection
        self.receiver.requests.clear()
        self._answer = self.receiver.gate()

        async def hang_up_on_it_later(request, writer):
            if request.connection > 1:
                return 200
            await self._answer(request, writer)
            return await hang_up(request, writer)

        self.receiver.answer = hang_up_on_it_later
        return api.webhook(self.receiver.url(), **fields)

    def wait_until_reached(self):
        assert self.receiver.wait_for().connection == 1

    def clear(self):
        self._answer.open()


BEFORE_THE_FIRST_REQUEST = [SlowToken, SlowLookup, SlowHandshake]
OBSTACLES = [*BEFORE_THE_FIRST_REQUEST, RepeatAfterA401, RepeatOnAClosedConnection]
