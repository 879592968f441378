"""The format of the messages between a node and its children.

Each frame is a length in four bytes, followed by that many bytes of MessagePack.
"""

import socket
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import msgspec

T = TypeVar("T")

_LENGTH = struct.Struct("!I")
_ENCODER = msgspec.msgpack.Encoder()
_READ_BYTES = 64 * 1024


def encode_frame(message: object) -> bytearray:
    frame = bytearray(_LENGTH.size)
    _ENCODER.encode_into(message, frame, _LENGTH.size)
    _LENGTH.pack_into(frame, 0, len(frame) - _LENGTH.size)
    return frame


def consume_frames(received: bytearray, on_frame: Callable[[memoryview], None]) -> None:
    """Removes each complete frame from `received`, and passes its content to `on_frame`.

    The content is not copied, so it is valid only during the call.
    """
    while len(received) >= _LENGTH.size:
        end = _LENGTH.size + _LENGTH.unpack_from(received)[0]
        if len(received) < end:
            break
        with memoryview(received)[_LENGTH.size : end] as content:
            on_frame(content)
        del received[:end]


def serve_requests(
    node: socket.socket, decoder: "msgspec.msgpack.Decoder[T]", respond: Callable[[T], object]
) -> None:
    """Sends one response for each request from the node, until the node closes the socket.

    This is the main loop of a child that has no event loop. The node's side is `OnDemandChild`.
    """

    def on_frame(content: memoryview) -> None:
        node.sendall(encode_frame(respond(decoder.decode(content))))

    received = bytearray()
    with suppress(ConnectionError):
        while data := node.recv(_READ_BYTES):
            received += data
            consume_frames(received, on_frame)
