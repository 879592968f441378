import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite


def test_the_demo_shows_a_retry_and_a_pause_and_then_stays_up(launch):
    demo = launch({"command": [sys.executable, "-m", "hookwell", "demo"]}).ready()
    eventually(lambda: "hello" in demo.output, timeout=60)
    for line in [
        r"healthy +invoice.paid +attempt 1 +200 +delivered",
        r"recovers +invoice.created +attempt 1 +503 +will be retried",
        r"recovers +invoice.created +attempt 3 +200 +delivered",
        r"gone +webhook paused \(gone\)",
        r"invoice.paid +for 2 webhooks",
    ]:
        assert re.search(line, demo.output)

    link = re.search(r"http\S+/portal/enter\S+", demo.output)[0]
    page = httpx.get(link, follow_redirects=True, trust_env=False).text
    assert re.search(r"of \d{3} attempts", page)
    assert "410 Gone" in page

    commands = demo.output.partition("In another terminal:")[2]
    replies = subprocess.check_output(["sh", "-ec", commands], text=True, stderr=subprocess.DEVNULL)
    assert replies.count('{"data":') == 4
    eventually(lambda: re.search(r"healthy +hello +attempt 1", demo.output))

    folder = Path(re.search(r"cat (\S+)/admin.key", commands)[1])
    assert (demo.stop(signal.SIGINT), demo.errors, folder.exists()) == (0, "", False)
