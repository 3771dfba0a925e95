"""Bodies are nearly all of the database, and shrink by half."""

import zstandard


def pack(text: str) -> bytes:
    return zstandard.compress(text.encode(), 1)


def unpack(packed: bytes) -> str:
    return zstandard.decompress(packed).decode()
