"""The main program of a schema checker's process."""

import os
import socket
import sys
from functools import lru_cache

import msgspec

from hookwell.children.frames import serve_requests
from hookwell.domain.json_schema.schema import Schema
from hookwell.schema_checker.protocol import Explain, Validate

_NICENESS = 5

_compiled = lru_cache(maxsize=256)(Schema)


def _respond(request: Validate | Explain) -> list[bool] | tuple[str, str | None]:
    if isinstance(request, Validate):
        return [_compiled(request.schemas[index]).accepts(data) for index, data in request.events]
    error = _compiled(request.schema).error_for(request.data, "data")
    return error.message, error.field


def main() -> None:
    os.nice(_NICENESS)
    node = socket.socket(fileno=sys.stdin.fileno())
    serve_requests(node, msgspec.msgpack.Decoder(Validate | Explain), _respond)
    os._exit(0)


main()
