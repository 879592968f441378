"""The content of one request, and the record that says how a delivery is rendered."""

import msgspec

ENVELOPE = "envelope"  # the default value of a webhook's `format` option


class Rendering(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The choices about a delivery's request that are fixed when the delivery is created.

    Publishing copies this record from the webhook to the delivery, so retries and resends are
    rendered like the first attempt even if the webhook is edited in between. The code between
    publishing and the request passes the record on whole, and reads none of its members.

    To add a member:

    1. Add it at the end of this class, with a default. Deferred fan-outs store the record as a JSON
       array, and the default lets an array that was stored earlier be read.
    2. Give `webhooks` and `deliveries` a column of the same name, in `store/schema.py` and in a
       migration. The `Webhook` record needs the attribute too. A webhook option of the same name
       provides both the attribute and the schema's `webhooks` column.
    3. Read it from `Message.rendering` where the request is built.
    """

    bare_body: bool = False  # the body is the event's data, without the envelope

    @classmethod
    def of(cls, source: object) -> "Rendering":
        """Reads each member from the attribute of the same name on a webhook or a database row."""
        return msgspec.convert(source, cls, from_attributes=True)


class Message(msgspec.Struct, kw_only=True, array_like=True, gc=False):
    """The content of one request. With the webhook's options and the time, it fixes every byte."""

    delivery_id: str
    event_type: str
    event_id: str
    occurred_at: int
    data: bytes  # the event's data, as compact JSON
    rendering: Rendering = Rendering()
    attempt: int = 1
    test: bool = False
    body: bytes | None = None  # set if the evaluator has already built the body

    def use_body(self, body: bytes) -> None:
        """Sets the finished body, and frees the data that it was built from."""
        self.data, self.body = b"", body

    def drop_content(self) -> None:
        """Frees the data and the body, each of which can be a megabyte."""
        self.data, self.body = b"", None
