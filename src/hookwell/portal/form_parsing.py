"""Reading what a form sends. Anything but urlencoded UTF-8 is refused, not read in part."""

from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.requests import Request

from hookwell.domain.errors import Malformed, TooLarge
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
