"""The name that an outlet goes by."""

import re
from functools import lru_cache

_SECTION_NAME = re.compile(
    r"(?i)(?:(?:latest|top|all|home|world|business|tech\w*|sports?|news|politics|science|stories) ?)+"
)


@lru_cache(maxsize=1024)  # every row of a list asks
def outlet_name(feed_title: str) -> str:
    """“Harbour Post | Local news, all day” is Harbour Post, and so is “Business - Harbour Post”."""
    parts = re.split(r"\s+[|–—»>·-]\s+|:\s+|｜", feed_title)
    name = next((part for part in parts if part and not _SECTION_NAME.fullmatch(part)), feed_title)
    return re.sub(r"(?<=\w) \(.*\)$", "", name.strip())
