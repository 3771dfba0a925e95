"""Bodies are nearly all of the database, and shrink by half."""

from dataclasses import dataclass
from typing import Self

import zstandard

from catchup.records import Body
from catchup.text.terms import index_form


@dataclass(frozen=True, slots=True)
class PackedBody:
    """A Body as it is stored and indexed. Worker processes make these, which leaves the one writer less to do."""

    html: bytes
    text: bytes
    words: str

    @classmethod
    def of(cls, body: Body) -> Self:
        return cls(pack(body.html), pack(body.text), index_form(body.text))


def pack(text: str) -> bytes:
    return zstandard.compress(text.encode(), 1)


def unpack(packed: bytes) -> str:
    return zstandard.decompress(packed).decode()
