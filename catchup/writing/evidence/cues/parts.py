"""The parts of a sentence: what it quotes, what the writer says, and the main clause of that."""

import re

_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"|「[^」]*」|(?<!\w)‘.*?’(?!\w)')
_FRAGMENT = re.compile(r'[“"]([a-z][^”"]*)[”"]')
_INTERRUPTION = re.compile(r", (?:who|which|whose|an?|the)\b[^,]*,| — [^—]* —| ?\([^)]*\)")
_DIGRESSION = re.compile(r"(?: —|;|,? (?:even though|although|which|who|whose|after|because|despite|while)\b).*")
_SHORTEST_CLAUSE = 25  # characters


def narration(sentence: str) -> str:
    """The writer's own words: what somebody is quoted as saying may ask, exclaim and say "I"."""
    return _QUOTATION.sub("“”", sentence)


def main_clause(sentence: str) -> str:
    """What the sentence is there to say. A few quoted words that carry on its grammar belong to that."""
    told = _INTERRUPTION.sub("", narration(_FRAGMENT.sub(r"\1", sentence)))
    digression = _DIGRESSION.search(told, _SHORTEST_CLAUSE)
    return told[: digression.start()] if digression else told


def has_whole_quotations(sentence: str) -> bool:
    return not re.search("[“”\"「」]|''", _QUOTATION.sub("", sentence))
