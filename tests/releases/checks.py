"""Compares this version's responses and requests with those that a release recorded."""

import base64
import json
import re
from collections import Counter
from datetime import UTC, datetime

from standardwebhooks import Webhook

from hookwell.domain.times import HOUR
from tests.support.waiting import eventually

ORDERED = ("ordered", "gathering", "catching-up")
DUE = ("answer", "turn", "recovery", "rate_limit")


def known_part(new, old):
    """`new` without the fields that have been added since `old`."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {name: known_part(new[name], old[name]) for name in old if name in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(known_part, new, old))
    return new


def _allow_for_the_workers(api, was, now):
    """The release's worker is dead, which may have been found out, and there may be no other."""
    if now["waiting_for"] == "hookwell" and was["waiting_for"] in DUE:
        assert api.get("/status")["workers"] == 0
        now["waiting_for"] = was["waiting_for"]
    elif (was["waiting_for"], now["waiting_for"]) == ("answer", "turn"):
        now["waiting_for"] = "answer"


def check_answers(api, release):
    # A search by tag comes last, as it makes the deliveries that a publish had only noted.
    for path, old in sorted(release.answers.items(), key=lambda answer: "tag=" in answer[0]):
        new = known_part(api.get(path), old)
        if path.endswith("/deliveries"):
            for was, now in zip(old, new, strict=True):
                _allow_for_the_workers(api, was, now)
        elif path.startswith("/webhook-deliveries/"):
            _allow_for_the_workers(api, old, new)
        assert new == old, path
    # Reading a secret, as above, adds an entry.
    entries = api.every("/audit")[::-1][: len(release.audit)][::-1]
    assert known_part(entries, release.audit) == release.audit


def check_cursors(api, release):
    """Also after new events, which no webhook wants."""

    def follow(account, after):
        query = {"after": after, "limit": 7}
        reply = api.http.get(f"/accounts/{account}/feed", params=query)
        if reply.status_code == 409 and reply.json()["error"]["code"] == "cursor_expired":
            return None
        page = reply.raise_for_status().json()
        ids = [event["id"] for event in page["data"]]
        return ids and ids + follow(account, page["next_cursor"])

    for new in ([], ["new-1", "new-2"]):
        for event_id in new:
            for account in ("acme", "globex", "dormant", "erased"):
                api.publish("new.x", account=account, id=event_id)
        for name, cursor in release.feed_cursors.items():
            expected = None if cursor["then"] is None else cursor["then"] + new
            assert follow(cursor["account"], cursor["after"]) == expected, name
        for first_page, cursor in release.list_cursors.items():
            path, _, limit = first_page.partition("?limit=")
            rest = release.answers[path][int(limit) :]
            assert known_part(api.every(path, cursor=cursor, limit=3), rest) == rest, path


def check_all_goes_on(server, receiver, release):
    check_sent(server, receiver, release, release.sent_at_once)
    server.advance(HOUR)
    check_sent(server, receiver, release, release.sent_an_hour_later)
    if release.sent_on_lifting:
        server.api.delete(f"/holds/{release.holds['operator']}")
        check_sent(server, receiver, release, release.sent_on_lifting)
    for name in release.webhooks.keys() - {"refiltered"}:  # which stays on hold
        pending = f"/webhooks/{release.webhooks[name]}/deliveries?status=pending"
        assert server.api.get(pending) == [], name
    for cancellation_id in release.cancellations.values():
        path = f"/cancellations/{cancellation_id}"
        total = release.answers[path]["total"]
        ended = server.api.get(path)
        assert (ended["status"], ended["total"], ended["done"]) == ("done", total, total)
    for recovery_id in release.recoveries.values():
        path = f"/recoveries/{recovery_id}"
        eventually(lambda path=path: server.api.get(path)["status"] == "done")
        total = release.answers[path]["total"]
        assert {"total": total, "done": total}.items() <= server.api.get(path).items()
    assert receiver.requests == []


def check_sent(server, receiver, release, expected):
    """Checks that the receiver gets exactly these requests, and then clears its list."""
    receiver.wait_for(len(expected))
    for request in receiver.requests[: len(expected)]:
        server.api.wait_for(request.id, status="delivered")
    server.advance(0)
    requests, receiver.requests = receiver.requests, []

    sent = [(one.path[1:], _comparable(one.body.decode())) for one in requests]
    wanted = [(one["to"], _comparable(one["body"])) for one in expected]
    assert Counter(sent) == Counter(wanted)
    for name in ORDERED:
        assert [one for one in sent if one[0] == name] == [one for one in wanted if one[0] == name]
    for request, key in zip(requests, sent, strict=True):
        _check_signatures(request, release.secrets[key[0]], server.clock.now)
        if key[0] != "system":
            _check_headers(request, expected[wanted.index(key)])


def _comparable(body):
    """A `_system` event gets random ids when it is published."""
    if '"accountId":"_system"' not in body:
        return body
    envelope = json.loads(body)
    return body.replace(envelope["id"], "").replace(envelope["eventId"], "")


def _check_headers(request, old):
    """The clocks agree, so even the signatures are the same. There may be more of them."""
    headers = known_part(request.headers, old["headers"])
    signatures = old["headers"]["webhook-signature"]
    assert set(signatures.split()) <= set(headers["webhook-signature"].split())
    assert (request.id, headers | {"webhook-signature": signatures}) == (old["id"], old["headers"])


def _check_signatures(request, secrets, now):
    # The library's own `verify` would go by the real clock.
    at = datetime.fromtimestamp(now // 1000, UTC)
    # A secret without the prefix is the key as it is. Stock verifiers read hex as base64, though.
    as_given = [one for one in secrets if re.fullmatch("whsec_.*|[0-9a-f]{32}", one)]
    as_text = [one.encode() for one in secrets if not one.startswith("whsec_")]
    for secret in as_given + [base64.b64encode(one).decode() for one in as_text]:
        signature = Webhook(secret).sign(request.id, at, request.body.decode())
        assert signature in request.headers["webhook-signature"].split()
