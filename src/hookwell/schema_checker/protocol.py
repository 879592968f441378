"""The requests that a node sends to a schema checker."""

import msgspec


class Validate(msgspec.Struct, array_like=True, tag=True):
    """Asks which events match their schemas. The response has one bool for each event."""

    schemas: list[str]  # each text is sent once, however many events use it
    events: list[tuple[int, bytes]]  # an index into `schemas`, and the event's data


class Explain(msgspec.Struct, array_like=True, tag=True):
    """Asks why data does not match a schema. The response is the error's message and field."""

    schema: str
    data: bytes
