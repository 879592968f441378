"""Which SMTP rejections mean that a mailbox is permanently unusable."""

import pytest

from hookwell.mail.smtp import is_bad_mailbox


def is_final(response):
    return is_bad_mailbox(int(response[:3]), response[4:])


@pytest.mark.parametrize(
    "response",
    [
        "550 5.1.1 <a@example.com>: Recipient address rejected: User unknown in local table",
        "550 5.1.1 <sender@relay.example>: User unknown in relay recipient table",
        "550 <a@example.com>: Recipient address rejected: User unknown in virtual mailbox table",
        "550 Unrouteable address",
        "550 unknown user",
        "550 Unknown local part a in <a@example.com>",
        "550 No Such User Here",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
        "550 RESOLVER.ADR.RecipientNotFound; not found",
        "550 The email account that you tried to reach\ndoes not exist.",
        "550 5.2.1 The email account that you tried to reach is inactive.",
        "501 5.1.3 Bad recipient address syntax",
        "554 5.1.1 Postfach unbekannt",
    ],
)
def test_a_rejection_of_the_mailbox_is_final(response):
    assert is_final(response)


@pytest.mark.parametrize(
    "response",
    [
        "550 relay not permitted",
        "550 5.1.1 Relaying denied",
        "554 5.7.1 <a@example.com>: Relay access denied",
        "554 5.7.1 <unknown[127.0.0.1]>: Client host rejected: Access denied",
        "550 5.7.54 SMTP; Unable to relay recipient in non-accepted domain",
        "550 5.7.1 Mailbox unavailable",
        "550 Requested action not taken: mailbox unavailable\nIP address is block listed",
        "554 Your account is disabled",
        "550 5.1.0 <b@example.com>: Sender address rejected: User unknown in virtual alias table",
        "553 5.1.8 Domain of sender address does not exist",
        "550 Verification failed for <b@example.com>\nUnrouteable address\nSender verify failed",
        "530 Authentication required",
        "550 5.1.2 <a@example.com>: Recipient address rejected: Domain not found",
        "550 5.2.1 The user is receiving mail at a rate that prevents more",
        "552 5.2.2 Mailbox full",
        "550 Administrative prohibition",
        "550 <unknown.user@example.com> refused",
        "550 ",
        "450 4.1.1 User unknown",
    ],
)
def test_any_other_rejection_is_retried(response):
    assert not is_final(response)
