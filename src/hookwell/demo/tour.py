"""Runs the demo: starts a server, adds webhooks, publishes events and says what to try next."""

import asyncio
import shlex
import tempfile
from pathlib import Path
from typing import NoReturn

import httpx
from rich.console import Console

from hookwell.demo.narrator import Narrator
from hookwell.demo.receivers import sample_receivers
from hookwell.demo.simulated_day import SimulatedDay
from hookwell.domain.clocks import SteadyClock
from hookwell.domain.times import format_instant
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


async def run_demo(port: int) -> NoReturn:
    """Runs until it is cancelled."""
    console = Console(highlight=False, markup=False, soft_wrap=True)
    with tempfile.TemporaryDirectory(prefix="hookwell-demo-") as folder, sample_receivers() as base:
        values = {"data_dir": folder, "listen": f"127.0.0.1:{port}", "retry_schedule": _SCHEDULE}
        day = SimulatedDay()
        async with run_server(
            Settings.model_validate(values).for_development(), SteadyClock(day.clock, day.clock)
        ) as server:
            url, key_file = server.context.settings.local_url, Path(folder, ADMIN_KEY_FILE)
            console.print(f"Hookwell is running on {url}, with retries after {_SCHEDULE}.")
            console.print("Three endpoints: one is healthy, one recovers, one is gone.\n")
            async with _admin_client(url, key_file) as api:
                await api.put(f"/accounts/{_ACCOUNT}", json=_PROFILE)
                webhook_ids = {
                    name: await _add_webhook(api, base, name) for name in ("healthy", "recovers")
                }
                await day.publish_all(api, _ACCOUNT)
                webhook_ids["gone"] = await _add_webhook(api, base, "gone")
                link = await api.post(f"/accounts/{_ACCOUNT}/portal-links")
                console.print(
                    f"The customer's portal, with a day of traffic:\n{link.json()['data']['url']}\n"
                )
                narrator = Narrator(api, console, _ACCOUNT, since=format_instant(day.clock()))
                await _publish_events(api, narrator)
                console.print(_next_steps(url, key_file, webhook_ids))
                while True:
                    await asyncio.sleep(4 * _POLL_SECONDS)
                    await narrator.catch_up()


def _admin_client(url: str, key_file: Path) -> httpx.AsyncClient:
    headers = {"Authorization": f"Bearer {key_file.read_text().strip()}"}
    return httpx.AsyncClient(base_url=f"{url}/v1", headers=headers, trust_env=False)


async def _add_webhook(api: httpx.AsyncClient, base: str, name: str) -> str:
    body = {"url": f"{base}/{name}", "description": name}
    reply = await api.post(f"/accounts/{_ACCOUNT}/webhooks", json=body)
    return str(reply.raise_for_status().json()["data"]["id"])


async def _publish_events(api: httpx.AsyncClient, narrator: Narrator) -> None:
    for event, data in _EVENTS:
        reply = await api.post("/events", json={"account": _ACCOUNT, "event": event, "data": data})
        count = reply.raise_for_status().json()["data"]["deliveries"]
        narrator.say("published", f"{event:<16} for {count} webhooks", "cyan")
        while await narrator.catch_up():  # noqa: ASYNC110 - the API has to be asked
            await asyncio.sleep(_POLL_SECONDS)


def _next_steps(url: str, key_file: Path, webhook_ids: dict[str, str]) -> str:
    return f"""
The server stays up until Ctrl+C, and new attempts appear here. The operator's console is at
{url}/console, and its key is in {key_file}. In another terminal:

  AUTH="Authorization: Bearer $(cat {shlex.quote(str(key_file))})"
  curl -H "$AUTH" {url}/v1/accounts/{_ACCOUNT}/webhooks
  curl -H "$AUTH" {url}/v1/webhooks/{webhook_ids["recovers"]}/deliveries
  curl -H "$AUTH" -X POST {url}/v1/webhooks/{webhook_ids["gone"]}/resume
  curl -H "$AUTH" {url}/v1/events -d '{{"account": "{_ACCOUNT}", "event": "hello", "data": {{}}}}'
"""
