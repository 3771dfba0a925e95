"""Bodies are most of the database. The text shrinks by half, and the HTML to little more than its markup."""

from functools import lru_cache
from threading import get_ident

import zstandard

from catchup.records import Body, PackedBody
from catchup.text.terms import index_form


def pack_body(body: Body) -> PackedBody:
    return PackedBody(pack(body.html, beside=body.text), pack(body.text), index_form(body.text))


def pack(text: str, *, beside: str = "") -> bytes:
    """Whatever `beside` holds too is stored as a reference to it, so unpacking needs the same `beside`."""
    compressor = zstandard.ZstdCompressor(1, _dictionary(beside)) if beside else _plain_compressor(get_ident())
    return compressor.compress(text.encode())


def unpack(packed: bytes, *, beside: str = "") -> str:
    return zstandard.ZstdDecompressor(_dictionary(beside)).decompress(packed).decode()


def unpack_body(html: bytes, text: bytes) -> Body:
    plain = unpack(text)
    return Body(unpack(html, beside=plain), plain)


def _dictionary(text: str) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(text.encode(), zstandard.DICT_TYPE_RAWCONTENT) if text else None


@lru_cache(maxsize=8)
def _plain_compressor(thread: int) -> zstandard.ZstdCompressor:
    """One for each thread: making it costs as much as using it."""
    return zstandard.ZstdCompressor(1)
