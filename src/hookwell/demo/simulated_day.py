"""Gives the demo a history: real deliveries, made while the server's clock runs through a day."""

import asyncio
import math

import httpx

from hookwell.domain.times import HOUR, system_clock

_HOURS = 23
_BAD_HOURS_AGO = (7, 6)
_TYPES = ("invoice.created", "invoice.paid", "customer.updated", "invoice.paid")
_SECONDS_PER_HOUR = 0.05


class SimulatedDay:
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
