"""Reads the delivery log through the API, and prints what is new in it."""

from datetime import datetime
from typing import Any

import httpx
from rich.console import Console
from rich.text import Text


class Narrator:
    def __init__(self, api: httpx.AsyncClient, console: Console, account: str, since: str) -> None:
        self._since = since
        self._api = api
        self._console = console
        self._account = account
        self._told: dict[str, tuple[str, int]] = {}  # by delivery: status and attempts
        self._attempts_told: dict[str, int] = {}
        self._paused: set[str] = set()

    def say(self, who: str, what: str, style: str = "") -> None:
        now = f"{datetime.now().astimezone():%H:%M:%S}"
        line = Text.assemble((now, "dim"), "  ", (f"{who[:10]:<10}", "bold"), (what, style))
        self._console.print(line, soft_wrap=True)

    async def catch_up(self) -> bool:
        """Returns whether any delivery is still pending."""
        pending = False
        for webhook in reversed(await self._get(f"/accounts/{self._account}/webhooks")):
            name = "".join(filter(str.isprintable, webhook["description"] or webhook["id"]))
            log = f"/webhooks/{webhook['id']}/deliveries?since={self._since}"
            for delivery in reversed(await self._get(log)):
                pending |= delivery["status"] == "pending"
                state = (delivery["status"], delivery["attempts"])
                if self._told.get(delivery["id"]) != state:
                    self._told[delivery["id"]] = state
                    await self._tell_attempts(name, delivery["id"])
            await self._tell_pause(name, webhook["id"])
        return pending

    async def _tell_attempts(self, name: str, delivery_id: str) -> None:
        if not (delivery := await self._get(f"/webhook-deliveries/{delivery_id}")):
            return
        log = delivery["attempt_log"]
        for attempt in log[self._attempts_told.get(delivery_id, 0) :]:
            answer = attempt["status_code"] or "no answer"
            what = f"{delivery['event']:<16} attempt {attempt['attempt']}  {answer}  "
            if not attempt["error"]:
                self.say(name, what + "delivered", "green")
            elif attempt is log[-1] and delivery["status"] == "failed":
                self.say(name, what + "failed", "red")
            else:
                self.say(name, what + "will be retried", "yellow")
        self._attempts_told[delivery_id] = len(log)

    async def _tell_pause(self, name: str, webhook_id: str) -> None:
        webhook = await self._get(f"/webhooks/{webhook_id}")
        if not webhook or webhook["status"] != "paused":
            self._paused.discard(webhook_id)
        elif webhook_id not in self._paused:
            self._paused.add(webhook_id)
            reason = webhook["pause_reason"]
            self.say(name, f"webhook paused ({reason}): it gets no further events", "bold red")

    async def _get(self, path: str) -> Any:
        """Returns an empty result for something that the user has deleted meanwhile."""
        return (await self._api.get(path)).json().get("data", [])
