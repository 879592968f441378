"""What a mail server's refusal of a recipient means."""

import re

_ADDRESS = re.compile(r"\S*@\S*")
# Servers put off their objections to the sender, or to this client, until they hear a recipient.
_ABOUT_US = re.compile(
    r"sender|relay(?! recipient)|authenticat|\brate\b|verification failed|(^|\s|#)5\.7\.[0-9]"
)
# Of RFC 3463 and 7505: no such mailbox, a malformed one, moved away, takes no mail, disabled.
_MAILBOX_STATUS = re.compile(r"#?5\.(1\.(1|3|6|10)|2\.1)\b")
_MAILBOX = r"(user|mailbox|recipient|local.part|account)"
# Not "mailbox unavailable", which is the stock text for any 550, a matter of policy included.
_MAILBOX_WORDS = re.compile(
    rf"(unknown|no such|invalid) (local )?{_MAILBOX}"
    rf"|{_MAILBOX} ?(is |was )?(unknown|not ?found)"
    rf"|{_MAILBOX}[a-z ]* (does not exist|doesn't exist)"
    r"|unroute?able address|^unknown$"
)


def rules_out_the_mailbox(code: int, text: str) -> bool:
    """False in doubt: whatever else is refused, the operator may yet mend."""
    words = " ".join(_ADDRESS.sub("", text).lower().split())
    if code < 500 or _ABOUT_US.search(words):
        return False
    return bool(_MAILBOX_STATUS.match(words) or _MAILBOX_WORDS.search(words))
