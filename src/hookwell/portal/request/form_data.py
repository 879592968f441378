"""Reading what a form sends. Anything but urlencoded UTF-8 is refused, not read in part."""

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
FORM_LIMIT = BodyLimit(256 * 1024, "A form holds at most 256 KiB.")
# Room for a whole catalogue of event types, ticked, and for a filter, a template and PEM texts at
# their longest. A line break is sent as six bytes.
WEBHOOK_FORM_LIMIT = BodyLimit(768 * 1024, "A webhook's form holds at most 768 KiB.")
_MOST_FIELDS = 2000


def read_query(request: Request) -> dict[str, str]:
    return dict(_parse(request.scope["query_string"], "The address"))


async def read_form(request: Request, limit: BodyLimit) -> FormData:
    uploads: Uploads = request.app.state.uploads
    body = await uploads.read(request.scope, request.receive, limit)
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if body and media_type != _URLENCODED:
        raise Malformed(f"A form must be sent as {_URLENCODED}.")
    return FormData(list(_parse(body, "The form")))


def _parse(encoded: bytes, what: str) -> list[tuple[str, str]]:
    if encoded.count(b"&") >= _MOST_FIELDS:
        raise TooLarge(f"{what} holds more than {_MOST_FIELDS:,} values.")
    try:
        return parse_qsl(encoded.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise Malformed(f"{what} holds text that is not UTF-8.") from None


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
