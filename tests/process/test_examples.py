"""The example shop and receiver, as real processes around a real server."""

import hmac
import json
import sqlite3
import sys
from contextlib import closing, suppress
from types import SimpleNamespace as Stub

import httpx
import pytest

from tests.support.api import ADMIN_KEY
from tests.support.application import Application
from tests.support.network import free_port
from tests.support.pages import text_of
from tests.support.project import ROOT, code_blocks
from tests.support.servers import ServerProcess
from tests.support.waiting import eventually

pytestmark = pytest.mark.sqlite

SECRET = "a secret for the example"


@pytest.fixture
def run_example(tmp_path, request):
    def run(name, port, **variables):
        command = [sys.executable, "-m", "uvicorn", "--app-dir", ROOT / "examples", f"{name}:app"]
        process = ServerProcess({}, tmp_path, command, [f"--port={port}"], variables)
        request.addfinalizer(process.kill)
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, verify=False)

        def answers():
            assert process.process.poll() is None, process.errors
            with suppress(httpx.TransportError):
                return client.get("/docs")

        eventually(answers, timeout=60)
        return client

    return run


def test_from_an_order_to_the_receiver_and_from_a_pause_email_to_the_portal(
    start, run_example, tmp_path, mailbox, new_receiver
):
    Application(tmp_path).file.rename(tmp_path / "shop.db")
    port = free_port()
    api = start(
        outbox_url="sqlite:///shop.db",
        allow_http=True,
        webhook_link=f"http://127.0.0.1:{port}/webhooks/{{account}}/{{webhook}}",
        **mailbox.settings(),
    ).api
    shop = run_example(
        "shop", port, HOOKWELL_URL=api.url, HOOKWELL_API_KEY=ADMIN_KEY, SHOP_PASSWORD="p"
    )
    shop.auth, shop.follow_redirects = ("acme", "p"), True
    receiver = run_example("idempotent_receiver", free_port(), WEBHOOK_SECRET=SECRET)
    api.put("/accounts/acme", emails=["ops@example.com"])
    webhook = api.webhook(str(receiver.base_url.join("/hook")), secret=SECRET)
    gone = api.webhook(new_receiver(410).url())

    assert shop.post("/orders", json={"item": "yacht", "total": "99000"}).status_code == 402
    assert shop.post("/orders", json={"item": "tea", "total": "4.20"}).json() == {"number": 1}
    (delivery,) = eventually(lambda: webhook.deliveries(status="delivered"))
    api.post(f"/webhook-deliveries/{delivery['id']}/resend")
    api.wait_for(delivery["id"], logged=2, status="delivered")
    assert (
        receiver.post("/hook", content=api.delivery(delivery["id"])["payload"]).status_code == 401
    )
    with closing(sqlite3.connect(tmp_path / "receiver.db")) as connection:
        shipped = [json.loads(what) for (what,) in connection.execute("SELECT * FROM shipments")]
    assert shipped == [{"item": "tea", "total": "4.20"}]

    assert "Add webhook" in shop.get("/webhooks").text
    link = mailbox.wait_for().get_body(["plain"]).get_content().split()[-1]
    page = shop.get(link)
    assert page.url.path.endswith(gone.path)
    assert "410 Gone" in text_of(page.text)
    assert shop.get(link, auth=("stranger", "p")).status_code == 404


def test_the_idempotent_receiver_takes_every_format(start, run_example, tmp_path):
    api = start(allow_http=True).api
    receiver = run_example("idempotent_receiver", free_port(), WEBHOOK_SECRET=SECRET)
    bodies = [{"format": name} for name in ("envelope", "cloudevents", "slack", "teams", "discord")]
    for number, body in enumerate([*bodies, {"template": "[{{ data.n }}]"}]):
        url = str(receiver.base_url.join("/hook"))
        webhook = api.webhook(url, f"a{number}", secret=SECRET, **body)
        delivery_id = webhook.publish("order.placed", {"n": 1})
        assert api.wait_for(delivery_id, logged=1)["status"] == "delivered"
        api.post(f"/webhook-deliveries/{delivery_id}/resend")
        api.wait_for(delivery_id, logged=2, status="delivered")
    with closing(sqlite3.connect(tmp_path / "receiver.db")) as connection:
        shipped = [what for (what,) in connection.execute("SELECT what FROM shipments")]
    assert (len(shipped), shipped[:2], shipped[-1]) == (6, ['{"n": 1}'] * 2, "[1]")


def test_the_format_in_the_guide_is_that_of_the_sender_in_the_guide(api, receiver):
    wire, row = map(json.loads, code_blocks("docs/how-to/moving-in.md", "json")[:2])
    for one in (wire, row["wire"]):
        api.webhook(receiver.url(), secret=row["secret"], wire=one)
    api.publish(data=[1])
    endpoint = Stub(url=receiver.url(), secret=row["secret"])
    with httpx.Client(trust_env=False, verify=False) as http:
        sender = {
            "app": Stub(task=lambda **_: lambda task: task),
            "RequestException": None,
            "Endpoint": Stub(objects=Stub(get=lambda **_: endpoint)),
            "requests": Stub(post=lambda url, body, **rest: http.post(url, content=body, **rest)),
            "json": json,
            "hmac": hmac,
        }
        exec(code_blocks("docs/how-to/moving-in.md", "python")[0], sender)
        sender["send_webhook"](1, "invoice.paid", [1])
    receiver.wait_for(3)
    names = ("x-acme-signature", "x-acme-topic")
    assert len({(one.body, *map(one.headers.get, names)) for one in receiver.requests}) == 1
