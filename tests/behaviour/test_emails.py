import pytest
from aiosmtpd.smtp import AuthResult
from structlog.testing import capture_logs

from hookwell.domain.errors import Unavailable
from hookwell.domain.times import HOUR, MINUTE
from hookwell.store import notices
from tests.support.network import tls_context
from tests.support.waiting import eventually

OPS = "ops@example.com"


@pytest.fixture
def gone(new_receiver):
    return new_receiver(410)


def get_paused(api, receiver, emails=(OPS,), **fields):
    api.put("/accounts/acme", emails=list(emails))
    webhook = api.webhook(receiver.url("/in/path-token?key=query-token"), **fields)
    webhook.publish()
    webhook.wait_until(status="paused")
    return webhook


def text_of(message, kind="plain"):
    return message.get_body([kind]).get_content()


def checks_password(server, session, envelope, mechanism, given):
    return AuthResult(success=(given.login, given.password) == (b"user", b"p@ss"), handled=False)


def test_an_automatic_pause_sends_one_email_with_the_reason_and_a_link(start, gone, mailbox):
    server = start(public_url="https://example.com/hooks/", brand="Acme", **mailbox.settings())
    description = "Жук <script>\r\nBcc: x@example.org"
    webhook = get_paused(server.api, gone, [OPS, "dev@bücher.example"], description=description)
    message = mailbox.wait_for()
    server.advance(HOUR)

    assert (len(mailbox.messages), mailbox.recipients) == (1, [OPS, "dev@xn--bcher-kva.example"])
    assert message["Subject"] == "Acme paused your webhook to 127.0.0.1"
    for text in (text_of(message), text_of(message, "html")):
        assert "410 Gone" in text
        assert f"https://example.com/hooks/portal/webhooks/{webhook.id}" in text
        assert "token" not in text
    assert "Жук <script> Bcc:" in text_of(message)
    assert "Жук &lt;script&gt;" in text_of(message, "html")


def test_the_email_for_failures_counts_them_and_links_to_the_application(start, receiver, mailbox):
    receiver.answer = 503
    link = "https://app.example.com/{account}/hooks?id={webhook}"
    server = start(retry_schedule="1m", pause_after=2, webhook_link=link, **mailbox.settings())
    server.api.put("/accounts/a&b", emails=[OPS])
    webhook = server.api.webhook(receiver.url(), account="a&b")
    for _ in range(2):
        server.run_out(webhook.publish())

    text = text_of(mailbox.wait_for())
    assert "2 deliveries in a row failed" in text
    assert "503 Service Unavailable" in text
    assert f"https://app.example.com/a%26b/hooks?id={webhook.id}" in text


def test_a_pause_by_hand_sends_none(start, receiver, mailbox):
    server = start(**mailbox.settings())
    server.api.put("/accounts/acme", emails=[OPS])
    server.api.webhook(receiver.url()).do("pause")
    server.advance(HOUR)
    assert mailbox.messages == []


def test_the_email_survives_an_outage_and_a_restart(start, gone, mailbox):
    mailbox.stop()
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    server.advance(HOUR)
    server.stop()
    mailbox.start()

    server = start(**mailbox.settings())
    server.advance(5 * MINUTE)
    mailbox.wait_for()
    server.advance(HOUR)
    assert mailbox.recipients == [OPS]


def test_only_the_addresses_that_were_put_off_are_tried_again(start, gone, mailbox, database):
    mailbox.replies = {"later@example.com": "451 Greylisted", "never@example.com": "550 Unknown"}
    server = start(**mailbox.settings())
    get_paused(server.api, gone, [OPS, *mailbox.replies])
    mailbox.wait_for()
    server.advance(0)
    mailbox.replies = {}
    server.advance(HOUR)

    assert mailbox.recipients == [OPS, "later@example.com"]
    assert database.count("notices") == 0


@pytest.mark.parametrize(
    ("scheme", "login", "options"),
    [
        ("smtp", "", {"tls_context": tls_context("127.0.0.1")}),
        ("smtps", "", {"ssl_context": tls_context("127.0.0.1")}),
        (
            "smtp",
            "user:p%40ss@",
            {
                "tls_context": tls_context("127.0.0.1"),
                "authenticator": checks_password,
                "auth_required": True,
            },
        ),
    ],
    ids=["STARTTLS when offered", "smtps", "with a password"],
)
def test_mail_goes_over_tls(start, gone, new_mailbox, scheme, login, options):
    mailbox = new_mailbox(**options)
    get_paused(start(**mailbox.settings(scheme, login)).api, gone)
    mailbox.wait_for()
    assert mailbox.over_tls == [True]


def test_a_password_is_never_sent_without_tls(start, gone, new_mailbox, database):
    logins = []
    mailbox = new_mailbox(authenticator=lambda *given: logins.append(given), auth_require_tls=False)
    get_paused(start(**mailbox.settings(login="user:p%40ss@")).api, gone)
    eventually(lambda: database.count("notices", "tries > 0"))
    assert (logins, mailbox.messages) == ([], [])


@pytest.mark.parametrize(
    ("smtp", "emails", "why"), [(False, [OPS], "SMTP_URL"), (True, [], "addresses")]
)
def test_a_notice_that_cannot_be_emailed_goes_to_the_log(start, gone, mailbox, smtp, emails, why):
    with capture_logs() as log:
        server = start(**(mailbox.settings() if smtp else {}))
        webhook = get_paused(server.api, gone, emails)
        server.advance(HOUR)

    (entry,) = [entry for entry in log if entry["event"] == "pause notice not emailed"]
    assert (entry["webhook"], entry["reason"], why in entry["why"]) == (webhook.id, "gone", True)


def test_losing_the_database_just_after_sending_does_not_send_again(
    start, gone, mailbox, database, monkeypatch
):
    remove, failures = notices.remove, [Unavailable("planted")]

    def fail_once(*args):
        if failures:
            raise failures.pop()
        remove(*args)

    monkeypatch.setattr(notices, "remove", fail_once)
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    eventually(lambda: not failures)
    server.advance(HOUR)
    assert (len(mailbox.messages), database.count("notices")) == (1, 0)
