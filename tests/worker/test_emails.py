import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from structlog.testing import capture_logs

from hookwell.domain.errors import Unavailable
from hookwell.domain.times import DAY, HOUR, MINUTE
from hookwell.store.admin import notices
from tests.support.mail import SILENCE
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


def wait_for_a_failed_try(database):
    eventually(lambda: database.count("notices", "tries > 0") or not database.count("notices"))


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("greeting", "554 No service for you"),
        ("MAIL", "550 5.1.1 User unknown"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 5.1.0 <webhooks@example.com>: Sender address rejected: User unknown"),
        ("DATA", "554 5.7.1 Rejected as spam"),
    ],
)
def test_the_email_goes_out_once_the_relay_is_mended(start, gone, mailbox, database, step, reply):
    mailbox.refusals, mailbox.replies = {step: reply}, {OPS: reply} if step == "RCPT" else {}
    with capture_logs() as log:
        server = start(**mailbox.settings())
        get_paused(server.api, gone)
        wait_for_a_failed_try(database)
    mailbox.refusals, mailbox.replies = {}, {}
    server.advance(5 * MINUTE)
    mailbox.wait_for()
    assert [entry["reason"] for entry in log if entry["event"] == "email not sent yet"] == [reply]


@pytest.mark.sqlite
@pytest.mark.parametrize("step", ["RCPT", "DATA"])
def test_a_refusal_of_the_mailbox_ends_it(start, gone, mailbox, database, step):
    reply = "554 5.1.1 No such user"
    mailbox.refusals, mailbox.replies = {step: reply}, {OPS: reply} if step == "RCPT" else {}
    with capture_logs() as log:
        get_paused(start(**mailbox.settings()).api, gone)
        eventually(lambda: not database.count("notices"))
    (entry,) = [entry for entry in log if entry["event"] == "pause notice not emailed"]
    assert reply in entry["why"]


def test_it_is_given_up_after_five_days_of_tries(start, gone, mailbox, database):
    mailbox.replies = {OPS: "451 Not now"}
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    wait_for_a_failed_try(database)
    database.sql("UPDATE notices SET tries = 1448")
    server.advance(5 * MINUTE)
    eventually(lambda: database.count("notices", "tries = 1449"))
    with capture_logs() as log:
        server.advance(5 * MINUTE)
        eventually(lambda: not database.count("notices"))
    (entry,) = [entry for entry in log if entry["event"] == "pause notice not emailed"]
    assert entry["why"] == "gave up after 5 days: 451 Not now"


def test_time_without_tries_does_not_end_it(start, gone, mailbox, database):
    mailbox.replies = {OPS: "451 Not now"}
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    wait_for_a_failed_try(database)
    server.advance(40 * DAY)
    eventually(lambda: database.count("notices", "tries = 2"))
    mailbox.replies = {}
    server.advance(MINUTE)
    assert mailbox.wait_for()["To"] == OPS


@pytest.mark.slow
@pytest.mark.sqlite
def test_an_email_that_hangs_holds_up_no_other(start, gone, mailbox):
    mailbox.replies = {"stuck@example.com": SILENCE}
    server = start(**mailbox.settings())
    get_paused(server.api, gone, mailbox.replies)
    eventually(lambda: mailbox.asked_for)
    server.clock.now += HOUR
    get_paused(server.api, gone)
    mailbox.wait_for()
    assert mailbox.asked_for == ["stuck@example.com", OPS]


def test_a_notice_that_cannot_be_written_out_fails_alone(start, gone, mailbox, database):
    mailbox.replies = {OPS: "451 Not now"}
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    wait_for_a_failed_try(database)
    database.sql("""UPDATE notices SET recipients = '["no address"]'""")
    server.advance(MINUTE)
    eventually(lambda: database.count("notices", "tries = 2"))
    assert server.api.health().status_code == 200


def untrusted():
    return tls_context("mail.example", ca=trustme.CA())


def demanding_a_client_certificate():
    context = untrusted()
    context.verify_mode = ssl.CERT_REQUIRED
    return context


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("context", "reply", "over_tls"),
    [
        (untrusted, None, True),
        (untrusted, "454 TLS is not available", False),
        (lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), None, False),
        (demanding_a_client_certificate, None, False),
    ],
    ids=["self-signed", "refused", "a handshake that fails", "one that fails afterwards"],
)
def test_without_a_password_starttls_cannot_stop_the_email(
    start, gone, new_mailbox, context, reply, over_tls
):
    mailbox = new_mailbox(tls_context=context())
    mailbox.refusals["STARTTLS"] = reply
    get_paused(start(**mailbox.settings()).api, gone)
    mailbox.wait_for()
    assert mailbox.over_tls == [over_tls]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("scheme", "login", "option"),
    [("smtp", "user:p%40ss@", "tls_context"), ("smtps", "", "ssl_context")],
)
def test_with_a_password_or_smtps_the_certificate_must_hold(
    start, gone, new_mailbox, database, scheme, login, option
):
    logins = []
    mailbox = new_mailbox(
        authenticator=lambda *given: logins.append(given),
        auth_require_tls=False,
        **{option: untrusted()},
    )
    with capture_logs() as log:
        get_paused(start(**mailbox.settings(scheme, login)).api, gone)
        eventually(lambda: database.count("notices", "tries > 0"))
    assert (logins, mailbox.asked_for) == ([], [])
    assert any("certificate" in entry.get("reason", "") for entry in log)


@pytest.mark.sqlite
def test_a_stop_waits_for_a_slow_relay_so_that_the_email_goes_once(
    start, gone, mailbox, database, monkeypatch
):
    monkeypatch.setattr("hookwell.worker.email_sender._SLOW_SECONDS", 0)
    mailbox.seconds_to_confirm = 1
    server = start(**mailbox.settings())
    get_paused(server.api, gone)
    mailbox.wait_for()
    server.stop()
    assert database.count("notices") == 0
