"""Faults in a model's sentence that the entailment model lets through, because most of it follows from its source."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from catchup.text.sentences import split_sentences
from catchup.text.terms import has_cjk, stem, terms, words
from catchup.writing.evidence import cues
from catchup.writing.material import Passage

MOST_NEW = 0.55  # the share of a sentence's terms that its passages may lack
COPIED_WORDS = 12  # in a row, outside quotation marks and not counting names
COPIED_CHARACTERS = 30
# A clause hung on the end that draws a moral or a consequence: "…, sparking a response".
_FLOURISH = re.compile(
    r"[,”] (?:\w+ly )?((?:spark|emphasi[sz]|highlight|underscor|underlin|mark|signall?|reflect|showcas|demonstrat"
    r"|prompt|fuell?|pav|cement|solidify|rais|suggest|indicat|trigger)ing)\b"
)
_DESCRIPTION = re.compile(r"\b(?P<name>[A-Z][\w-]+), (?=(?P<description>(?:an?|the|one of) [^,“]+)[,.])")
_VERB = rf"(?:{cues.REPORTED_SPEECH})\b"
_CREDITED = [
    re.compile(pattern)
    for pattern in (
        r'(?P<said>[“"].+[”"]) (?P<speaker>.+)',
        rf'(?P<speaker>[^“"]{{2,160}}?) {_VERB}(?! about| to | of )(?P<said>(?:(?!, which).){{30,}})',
        rf"(?P<said>.+), (?P<speaker>(?:{_VERB}|according to) (?:[A-Z]|the |an? )[^,]+|[^,]{{2,40}} {_VERB}[^,]*)$",
        r"According to (?P<speaker>[^,]{2,80}),(?P<said>.+)",
    )
]
_ANY_CREDIT = re.compile(
    rf"(?i)\b(?:{_VERB}|according|(?:say|tell|stat|report|not|add|believ|suggest|claim|alleg|announc|confirm|call|urg"
    r"|estimat|express|assert|maintain|indicat|reveal|admit|argu|warn|critici[sz]|den)(?:e|es|s|ed|ing|y|ies|edly)?\b)"
)


def overreach(sentence: str, passages: Sequence[Passage]) -> str | None:
    """The reason why this says more than its passages do, if it does."""
    source = " ".join(passage.text for passage in passages)
    names = " ".join(name for passage in passages for name in (passage.speaker or "", *passage.strangers))
    told, known = cues.narration(sentence), set(terms(f"{source} {names}"))
    if cues.AHEAD.search(told) and not (cues.AHEAD.search(source) or cues.ONGOING.search(source)):
        return "The source does not say that this is still to come."
    if flourish := next((word for word in _FLOURISH.findall(told) if stem(word) not in known), None):
        return f"The source does not say what follows “{flourish}”."
    if added := next((text for text in _descriptions(told) if len(set(terms(text)) - known) > 1), None):
        return f"The source does not have the description “{added}”."
    said = set(terms(sentence))
    if len(said - known) > MOST_NEW * len(said) and not has_cjk(sentence):
        return "It strays too far from the source's words to be checked."
    return next(filter(None, (_uncredited(sentence, passage) for passage in passages)), None)


def copies(sentence: str, source: str) -> bool:
    """Whether it passes its source's wording off as the writer's own. A long name can be put no other way."""
    told = cues.narration(sentence)
    own, names = words(told), set(words(" ".join(re.findall(r"(?<= )[A-Z\d]\S*", told))))
    for theirs in (words(source), words(cues.narration(source))):
        start, _, size = SequenceMatcher(None, own, theirs, autojunk=False).find_longest_match()
        plain = sum(word not in names for word in own[start : start + size])
        if size >= max(8, 0.8 * len(own)) or plain >= (COPIED_CHARACTERS if has_cjk(sentence) else COPIED_WORDS):
            return True
    return False


def _descriptions(told: str) -> list[str]:
    """What stands between commas after a name. In "On Monday, the court…" that is the subject instead."""
    start = told.find(",") + 1 if cues.opens_with_a_phrase(told) else 0
    return [found["description"] for found in _DESCRIPTION.finditer(told, start) if not cues.CALENDAR.match(found[0])]


def _uncredited(sentence: str, passage: Passage) -> str | None:
    """“The count was rigged, Ruiz said” does not show that the count was rigged."""
    said = set(terms(sentence))
    closest = max(split_sentences(passage.text), key=lambda source: len(said.intersection(terms(source.text)))).text
    credited = next(filter(None, (pattern.match(closest) for pattern in _CREDITED)), None)
    if credited is None or _ANY_CREDIT.search(sentence):
        return None
    reported, speaker = said.intersection(terms(credited["said"])), said.intersection(terms(credited["speaker"]))
    is_only_reported = 2 * len(reported) >= len(said) and speaker <= reported
    return "The source has this only as what somebody said." if is_only_reported else None
