"""Parses query strings and forms, and encrypts the secrets that a form must keep.

Only URL-encoded UTF-8 is accepted. Any other input is rejected whole, and never read in part.
"""

import base64
import hmac
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qsl

import msgspec
from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from starlette.datastructures import FormData
from starlette.requests import Request

from hookwell.domain.errors import Forbidden, Malformed, TooLarge
from hookwell.runtime.uploads import BodyLimit, Uploads

_URLENCODED = "application/x-www-form-urlencoded"
FORM_LIMIT = BodyLimit(256 * 1024, "A form can contain at most 256 KiB.")
# This fits every event type of the largest catalogue, with the longest filter, template and PEM
# texts. A browser sends each line break as six bytes.
WEBHOOK_FORM_LIMIT = BodyLimit(768 * 1024, "A webhook's form can contain at most 768 KiB.")
_MAX_FIELDS = 2000


def read_query(request: Request) -> dict[str, str]:
    return dict(_parse(request.scope["query_string"], "The URL"))


async def read_form(request: Request, limit: BodyLimit) -> FormData:
    uploads: Uploads = request.app.state.uploads
    body = await uploads.read(request.scope, request.receive, limit)
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and media_type != _URLENCODED:
        raise Malformed(f"A form must be sent as {_URLENCODED}.")
    return FormData(list(_parse(body, "The form")))


def _parse(encoded: bytes, what: str) -> list[tuple[str, str]]:
    if encoded.count(b"&") >= _MAX_FIELDS:
        raise TooLarge(f"{what} contains more than {_MAX_FIELDS:,} values.")
    try:
        return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise Malformed(f"{what} contains text that is not UTF-8.") from None


OUT_OF_DATE = "This form is out of date, or came from another site. Reload the page."


class SealedFields:
    """Encrypts typed values so that a page can send them back without showing them.

    A form that is shown again must not lose a password, and must not contain it as plain text. So
    the password travels encrypted in the hidden field `sealed`. The key depends on `form_path`,
    which includes the sign-in's handle, so nobody can use another person's sealed values.
    """

    def __init__(self, keys: Sequence[bytes], form_path: str) -> None:
        derived = (
            hmac.digest(key, f"sealed fields {form_path}".encode(), "sha256") for key in keys
        )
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
