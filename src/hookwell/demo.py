"""Runs `hookwell demo`: a real server in a temporary folder, with three sample endpoints.

The demo fills the portal with a simulated day of deliveries, publishes two events, and then prints
each attempt as it happens.
"""

import asyncio
import math
import shlex
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NoReturn

import httpx
from rich.console import Console
from rich.text import Text

from hookwell.domain.clocks import SteadyClock
from hookwell.domain.times import HOUR, format_instant, system_clock
from hookwell.server import run_server
from hookwell.settings import ADMIN_KEY_FILE, Settings

_ACCOUNT = "acme"
_PROFILE = {"name": "Acme", "emails": ["ops@example.com"]}
_SCHEDULE = "1s,2s,4s,8s"
_EVENTS = (
    ("invoice.created", {"invoice": 1007, "total": 4200, "currency": "EUR"}),
    ("invoice.paid", {"invoice": 1007}),
)
_POLL_SECONDS = 0.15

_HOURS = 23
_BAD_HOURS_AGO = (7, 6)
_TYPES = ("invoice.created", "invoice.paid", "customer.updated", "invoice.paid")
_SECONDS_PER_HOUR = 0.05
# Even the /recovers endpoint accepts an event with this data on the first attempt.
_ALWAYS_ACCEPTED = b'"status":"settled"'
_ATTEMPTS_UNTIL_RECOVERY = 3


class Narrator:
    """Polls the delivery log through the API, and prints new attempts and pauses."""

    def __init__(self, api: httpx.AsyncClient, console: Console, account: str, since: str) -> None:
        self._since = since
        self._api = api
        self._console = console
        self._account = account
        # The status and attempt count of each delivery at the last poll.
        self._last_seen: dict[str, tuple[str, int]] = {}
        self._attempts_printed: dict[str, int] = {}
        self._paused: set[str] = set()

    def say(self, who: str, what: str, style: str = "") -> None:
        now = f"{datetime.now().astimezone():%H:%M:%S}"
        line = Text.assemble((now, "dim"), "  ", (f"{who[:10]:<10}", "bold"), (what, style))
        self._console.print(line, soft_wrap=True)

    async def print_news(self) -> bool:
        """Prints what has changed since the last call. Returns whether a delivery is pending."""
        pending = False
        for webhook in reversed(await self._get(f"/accounts/{self._account}/webhooks")):
            name = "".join(filter(str.isprintable, webhook["description"] or webhook["id"]))
            log = f"/webhooks/{webhook['id']}/deliveries?since={self._since}"
            for delivery in reversed(await self._get(log)):
                pending |= delivery["status"] == "pending"
                state = (delivery["status"], delivery["attempts"])
                if self._last_seen.get(delivery["id"]) != state:
                    self._last_seen[delivery["id"]] = state
                    await self._print_attempts(name, delivery["id"])
            await self._print_pause(name, webhook["id"])
        return pending

    async def _print_attempts(self, name: str, delivery_id: str) -> None:
        if not (delivery := await self._get(f"/webhook-deliveries/{delivery_id}")):
            return
        log = delivery["attempt_log"]
        for attempt in log[self._attempts_printed.get(delivery_id, 0) :]:
            response = attempt["status_code"] or "no response"
            what = f"{delivery['event']:<16} attempt {attempt['attempt']}  {response}  "
            if not attempt["error"]:
                self.say(name, what + "delivered", "green")
            elif attempt is log[-1] and delivery["status"] == "failed":
                self.say(name, what + "failed", "red")
            else:
                self.say(name, what + "will be retried", "yellow")
        self._attempts_printed[delivery_id] = len(log)

    async def _print_pause(self, name: str, webhook_id: str) -> None:
        webhook = await self._get(f"/webhooks/{webhook_id}")
        if not webhook or webhook["status"] != "paused":
            self._paused.discard(webhook_id)
        elif webhook_id not in self._paused:
            self._paused.add(webhook_id)
            reason = webhook["pause_reason"]
            self.say(name, f"webhook paused ({reason}), so it receives no more events", "bold red")

    async def _get(self, path: str) -> Any:
        """Returns a response's `data`, which is empty if the user has deleted the object."""
        return (await self._api.get(path)).json().get("data", [])


class SimulatedDay:
    """Creates a history of real deliveries by moving the server's clock through the past day."""

    def __init__(self) -> None:
        self._hours_ago = _HOURS

    def clock(self) -> int:
        return system_clock() - self._hours_ago * HOUR

    async def publish_all(self, api: httpx.AsyncClient, account: str) -> None:
        for hours_ago in range(_HOURS, 0, -1):
            self._hours_ago = hours_ago
            status = "open" if hours_ago in _BAD_HOURS_AGO else "settled"
            count = round(7 + 4 * math.cos((hours_ago - 4) / 3.5)) + hours_ago % 3
            events = [
                {
                    "account": account,
                    "event": _TYPES[number % len(_TYPES)],
                    "data": {"invoice": 1000 - 20 * hours_ago + number, "status": status},
                }
                for number in range(count)
            ]
            (await api.post("/events/batch", json={"events": events})).raise_for_status()
            await asyncio.sleep(_SECONDS_PER_HOUR)
        self._hours_ago = 0


class _ReceiverServer(ThreadingHTTPServer):
    request_queue_size = 128


class _ReceiverHandler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        attempt = int(self.headers.get("X-Hookwell-Attempt", 1))
        if self.path == "/gone":
            status, response = 410, b"This endpoint has been retired."
        elif (
            self.path == "/recovers"
            and attempt < _ATTEMPTS_UNTIL_RECOVERY
            and _ALWAYS_ACCEPTED not in body
        ):
            status, response = 503, b"Deploying, back in a moment."
        else:
            status, response = 200, b"Thanks."
        self.send_response(status)
        self.send_header("Content-Length", str(len(response)))
        self.end_headers()
        self.wfile.write(response)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def sample_receivers() -> Iterator[str]:
    """Runs the endpoints /healthy, /recovers and /gone on loopback, and yields their base URL."""
    with _ReceiverServer(("127.0.0.1", 0), _ReceiverHandler) as server:
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


async def run_demo(port: int) -> NoReturn:
    """Runs the demo until it is cancelled."""
    console = Console(highlight=False, markup=False, soft_wrap=True)
    with tempfile.TemporaryDirectory(prefix="hookwell-demo-") as folder, sample_receivers() as base:
        values = {"data_dir": folder, "listen": f"127.0.0.1:{port}", "retry_schedule": _SCHEDULE}
        day = SimulatedDay()
        async with run_server(
            Settings.model_validate(values).for_development(), SteadyClock(day.clock, day.clock)
        ) as server:
            url, key_file = server.context.settings.local_url, Path(folder, ADMIN_KEY_FILE)
            console.print(f"Hookwell is running on {url}, with retries after {_SCHEDULE}.")
            console.print(
                "The demo has three endpoints. One is healthy, one fails and then recovers, and "
                "one is gone (410).\n"
            )
            async with _admin_client(url, key_file) as api:
                await api.put(f"/accounts/{_ACCOUNT}", json=_PROFILE)
                webhook_ids = {
                    name: await _add_webhook(api, base, name) for name in ("healthy", "recovers")
                }
                await day.publish_all(api, _ACCOUNT)
                webhook_ids["gone"] = await _add_webhook(api, base, "gone")
                link = await api.post(f"/accounts/{_ACCOUNT}/portal-links")
                console.print(
                    "Open the customer portal, which shows a simulated day of "
                    f"traffic:\n{link.json()['data']['url']}\n"
                )
                narrator = Narrator(api, console, _ACCOUNT, since=format_instant(day.clock()))
                await _publish_events(api, narrator)
                console.print(_next_steps(url, key_file, webhook_ids))
                while True:
                    await asyncio.sleep(4 * _POLL_SECONDS)
                    await narrator.print_news()


def _admin_client(url: str, key_file: Path) -> httpx.AsyncClient:
    headers = {"Authorization": f"Bearer {key_file.read_text().strip()}"}
    return httpx.AsyncClient(base_url=f"{url}/v1", headers=headers, trust_env=False)


async def _add_webhook(api: httpx.AsyncClient, base: str, name: str) -> str:
    body = {"url": f"{base}/{name}", "description": name}
    response = await api.post(f"/accounts/{_ACCOUNT}/webhooks", json=body)
    return str(response.raise_for_status().json()["data"]["id"])


async def _publish_events(api: httpx.AsyncClient, narrator: Narrator) -> None:
    for event, data in _EVENTS:
        response = await api.post(
            "/events", json={"account": _ACCOUNT, "event": event, "data": data}
        )
        count = response.raise_for_status().json()["data"]["deliveries"]
        narrator.say("published", f"{event:<16} for {count} webhooks", "cyan")
        while await narrator.print_news():  # noqa: ASYNC110 - the API must be polled
            await asyncio.sleep(_POLL_SECONDS)


def _next_steps(url: str, key_file: Path, webhook_ids: dict[str, str]) -> str:
    return f"""
The server runs until you press Ctrl+C, and new attempts appear here. The operator's console is at
{url}/console, and its key is in {key_file}. In another terminal:

  AUTH="Authorization: Bearer $(cat {shlex.quote(str(key_file))})"
  curl -H "$AUTH" {url}/v1/accounts/{_ACCOUNT}/webhooks
  curl -H "$AUTH" {url}/v1/webhooks/{webhook_ids["recovers"]}/deliveries
  curl -H "$AUTH" -X POST {url}/v1/webhooks/{webhook_ids["gone"]}/resume
  curl -H "$AUTH" {url}/v1/events -d '{{"account": "{_ACCOUNT}", "event": "hello", "data": {{}}}}'
"""
