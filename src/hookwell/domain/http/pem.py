"""Splits pasted text into PEM blocks, and normalises them. `cryptography` parses their content.

`cryptography` alone is not enough. It rejects PEM that was copied out of a JSON string, and it
silently skips a block that is cut off or has another label. A customer must be told about those,
especially about a private key in a field that is not secret.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

MAX_LENGTH = 64 * 1024  # of one text
MAX_BLOCKS = 50
CERTIFICATE = "CERTIFICATE"

_BLOCK = re.compile(
    r"-----BEGIN ([A-Z0-9 ]{1,40})-----((?:[^-]++|-(?!----)){0,16}+)-----END \1-----"
)
# In text that comes from a JSON file or an environment variable, line breaks appear as \n.
_ODD_SPACING = ("\\r", "\\n", "\ufeff", "\u200b")
_PAIR = ("client_certificate", "client_key")


class Block(NamedTuple):
    label: str
    content: str  # base64, without white space

    @property
    def is_key(self) -> bool:
        return self.label.endswith("PRIVATE KEY")

    @property
    def is_encrypted(self) -> bool:
        return self.label.startswith("ENCRYPTED") or self.content.startswith("Proc-Type:")

    @property
    def text(self) -> str:
        lines = "".join(f"{self.content[at : at + 64]}\n" for at in range(0, len(self.content), 64))
        return f"-----BEGIN {self.label}-----\n{lines}-----END {self.label}-----\n"


def is_too_long(text: str) -> bool:
    return len(text) > MAX_LENGTH or text.count("-BEGIN ") > MAX_BLOCKS


def read_blocks(text: str) -> list[Block] | None:
    """Returns the blocks, or None if the text is too long or a block is cut off.

    Any text between the blocks is ignored.
    """
    if is_too_long(text):
        return None
    found = [Block(label, _without_spacing(content)) for label, content in _BLOCK.findall(text)]
    if not len(found) == text.count("-BEGIN ") == text.count("-END "):
        return None
    # `openssl ecparam -genkey` writes the curve's name before the key, but the key contains it too.
    return [block for block in found if block.label != "EC PARAMETERS"]


def joined(blocks: Iterable[Block]) -> str:
    """Returns the blocks as one text, without duplicates."""
    return "".join(block.text for block in dict.fromkeys(blocks))


def tidy_tls(given: Mapping[str, str | None]) -> dict[str, str]:
    """Normalises each text, and moves the client's key and certificate to the right members.

    People swap the two, or paste one file that contains both. A text that is not PEM is returned
    unchanged, so that `certificates.check_tls` reports it.
    """
    texts = {name: text for name, text in given.items() if text and not text.isspace()}
    read = {name: read_blocks(text) for name, text in texts.items()}
    pair_is_read = all(read[name] for name in _PAIR if name in read)
    placed: dict[str, list[Block]] = {}
    for name, blocks in read.items():
        for block in blocks or ():
            place = name
            if name in _PAIR and pair_is_read and (block.is_key or block.label == CERTIFICATE):
                place = "client_key" if block.is_key else "client_certificate"
            placed.setdefault(place, []).append(block)
    unread = {name: text for name, text in texts.items() if not read[name]}
    return {name: joined(blocks) for name, blocks in placed.items()} | unread


def _without_spacing(content: str) -> str:
    for spacing in _ODD_SPACING:
        content = content.replace(spacing, "")
    return "".join(content.split())
