"""The built-in bodies: what they show, the services' limits, and that text stays text."""

import json
import random
import re
import time

import pytest
from cloudevents.core.bindings.http import HTTPMessage, from_http_event
from jsonschema_rs import Draft7Validator

from hookwell.domain.endpoints.chat_fields import lay_out
from hookwell.domain.endpoints.message import Message
from hookwell.domain.endpoints.registry import KINDS, request_builder, suggest_format
from hookwell.domain.endpoints.request import Target
from hookwell.domain.http.credentials import Credentials
from hookwell.domain.http.signing import Secret, choose_secret
from hookwell.domain.names import check_event_type, check_id

DELIVERY = "0b1f6c1e-7c0a-5a55-9d53-3f1a2b4c5d6e"
OCCURRED_AT = 1_791_788_400_123  # 2026-10-12T07:00:00.123Z
CHATS = ["slack", "teams", "discord"]


def compact(value, **options):
    return json.dumps(value, separators=(",", ":"), **options).encode()


def message_of(data, event_type="invoice.paid", event_id="evt_1", test=False):
    return Message(
        delivery_id=DELIVERY,
        event_type=event_type,
        event_id=event_id,
        occurred_at=OCCURRED_AT,
        data=data,
        test=test,
    )


def render(body_format, message, account, brand):
    return KINDS[body_format].build_body(message, account, brand)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@pytest.mark.parametrize("account", ["acme", '%zz?#[]<>"\\{|}^`', "a:b@c"])
@pytest.mark.parametrize("test", [False, True])
def test_the_cloudevents_package_reads_a_request(account, test):
    data = b'{"total":1.10,"big":123456789012345678901234567890,"name":"\\u00e9"}'
    message = message_of(data, test=test)
    message.body = render("cloudevents", message, account, "Acme")
    credentials = Credentials([Secret(choose_secret(None))], {})
    target = Target(
        webhook_id=DELIVERY,
        account=account,
        url="https://example.com",
        credentials=credentials,
        format="cloudevents",
    )
    headers, body = request_builder(target, "Acme").build(message, OCCURRED_AT)

    event = from_http_event(HTTPMessage(dict(headers), body))

    assert (event.get_id(), event.get_type()) == ("evt_1", "invoice.paid")
    assert event.get_time().isoformat() == "2026-10-12T07:00:00.123000+00:00"
    assert event.get_data() == json.loads(data)
    assert event.get_extension("accountid") == account
    assert event.get_extension("deliveryid") == DELIVERY
    assert event.get_extension("test") is (True if test else None)
    references = Draft7Validator({"format": "uri-reference"}, validate_formats=True)
    assert references.is_valid(event.get_source())
    assert body.endswith(b'"data":' + data + b"}")


@pytest.mark.parametrize(
    ("data", "fields"),
    [
        (b"{}", {"data": "{}"}),
        (b"null", {"data": "null"}),
        (b'""', {"data": '""'}),
        (b'"a\\r\\nb\\u0007\\u202e"', {"data": "a↵b\ufffd\ufffd"}),
        (b'{"a":1.10,"b":-0,"c":1E400}', {"a": "1.10", "b": "-0", "c": "1E400"}),
        (b'{"":{" ":true},"b":[]}', {'""." "': "true", "b": "[]"}),
        (b'[{"sku":"A"},7]', {"data[0].sku": "A", "data[1]": "7"}),
        (compact({"tags": ["日本", "😀", "\\u0041"]}), {"tags": '["日本","😀","\\\\u0041"]'}),
        (b'{"a":' * 7 + b"1" + b"}" * 7, {"a.a.a.a.a": '{"a":{"a":1}}'}),
    ],
)
def test_data_becomes_labelled_fields(data, fields):
    assert lay_out(data, 4800) == (list(fields.items()), 0, 0)


def test_a_long_list_hides_nothing_beside_it():
    order = {"lines": [{"sku": n} for n in range(1000)], "buyer": {"id": 1, "vat": 2}, "total": 5}
    fields, omitted, _ = lay_out(compact(order), 4800)
    assert fields[0] == ("lines[0]", '{"sku":0}')
    assert fields[-3:] == [("buyer.id", "1"), ("buyer.vat", "2"), ("total", "5")]
    assert omitted == 1000 - 17


def test_long_labels_keep_their_ends():
    fields = lay_out(compact({"k" * 500: {"first": 1, "second": 2}}), 4800).fields
    assert [label.rpartition(".")[2] for label, _ in fields] == ["first", "second"]


def slack_text(body):
    """Checks a body against the service's rules, and returns the text that a reader sees."""
    message = json.loads(body)
    assert message["mrkdwn"] is False
    markup = r"[<>&*~`|\n]|\b_|_\b|[@#](?!\u200b)|\]\(|\.[^\W\d]|:/|:[a-z]+:"
    assert not re.search(markup, message["text"])
    assert units(message["text"]) <= 2000  # Discord's limit, at its URL for Slack's messages
    assert len(message["blocks"]) <= 50
    assert len(json.dumps(message["blocks"], separators=(",", ":"))) <= 12_000
    assert {block["type"] for block in message["blocks"]} == {"rich_text"}
    parts = [part["elements"] for block in message["blocks"] for part in block["elements"]]
    for element in (element for part in parts for element in part):
        assert element["type"] == "text"
        assert 1 <= units(element["text"]) <= 3000
    assert all(parts)
    return "\n".join("".join(element["text"] for element in part) for part in parts)


def teams_text(body):
    assert 2 * len(json.dumps(json.loads(body), separators=(",", ":"))) <= 28_000
    (attachment,) = json.loads(body)["attachments"]
    assert attachment["content"].keys() == {"$schema", "type", "version", "body"}
    lines = [line for part in attachment["content"]["body"] for line in part.get("items", [part])]
    assert {line["type"] for line in lines} == {"RichTextBlock"}
    assert {run["type"] for line in lines for run in line["inlines"]} == {"TextRun"}
    text = "\n".join("".join(run["text"] for run in line["inlines"]) for line in lines)
    assert not re.search(r"\{\{(DATE|TIME)", text)
    return text


def discord_text(body):
    message = json.loads(body)
    assert message.keys() == {"embeds", "allowed_mentions"}
    assert message["allowed_mentions"] == {"parse": []}
    (embed,) = message["embeds"]
    assert len(embed["fields"]) <= 25
    limited = [(embed["title"], 256), (embed["description"], 4096)]
    limited += [(embed["footer"]["text"], 2048)] if "footer" in embed else []
    for field in embed["fields"]:
        limited += [(field["name"], 256), (field["value"], 1024)]
    assert sum(units(text) for text, _ in limited) <= 6000
    for text, limit in limited:
        assert 1 <= units(text) <= limit
        outside_code = re.sub(r"`[^`\n]*[^`\s][^`\n]*`(?!`)", "", text)
        assert re.fullmatch(r"[A-Za-z0-9 ,.:\n]*", outside_code)
    fields = [f"{field['name']}: {field['value']}" for field in embed["fields"]]
    return "\n".join([text for text, _ in limited[:3]] + fields).replace("`", "")


TEXT_OF = {"slack": slack_text, "teams": teams_text, "discord": discord_text}


@pytest.mark.parametrize("chat", CHATS)
def test_a_message_shows_the_event(chat):
    data = '{"total":10.50,"buyer":{"name":"Zoë <z@example.com> 😀"}}'.encode()
    text = TEXT_OF[chat](render(chat, message_of(data), "acme", "Billing"))
    assert set(text.splitlines()) >= {
        "invoice.paid",
        "total: 10.50",
        "buyer.name: Zoë <z@example.com> 😀",
        "Time: 2026-10-12 07:00:00 UTC",
        "Account: acme",
        "Event ID: evt_1",
        f"Delivery ID: {DELIVERY}",
        "From: Billing",
    }
    assert not re.search("Test|left out|cut short", text)


@pytest.mark.parametrize("chat", CHATS)
def test_a_message_marks_a_test_and_says_what_it_left_out(chat):
    data = compact({"note": "x" * 501} | {f"k{n}": n for n in range(1499)})
    text = TEXT_OF[chat](render(chat, message_of(data, test=True), "acme", "Acme"))
    assert text.startswith("Test: invoice.paid\n")
    assert f"note: {'x' * 499}…" in text
    assert "1,480 more fields are left out." in text
    assert "1 value is cut short." in text


def test_slacks_plain_text_has_a_summary_of_the_data():
    def text_for(data):
        return json.loads(render("slack", message_of(data), "acme", "Acme"))["text"]

    data = b'{"order_id":"A_1","total":10.50,"at":"07:00:00","note":"<!here> *a* @all"}'
    assert text_for(data) == (
        "Event invoice.\u200bpaid · order_id: A_1 · total: 10.50 · at: 07:00:00 · "
        "note: \u2039!here\u203a \u2217a\u2217 @\u200ball"
    )
    many = compact({"long": "x" * 99} | {f"k{n}": n for n in range(30)})
    assert text_for(many).endswith(f"long: {'x' * 59}… · k0: 0 · k1: 1 · k2: 2 · k3: 3 · k4: 4 · …")


ASCII_PIECES = [
    *("<!channel>", "<@U123>", "<#C1>", "@everyone", "<@&1>", "<at>", "www.example.com"),
    *("*", "**", "_", "~~", "||", "`", "```", "\\", '"', "&amp;", ":smile:", "[a](b)", "a", "#"),
    "{{DATE(2026-10-12T07:00:00Z)}}",
    "{{TIME(",
]
PIECES = [
    *ASCII_PIECES,
    "https://example.com",
    "\n",
    "\r\n",
    " ",
    "\x00",
    "\u202e",
    "語",
    "é",
    "😀",
]
TYPE_PIECES = ["https://", "example.com", "_a_", ":smile:", "[a]", "-", "."]


def some_text(rng, pieces, lengths):
    pieces, length = rng.sample(pieces, rng.randint(1, 3)), rng.choice(lengths)
    return ("".join(rng.choices(pieces, k=8)) * (length // 8 + 1))[:length]


def some_value(rng, depth):
    kind, count = rng.random() if depth else 1, rng.choice([0, 1, 2, 5, 30])
    if kind < 0.6:
        keys = [some_text(rng, PIECES, [0, 1, 9, 40, 101]) for _ in range(count)]
        return {key: some_value(rng, depth - 1 if count < 30 else 0) for key in keys}
    if kind < 0.8:
        return [some_value(rng, depth - 1 if count < 30 else 0) for _ in range(count)]
    return rng.choice([None, 1.5, *[some_text(rng, PIECES, [0, 1, 30, 200, 500, 1100])] * 6])


def test_any_event_keeps_within_the_limits_and_stays_text():
    for seed in range(150):
        rng = random.Random(seed)
        account, event_id = (check_id(some_text(rng, ASCII_PIECES, [9, 255]), "id") for _ in "ab")
        event_type = check_event_type(some_text(rng, TYPE_PIECES, [1, 20, 255]))
        data = compact(some_value(rng, 3), ensure_ascii=rng.random() < 0.5)
        message = message_of(data, event_type, event_id, test=rng.random() < 0.5)
        for chat in CHATS:
            text = TEXT_OF[chat](render(chat, message, account, some_text(rng, PIECES, [4, 99])))
            assert not re.search("[\x00\r\u202e]", text), seed


@pytest.mark.parametrize("chat", CHATS)
@pytest.mark.parametrize("letter", ["a", '"', "語", "😀", "{{DATE"])
def test_the_fullest_message_keeps_within_the_limits(chat, letter):
    longest = '"' * 255
    for length in range(10, 520, 15):
        data = compact({f"k{n}": (letter * length)[:length] for n in range(21)} | {"z": 1})
        message = message_of(data, "a" * 255, longest, test=True)
        assert "left out" in TEXT_OF[chat](render(chat, message, longest, "語" * 99))


LARGE = {
    "string": lambda: compact("é" * 170_000),
    "list": lambda: compact([1] * 500_000),
    "object": lambda: compact({str(n): 0 for n in range(95_000)}),
    "key": lambda: compact({"k" * 1_000_000: {"a": 1}}),
    "number": lambda: b"1" * 1_000_000,
    "deep": lambda: b'{"a":' * 127 + compact([1] * 500_000) + b"}" * 127,
}


@pytest.mark.parametrize("shape", LARGE)
def test_the_largest_data_is_quick(shape):
    message = message_of(LARGE[shape]())
    for chat in CHATS:
        began = time.process_time()
        body = render(chat, message, "acme", "Acme")
        assert time.process_time() - began < 0.25
        assert re.search("…|left out", TEXT_OF[chat](body))


DISCORD = "https://discord.com/api/webhooks/123/a-B_c"
FLOW = "workflows/0a1b/triggers/manual/paths/invoke?api-version=1&sig=x"


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://hooks.slack.com/services/T0/B0/x", "slack"),
        (" HTTPS://Hooks.Slack-Gov.com:443/services/T0/B0/x\n", "slack"),
        ("https://hooks.slack.com/triggers/T0/1/x", None),  # takes variables, not messages
        (DISCORD, "discord"),
        (f"{DISCORD}?thread_id=1", "discord"),
        ("https://canary.discordapp.com/api/v10/webhooks/123/abc/", "discord"),
        (f"{DISCORD}/slack", "slack"),
        (f"{DISCORD}/github", None),
        (f"https://prod-05.westeurope.logic.azure.com:443/{FLOW}", "teams"),
        (
            "https://default1.73.environment.api.powerplatform.com:443"
            f"/powerautomate/automations/direct/{FLOW}",
            "teams",
        ),
        ("https://acme.webhook.office.com/webhookb2/a@b/IncomingWebhook/c/d", "teams"),
        ("https://outlook.office.com/webhook/a@b/IncomingWebhook/c/d", "teams"),
        ("https://hooks.slack.com.example.com/services/x", None),
        ("https://hooks.slack.com@example.com/services/x", None),
        ("https://example.com/a.logic.azure.com/workflows/x", None),
        ("", None),
    ],
)
def test_a_url_suggests_its_format(url, expected):
    assert suggest_format(url) == expected
