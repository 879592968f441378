import json

import pytest

from hookwell.domain.endpoints.message import Message
from hookwell.evaluator.client import Evaluator
from hookwell.evaluator.protocol import Task


class Evaluating:
    """A real evaluator, for a test that is not async."""

    def __init__(self, background):
        self.background, self.evaluator = background, Evaluator("Hookwell")

    def task(self, kind, source, data=None, account="acme"):
        message = Message(
            delivery_id="d-1",
            event_type="order.paid",
            event_id="e-1",
            occurred_at=0,
            data=json.dumps(data).encode(),
        )
        return Task(kind, [source], account, message)

    def run(self, *args, **options):
        return self.background.run(self.evaluator.run(self.task(*args, **options)))

    def check(self, kind, source):
        return self.background.run(self.evaluator.run(Task(kind, [source], "acme", None)))


@pytest.fixture
def evaluating(background):
    evaluating = Evaluating(background)
    yield evaluating
    background.run(evaluating.evaluator.close())
