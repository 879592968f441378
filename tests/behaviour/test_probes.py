from hookwell.domain.times import MINUTE
from tests.support.receivers import response


def test_a_ping_returns_the_answer_and_leaves_no_trace(api, receiver):
    webhook = api.webhook(receiver.url(), events=["other"])
    good = webhook.do("ping")
    receiver.answer = response(410, b"moved out")
    bad = webhook.do("ping")

    assert good.pop("duration_ms") >= 0
    assert good == {"success": True, "status_code": 200, "error": None, "response": None}
    assert (bad["success"], bad["status_code"], bad["response"]) == (False, 410, "moved out")
    first, second = receiver.requests
    assert (first.json["event"], first.json["id"], first.attempt) == ("webhook.test", first.id, 1)
    assert first.id != second.id
    assert webhook.deliveries() == []
    assert webhook.read().items() >= {"status": "active", "failing_since": None}.items()


def test_while_paused_a_ping_works_and_a_test_does_not(api, receiver):
    webhook = api.webhook(receiver.url())
    webhook.do("pause")
    assert webhook.do("ping")["success"] is True
    api.refusal(409, "POST", f"{webhook.path}/test")


def test_a_test_is_an_ordinary_delivery_to_this_webhook_alone(server, api, receiver):
    receiver.answer = 500
    webhook, sibling = api.webhook(receiver.url(), events=["other"]), api.webhook(receiver.url())
    reply = api.http.post(f"{webhook.path}/test")
    queued = reply.json()["data"]

    assert (reply.status_code, queued["event"], queued["status"]) == (
        202,
        "webhook.test",
        "pending",
    )
    assert server.run_out(queued["id"])["attempts"] == 7
    assert sibling.deliveries() == []


def test_an_account_has_120_pings_and_tests_a_minute(server, api, receiver):
    first, second = api.webhook(receiver.url()), api.webhook(receiver.url())
    for _ in range(60):
        first.do("ping")
        second.do("test")
    server.advance(MINUTE - 1500)

    for action in ("ping", "test"):
        reply = api.http.post(f"{first.path}/{action}")
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "2")
        assert "120" in reply.json()["error"]["message"]
    assert api.webhook(receiver.url(), account="other").do("ping")["success"]
    server.advance(1500)
    assert first.do("ping")["success"]
