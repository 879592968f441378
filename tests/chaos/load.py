"""Publishers that retry until they are acknowledged, and receivers that record requests."""

import asyncio
import hashlib
import hmac
import itertools
import json
import random
import threading
import time
from collections import Counter
from contextlib import suppress

import httpx
import psycopg

from tests.chaos.evidence import OUTAGE_SECONDS, Arrival, attempts_needed, now
from tests.support.api import Api, noise
from tests.support.receivers import Receiver, response

SECRET = "the campaign's signing secret"
# The first is compressed into its claim, and the second is read when its attempt starts.
LARGE_TEXTS = ("ж" * 10_000, noise(20_000))
ACCOUNTS = {
    f"account-{n}": kinds
    for n, kinds in enumerate(
        [["quick"]] * 5 + [["quick", "flaky"], ["slow"], ["ordered"], ["narrow"], ["rate_limited"]]
    )
} | {
    "wide": ["quick"] * 16,  # so that large batches leave deliveries to be made afterwards
    "waiting": ["token", "lookup"],
    "choosy": ["down", "filtered"],
}
TOKEN_SECONDS = 3.2
WRONG = "wrong"  # the type of the events that the operator cancels
PUBLISHERS = 4
GIVE_UP_SECONDS = 180


def digest(content):
    return hashlib.blake2b(content, digest_size=8).digest()


def start_receiver(background, evidence):
    open_now, first_seen = Counter(), {}

    async def answer(request, writer):
        receiver.requests.clear()
        kind, body, headers = request.path[1:], request.body, request.headers
        if kind == "gone":
            return 410
        if kind == "issuer":
            evidence.token_requests += 1
            await asyncio.sleep(TOKEN_SECONDS)
            return response(200, b'{"access_token": "short-lived", "expires_in": 5}')
        event_id, timestamp = request.json["eventId"], headers["webhook-timestamp"]
        status = 200 if request.attempt >= attempts_needed(kind, event_id) else 500
        if kind == "down":
            down_since = first_seen.setdefault(request.id, time.monotonic())
            status = 200 if time.monotonic() - down_since > OUTAGE_SECONDS else 500
        # A late request may be from a node that was frozen.
        prompt = time.time() - int(timestamp) < 2
        signature = hmac.new(SECRET.encode(), f"{timestamp}.".encode() + body, "sha256").hexdigest()
        evidence.arrivals.append(
            Arrival(
                webhook_id=headers["x-hookwell-webhook-id"],
                delivery_id=request.id,
                event_id=event_id,
                attempt=request.attempt,
                signed_at=int(timestamp) * 1000,
                authentic=headers["x-hookwell-signature"] == f"t={timestamp},v1={signature}",
                body_digest=digest(body),
                data_digest=digest(body.partition(b'"data":')[2][:-1]),
                answer=status,
                at=now() if prompt else 0,
                beside=open_now[kind] if prompt else 0,
                after_wait_at=now() if kind in ("token", "lookup") else 0,
            )
        )
        if kind in ("slow", "narrow"):
            open_now[kind] += prompt
            await asyncio.sleep(0.2 if kind == "slow" else 0.03)
            open_now[kind] -= prompt
        return status

    receiver = Receiver(background, answer)
    return receiver


class Publishers:
    """Together they publish up to `allowed` events, which the campaign raises as it goes.

    One of them commits its events to the outbox instead.
    """

    def __init__(self, urls, application, evidence, seed, rate):
        self.allowed = 0
        self._application = application
        self._urls, self._evidence, self._rate = urls, evidence, rate
        self._lock, self._done = threading.Lock(), threading.Event()
        self._threads = [
            threading.Thread(
                target=self._run, args=[random.Random(f"{seed}-{n}"), n == 0], daemon=True
            )
            for n in range(PUBLISHERS)
        ]
        for thread in self._threads:
            thread.start()

    def stop(self):
        self._done.set()
        for thread in self._threads:
            thread.join()

    def _run(self, chance, by_outbox):
        clients, told = [Api(url).http for url in self._urls], []
        self._evidence.told_in_order.append(told)
        while not self._done.is_set():
            events = self._make_events(chance)
            give_up_at = time.monotonic() + GIVE_UP_SECONDS
            while events and not (
                self._commit(events) if by_outbox else self._send(chance.choice(clients), events)
            ):
                if time.monotonic() > give_up_at:
                    return
                time.sleep(0.1)
            told += events
            self._done.wait(max(1, len(events)) * PUBLISHERS / self._rate)

    def _make_events(self, chance):
        events = {}
        with self._lock:
            offered = self._evidence.offered
            for _ in range(min(chance.choice([1, 1, 10, 50]), self.allowed - len(offered))):
                event_id, account = f"event-{len(offered)}", chance.choice(list(ACCOUNTS))
                large = chance.random() < (0.1 if account == "choosy" else 0.01)
                padding = chance.choice(LARGE_TEXTS) if large else "ж" * 10
                group = self._evidence.groups[event_id] = chance.randrange(3)
                facts = f'"n":{chance.getrandbits(70)},"group":{group},"price":1.10'
                data = f'{{{facts},"text":"{padding}\\u0000"}}'
                self._evidence.offered_at[event_id] = now()
                offered[event_id] = (account, digest(data.encode()))
                key = self._evidence.keys[event_id] = f"key-{chance.randrange(60)}"
                kind = chance.choices(["chaos", WRONG], [9, 1])[0]
                if kind == WRONG:
                    self._evidence.wrong.add(event_id)
                head = json.dumps(
                    {"account": account, "event": kind, "id": event_id, "ordering_key": key}
                )
                events[event_id] = f'{head[:-1]},"data":{data}}}'
        return events

    def _commit(self, events):
        rows = [
            json.loads(body) | {"data": body.partition('"data":')[2][:-1]}
            for body in events.values()
        ]
        with suppress(psycopg.OperationalError):
            self._application.insert(*rows)
            with self._lock:
                self._evidence.acknowledged.update(events)
            return True
        return False

    def _send(self, client, events):
        body = ",".join(events.values())
        path, body = (
            ("/events", body) if len(events) == 1 else ("/events/batch", f'{{"events":[{body}]}}')
        )
        with suppress(httpx.TransportError):
            status = client.post(path, content=body, timeout=3).status_code
            with self._lock:
                self._evidence.replies[status] = self._evidence.replies.get(status, 0) + 1
                if status == 202:
                    self._evidence.acknowledged.update(events)
                    self._evidence.accepted_by.update(dict.fromkeys(events, now()))
                    return True
        return False


class Follower:
    """Follows an account's feed, using whichever node responds."""

    def __init__(self, urls, evidence, account):
        self.seen = evidence.feeds[account] = []
        self._clients, self._account = [Api(url).http for url in urls], account
        self._done, self._after = threading.Event(), ""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self):
        if not self._done.is_set():
            self._done.set()
            self._thread.join()

    def finish(self):
        self.stop()
        while self._read(self._clients[0], "0s"):
            pass

    def _run(self):
        for client in itertools.cycle(self._clients):
            with suppress(httpx.HTTPError):
                self._read(client, "1s")
            if self._done.wait(0.05):
                return

    def _read(self, client, wait):
        query = {"after": self._after, "wait": wait, "limit": 200}
        reply = client.get(f"/accounts/{self._account}/feed", params=query, timeout=3)
        page = reply.raise_for_status().json()
        self.seen += [event["id"] for event in page["data"]]
        self._after = page["next_cursor"]
        return page["data"]
