"""Records as the JSON in which they are stored."""

from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter

T = TypeVar("T")


def to_json(record: object) -> str:
    kind: type = type(record)
    return _adapter(kind).dump_json(record).decode()


def from_json(kind: type[T], stored: str) -> T:
    record: T = _adapter(cast(type, kind)).validate_json(stored)
    return record


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
