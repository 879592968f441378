"""Chat services do not use HTTP as other endpoints do. Each one's module says how it differs."""

from collections.abc import Callable
from typing import NamedTuple

from hookwell.domain.formats import discord, slack, teams
from hookwell.domain.formats.suggestion import service_at
from hookwell.domain.http.answers import Answer
from hookwell.domain.http.outcomes import Outcome
from hookwell.domain.http.urls import Endpoint


class Service(NamedTuple):
    # Corrects the outcome, which is given as it would be for an ordinary endpoint.
    read_answer: Callable[[Outcome, Answer, Endpoint], None]
    endpoint: Callable[[Endpoint], Endpoint] = lambda saved: saved  # where requests go
    reports_errors_in_2xx: bool = False


_SERVICES = {
    "slack": Service(slack.read_answer),
    "teams": Service(teams.read_answer, reports_errors_in_2xx=True),
    "discord": Service(discord.read_answer, discord.with_confirmation),
}


def service_for(body_format: str, url: str) -> Service | None:
    """The URL decides first, because a template or another service's format can be sent to it."""
    return _SERVICES.get(service_at(url) or body_format)
