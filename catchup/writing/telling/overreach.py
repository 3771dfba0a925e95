"""Faults in a model's sentence that the entailment model lets through, because most of it follows from its source."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from catchup.analysis.factcheck.details import quotations
from catchup.analysis.factcheck.support import FOLLOWS
from catchup.text.sentences import split_sentences
from catchup.text.terms import STOP_WORDS, has_cjk, stem, terms, words
from catchup.writing.evidence import cues
from catchup.writing.material import Passage

if TYPE_CHECKING:
    from catchup.models.entailment import Entailment

MOST_NEW = 0.55  # the share of a sentence's terms that its passages may lack
COPIED_WORDS = 12  # in a row, outside quotation marks and not counting names
COPIED_CHARACTERS = 30
RETOUCHED = 0.8  # the likeness from which a sentence is its source's with a tense or a word changed
# A clause hung on the end that draws a moral or a consequence: "…, sparking a response".
_FLOURISH = re.compile(
    r"[,”] (?:\w+ly )?((?:spark|emphasi[sz]|highlight|underscor|underlin|mark|signall?|reflect|showcas|demonstrat"
    r"|prompt|fuell?|pav|cement|solidify|rais|suggest|indicat|trigger)ing)\b"
)
# Its subject is that of the main clause, which is seldom who did it: "After resigning, Tarr took over".
_OPENING_DEED = re.compile(r"(?:After|Before|Despite|While|Since|By|Without) [a-z]+ing\b")
_QUALIFIED = re.compile(r"\b(?:largely|mostly|partly|partially|mainly|briefly|temporarily) ([a-z]+)")
_TWO_CAPITALS = re.compile(r"\b(?=([A-Z][\w-]+) ([A-Z][\w-]+))")
_LINKS = "despite|because|after|amid|while|due to|as well as|but|and"
_BETWEEN_CLAUSES = re.compile(rf"[,;] | (?=(?:{_LINKS})\b)")
_LINK = re.compile(rf"^(?:{_LINKS}|as|with) ", re.IGNORECASE)
_DESCRIPTION = re.compile(r"\b(?P<name>[A-Z][\w-]+), (?=(?P<description>(?:an?|the|one of) [^,“]+)[,.])")
_VERB = rf"(?:{cues.REPORTED_SPEECH})\b"
_CLOSING_CREDIT = rf"(?:{_VERB}|according to) (?:[A-Z]|the |an? )[^,]+|[^,]{{2,40}} {_VERB}[^,]*"
_CREDITED = [
    re.compile(pattern)
    for pattern in (
        r'(?P<said>[“"].+[”"]) (?P<speaker>.+)',
        rf'(?P<said>.+),[”"]? (?P<speaker>{_CLOSING_CREDIT})$',
        rf'(?P<speaker>[^“"]{{2,160}}?) {_VERB}(?! about| to | of )(?P<said>(?:(?!, which).){{30,}})',
        r"According to (?P<speaker>[^,]{2,80}),(?P<said>.+)",
    )
]
_A_VOICE = re.compile(rf"(?i)\b(?:{_VERB}|according to|alleg\w+|citing|reported(?:ly)?|announced|caution(?:s|ed))\b")
_ANY_CREDIT = re.compile(
    rf"(?i)\b(?:{_VERB}|according|(?:say|tell|stat|report|note|noted|add|believ|suggest|claim|alleg|announc|confirm|call|urg"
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
    if (opening := _OPENING_DEED.match(told)) and opening[0].lower() not in source.lower():
        return f"The source does not say of whom “{opening[0]}” is true."
    unqualified = words(_QUALIFIED.sub("", told))
    if lost := next((found[0] for found in _QUALIFIED.finditer(source) if found[1] in unqualified), None):
        return f"The source says only “{lost}”."
    if added := next((text for text in _descriptions(told) if len(set(terms(text)) - known) > 1), None):
        return f"The source does not have the description “{added}”."
    if not any(passage.source.outlet in sentence for passage in passages) and _quotes_the_reporter(sentence, source):
        return "The source does not give these words as a quotation."
    said = set(terms(sentence))
    if len(said - known) > MOST_NEW * len(said) and not has_cjk(sentence):
        return "It strays too far from the source's words to be checked."
    return next(filter(None, (_uncredited(sentence, passage) for passage in passages)), None)


def unfounded_clause(sentence: str, passages: Sequence[Passage], model: "Entailment") -> str | None:
    """Read alone, a clause that brings new words cannot hide behind the rest of its sentence."""
    source = " ".join(passage.named for passage in passages)
    clauses = _BETWEEN_CLAUSES.split(sentence)
    doubtful = [_LINK.sub("", clause) for clause in clauses if len(clauses) > 1 and rewords(clause, passages)]
    inferences = model.infer([(source, clause) for clause in doubtful]) if doubtful else []
    failed = (clause for clause, found in zip(doubtful, inferences, strict=True) if found.follows < FOLLOWS)
    return next((f"The source does not bear out “{clause.rstrip('.')}”." for clause in failed), None)


def rewords(text: str, passages: Sequence[Passage]) -> bool:
    """Whether it has two words or more that its passages lack, names aside."""
    plain = " ".join(word for word in text.split() if not word[0].isupper())
    return len(set(terms(plain)).difference(*(terms(passage.text) for passage in passages))) > 1


def drops_a_voice(text: str, passages: Sequence[Passage]) -> bool:
    """Whether it credits nobody, though its passages quote or credit somebody for something."""
    source = " ".join(passage.text for passage in passages)
    return bool(_A_VOICE.search(source) or re.search('[“"]', source)) and not _A_VOICE.search(text)


def splices_a_name(text: str, passages: Sequence[Passage]) -> bool:
    """“The Supreme Court” and “Wisconsin” make no “Wisconsin Supreme Court”."""
    known = " ".join(f"{passage.named} {passage.source.title} {passage.speaker}" for passage in passages).lower()
    pairs = ((first.lower(), second.lower()) for first, second in _TWO_CAPITALS.findall(text))
    return any(first not in STOP_WORDS and f"{first} {second}" not in known for first, second in pairs)


def copies(sentence: str, source: str) -> bool:
    """Whether it passes its source's wording off as the writer's own. A long name can be put no other way."""
    told = cues.narration(sentence)
    own, names = words(told), set(words(" ".join(re.findall(r"(?<= )[A-Z\d]\S*", told))))
    wordings = [wording for part in split_sentences(source) for wording in (part.text, cues.narration(part.text))]
    for theirs in map(words, dict.fromkeys([*wordings, source, cues.narration(source)])):
        runs = SequenceMatcher(None, own, theirs, autojunk=False).get_matching_blocks()
        plain = max(sum(word not in names for word in own[run.a : run.a + run.size]) for run in runs)
        is_nearly_all = sum(run.size for run in runs if run.size > 3) >= max(8, 0.85 * len(own))
        alike = SequenceMatcher(None, list(map(stem, own)), list(map(stem, theirs)), autojunk=False).ratio()
        is_retouched = len(own) >= COPIED_WORDS and alike >= RETOUCHED and not has_cjk(sentence)
        if is_nearly_all or is_retouched or plain >= (COPIED_CHARACTERS if has_cjk(sentence) else COPIED_WORDS):
            return True
    return False


def _quotes_the_reporter(sentence: str, source: str) -> bool:
    """Quotation marks would make somebody's own words of a reporter's account of them."""
    reported = " ".join(words(cues.narration(source)))
    quoted = map(words, quotations(sentence))
    return any(len(said) > 3 and " ".join(said) in reported for said in quoted)


def _descriptions(told: str) -> list[str]:
    """What stands between commas after a name. In "On Monday, the court…" that is the subject instead."""
    start = told.find(",") + 1 if cues.opens_with_a_phrase(told) else 0
    return [found["description"] for found in _DESCRIPTION.finditer(told, start) if not cues.CALENDAR.match(found[0])]


def _uncredited(sentence: str, passage: Passage) -> str | None:
    """“The count was rigged, Ruiz said” does not show that the count was rigged."""
    said = set(terms(sentence))
    closest = max(split_sentences(passage.text), key=lambda source: len(said.intersection(terms(source.text)))).text
    credited = next(filter(None, (pattern.match(closest) for pattern in _CREDITED)), None)
    if credited is None:
        return None
    repeated = set(terms(credited["said"]))
    # "Calling" credits nobody, where it is part of what was said.
    if any(stem(verb.lower()) not in repeated for verb in _ANY_CREDIT.findall(sentence)):
        return None
    reported, speaker = said & repeated, said.intersection(terms(credited["speaker"]))
    is_only_reported = 2 * len(reported) >= len(said) and speaker <= reported
    return "The source has this only as what somebody said." if is_only_reported else None
