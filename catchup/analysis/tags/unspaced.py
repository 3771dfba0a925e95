"""Names in Japanese, Chinese and Korean, where neither spaces nor capitals mark them out."""

import re
import unicodedata
from collections.abc import Iterator

from catchup.analysis.document import Document, Rarity, subject_terms
from catchup.analysis.tags.spelling import Candidate, countries
from catchup.text.language import common_words
from catchup.text.terms import CJK

_KANJI, _KATAKANA = "一-鿿々", "ァ-ヺー"
_WORK = re.compile(r"[『《]([^』》\n]{2,20})[』》]")
_LATIN = re.compile(
    r"(?<![A-Za-z0-9/.@#:_-])[A-Za-z][A-Za-z0-9&+-]*(?: [A-Z0-9][A-Za-z0-9+-]*(?![.\d年月日])){0,3}(?![A-Za-z0-9/:]|\.\w)"
)
_PERSON = re.compile(
    rf"(?<![{_KANJI}])([{_KANJI}]{{2,5}}?)(?:さん|氏|選手|監督|首相|大統領|社長|議員|容疑者|被告|知事|市長|投手|\(\d\d\))"
)
_COMPOUND = re.compile(rf"[{_KANJI}{_KATAKANA}]+(?:・[{_KATAKANA}]+)*")
_FULL_NAME = re.compile(rf"[{_KATAKANA}]{{2,}}(?:・[{_KATAKANA}]+)+")
_AFFIXES = re.compile(
    r"^(?:[同各約本全新元第年月日]|最新|人気|今回|本日)(?=[ァ-ヺ])|(?:選手|監督|氏|社長|容疑者|被告|等|達|向)$"
)
_NO_NAME = re.compile(
    r"^[ーァィゥェォッャュョ年月日時分万億円人回位歳代件個台本名型週度点倍一今前同各]|[的性化中後前時用上内感目方側]$"
)
_VERB = re.compile(r"[すしさせ]|でき|な(?![どらの])")
_RUN = re.compile(f"[{CJK}]{{2,}}")


def unspaced_names(document: Document, rarity: Rarity) -> list[Candidate]:
    title = unicodedata.normalize("NFKC", re.sub("【[^】]*】", " ", document.title))
    text = unicodedata.normalize("NFKC", "\n".join(s.text for s in document.sentences) or document.opening)
    both = f"{title}\n{text}"
    kinds = _japanese(both) if document.language == "ja" else _shared_with_title(title, text, document.language)
    weights: dict[str, float] = {}
    for name, weight in (*kinds, *_marked(both)):
        weights[name] = max(weight, weights.get(name, 0))
    found = []
    for name, weight in weights.items():
        mentions, in_title = text.count(name), name in title
        if name in countries(document.language):
            weight = 0.7
        elif weight < 1:
            weight *= _unusual(name, document.language, rarity)
        if mentions + in_title > 1 and (in_title or weight > 0.55):
            found.append(Candidate(name, mentions, in_title, weight))
    return _completed(found)


def _marked(text: str) -> Iterator[tuple[str, float]]:
    for work in _WORK.findall(text):
        if not re.search("[。、!?…]", work):
            yield work.strip(), 1.0
    for name in _LATIN.findall(text):
        if len(name) > 2 and not name.islower() and name.lower() not in common_words("en"):
            yield name, 1.0 if len(name) > 3 else 0.8


def _japanese(text: str) -> Iterator[tuple[str, float]]:
    for name in _PERSON.findall(text):
        if len(name) > 2 and not _NO_NAME.search(name[-1] + name):
            yield name, 1.1
    for name in _FULL_NAME.findall(text):
        yield name, 1.0
    for run in _COMPOUND.finditer(text):
        name = _AFFIXES.sub("", run[0].partition("・")[0])
        counter = text[run.start() - 1 : run.start()].isdigit()
        if name in countries("ja") or (
            3 <= len(name) <= 12 and not (counter or _NO_NAME.search(name) or _VERB.match(text, run.end()))
        ):
            yield name, 0.8 if len(name) > 3 else 0.7


def _shared_with_title(title: str, text: str, language: str) -> Iterator[tuple[str, float]]:
    """The longest stretches of the headline that the text repeats: a word's edges show where the two part."""
    for run in _RUN.findall(title):
        start = 0
        while start < len(run) - 1:
            sizes = range(min(8, len(run) - start), 1, -1)
            size = next((size for size in sizes if text.count(run[start : start + size]) > 1), 1)
            name = run[start : start + size].strip("的了是在和")
            if len(name) > 1 and name not in common_words(language):
                yield name, 0.9
            start += size


def _unusual(name: str, language: str, rarity: Rarity) -> float:
    """From 0, for what most articles hold, to 1."""
    rarest = max(map(rarity.of, subject_terms(name, language)), default=0.0)
    return min(1.0, rarest / 4)


def _completed(found: list[Candidate]) -> list[Candidate]:
    """Leaves out what is nearly always part of a longer name."""
    return [
        name
        for name in found
        if not any(
            name.text in other.text and name != other and other.mentions >= 0.6 * name.mentions for other in found
        )
    ]
