"""Compresses event data for storage, with zstd.

Large events are repetitive, and shrink to about a sixth. Small events, and those that older
versions stored, are kept as plain JSON. No JSON text begins like a zstd frame, so the stored value
itself shows which kind it is.
"""

import zstandard

# Below this size the saving is not worth the time. It is under the 2 KB at which PostgreSQL would
# apply its own, much slower compression.
MIN_COMPRESSED_BYTES = 1536


class StoredData(bytes):
    """An event's data as it is in the database, which may be compressed."""

    __slots__ = ()


class Compressor:
    """Keeps zstd's working memory between events. Use it from only one thread."""

    def __init__(self) -> None:
        self._zstd = zstandard.ZstdCompressor(level=1)

    def compress(self, data: bytes) -> bytes | None:
        """Returns the data compressed, or None if it should be stored as it is."""
        if len(data) < MIN_COMPRESSED_BYTES:
            return None
        compressed = self._zstd.compress(data)
        return compressed if len(compressed) < len(data) else None


def decompress(stored: bytes) -> bytes:
    is_compressed = stored.startswith(zstandard.FRAME_HEADER)
    return zstandard.decompress(stored) if is_compressed else bytes(stored)
