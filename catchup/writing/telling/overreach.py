"""What a model adds to a true sentence. The entailment model lets these through, because the rest of it follows."""

import re
from collections.abc import Sequence

from catchup.text.sentences import split_sentences
from catchup.text.terms import has_cjk, stem, terms
from catchup.writing.evidence import cues
from catchup.writing.material import Passage

MOST_NEW = 0.55  # the share of a sentence's terms that its passages may lack
# A clause hung on the end that draws a moral or a consequence: "…, sparking a response".
_FLOURISH = re.compile(
    r"[,”] (?:\w+ly )?((?:spark|emphasi[sz]|highlight|underscor|underlin|mark|signall?|reflect|showcas|demonstrat"
    r"|prompt|fuell?|pav|cement|solidify|rais|suggest|indicat|trigger)ing)\b"
)
_DESCRIPTION = re.compile(r"\b(?P<name>[A-Z][\w-]+), (?=(?P<description>(?:an?|the|one of) [^,“]+)[,.])")
_VERB = rf"(?:{cues.REPORTED_SPEECH})\b"
_CREDITED = [
    re.compile(rf"^(?P<speaker>[^“]{{2,120}}?) {_VERB}(?P<said>.+)"),
    re.compile(rf"(?P<said>.+)[,”] (?P<speaker>(?:{_VERB}|according to) [^,]{{2,80}}|[^,]{{2,80}} {_VERB})"),
    re.compile(r"^According to (?P<speaker>[^,]{2,80}),(?P<said>.+)"),
]
_ANY_CREDIT = re.compile(
    rf"(?i)\b(?:{_VERB}|according|(?:say|tell|stat|report|not|add|believ|suggest|claim|alleg|announc|confirm|call|urg"
    r"|estimat|express|assert|maintain|indicat|reveal|admit|argu|warn|critici[sz]|den)(?:e|es|s|ed|ing|y|ies|edly)?\b)"
)


def overreach(sentence: str, passages: Sequence[Passage]) -> str | None:
    """The reason why this says more than its passages do, if it does."""
    if has_cjk(sentence):
        return None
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
    if len(said - known) > MOST_NEW * len(said):
        return "It strays too far from the source's words to be checked."
    return next(filter(None, (_uncredited(sentence, passage) for passage in passages)), None)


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
    if speaker - reported or 2 * len(reported) < len(said):
        return None
    return "The source has this only as what somebody said."
