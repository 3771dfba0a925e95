"""Writing a cue as lists of words."""

import re


def cue(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


def words(alternatives: str) -> str:
    return rf"\b(?:{'|'.join(alternatives.split(', '))})\b"
