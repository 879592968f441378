"""Typed values that a page hands back to the server without showing them.

A form that is shown again must not lose a password, and must not hold it as text either. So the
password travels encrypted, in the hidden field `sealed`.
"""

import base64
import hmac
from collections.abc import Iterable, Sequence

import msgspec
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from starlette.datastructures import FormData

from hookwell.domain.errors import Forbidden

OUT_OF_DATE = "This form is out of date, or came from another site. Reload the page."


class SealedFields:
    """They open only in the form that `place` names, so nobody can use another's in their own."""

    def __init__(self, keys: Sequence[bytes], place: str) -> None:
        derived = (hmac.digest(key, f"sealed fields {place}".encode(), "sha256") for key in keys)
        self._cipher = MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in derived])

    def seal(self, fields: Iterable[tuple[str, str]]) -> str:
        return self._cipher.encrypt(msgspec.msgpack.encode(list(fields))).decode()

    def open(self, form: FormData) -> FormData:
        """Returns the form with its sealed values in place of the fields that were left empty."""
        try:
            packed = self._cipher.decrypt(str(form["sealed"]).encode())
        except InvalidToken:
            raise Forbidden(OUT_OF_DATE) from None
        sent = [(name, str(value)) for name, value in form.multi_items() if name != "sealed"]
        typed = {name for name, value in sent if value.strip()}
        sealed = msgspec.msgpack.decode(packed, type=list[tuple[str, str]])
        kept = [field for field in sealed if field[0] not in typed]
        replaced = {name for name, _ in kept}
        return FormData([*(field for field in sent if field[0] not in replaced), *kept])
