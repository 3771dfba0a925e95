"""Numbers by value, however they are written."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Quantity:
    value: float
    unit: str
    text: str


def quantities(text: str) -> list[Quantity]:
    return [Quantity(float(m[0].replace(",", "")), "", m[0]) for m in re.finditer(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]
