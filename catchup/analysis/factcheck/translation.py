"""Claims in another language than their source. Numbers and Latin names are compared here; a model judges the rest."""

from dataclasses import replace

from catchup.analysis.factcheck.details import is_known, is_named, names, spelling
from catchup.analysis.factcheck.judge import Doubt
from catchup.analysis.factcheck.numbers import CALENDAR, Quantity
from catchup.analysis.factcheck.passages import Material, Passage, in_order
from catchup.analysis.factcheck.records import Verdict
from catchup.analysis.factcheck.wording import Wording, read
from catchup.models.tokens import estimate_tokens
from catchup.text.language import detect_language
from catchup.text.terms import has_cjk

SOURCE_TOKENS = 2200  # the most of a source that the judge is shown
_SPELLED_OUT = ("en", "ja", "zh")  # the languages in which numbers are read as words too


def language_of(text: str, material: Material) -> str:
    """A short sentence is easily mistaken, so one made mostly of the sources' words is in their language."""
    words = [token.term for token in read(text, material.language).content if token.kind == "word"]
    if len(set(material.languages)) == 1 and 2 * sum(term in material.terms for term in words) > len(words):
        return material.language
    language = detect_language(text)
    return "ja" if language == "zh" and "ja" in material.languages and len(text) < 16 else language


def across_languages(text: str, language: str, material: Material) -> Verdict | Doubt:
    claim = read(text, language)
    foreign = [passage for passage in material.passages if material.languages[passage.source] != language]
    ranked = sorted(foreign, key=lambda passage: -_anchors(claim, passage.wording))
    nearest = [passage for passage in ranked[:2] if _anchors(claim, passage.wording)] or ranked[:2]
    reason = _wrong_number(claim, material) or _wrong_name(claim, material)
    refusal = "The source is in another language, and no model has confirmed that it says this."
    verdict = Verdict(False, reason or refusal, material.evidence(nearest), across_languages=True)
    return verdict if reason else Doubt(text, material, _what_fits(ranked), verdict, across_languages=True)


def _wrong_number(claim: Wording, material: Material) -> str | None:
    readable = all(language in _SPELLED_OUT for language in material.languages)
    for said in claim.quantities:
        wanted = said if readable else _figure(said)
        # Japanese counts where English has "a" or a plural, and the other way about.
        if wanted and not said.idiom and said.value != 1 and not is_known(wanted, material.quantities):
            return f"The source does not give “{said.text}”."
    return None


def _figure(said: Quantity) -> Quantity | None:
    """What can be looked for in a language whose months and number words are unknown."""
    if said.unit == "date":
        return replace(said, value=said.value % 100, unit="")
    return None if said.unit in CALENDAR or not any(map(str.isdigit, said.text)) else said


def _wrong_name(claim: Wording, material: Material) -> str | None:
    """A Latin name amid Japanese was copied, not transliterated, so an English source must have it."""
    if not has_cjk(claim.text) or not set(material.languages) <= {"en"}:
        return None
    for name in names(claim):
        latin = [token for token in name if token.text.isascii() and len(token.text) > 3]
        if not all(is_named(token, material) for token in latin):
            return f"The source does not name “{spelling(latin, claim)}”."
    return None


def _anchors(claim: Wording, source: Wording) -> int:
    numbers = sum(is_known(said, source.quantities) for said in claim.quantities if not said.idiom)
    return 2 * numbers + len(claim.terms & source.terms)


def _what_fits(ranked: list[Passage]) -> list[Passage]:
    """The best few, then the source from its start: claims about one article then share most of their passages."""
    chosen, tokens = [], 0
    for passage in dict.fromkeys([*ranked[:3], *in_order(ranked)]):
        if (size := estimate_tokens(passage.sentence.text) + 7) <= SOURCE_TOKENS - tokens:
            chosen.append(passage)
            tokens += size
    return in_order(chosen)
