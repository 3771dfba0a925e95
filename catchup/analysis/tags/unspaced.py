"""Names in Japanese, Chinese and Korean, where neither spaces nor capitals mark them out."""

import re
import unicodedata
from collections.abc import Iterator

from catchup.analysis.document import Document, Rarity, subject_terms
from catchup.analysis.tags.spelling import Candidate
from catchup.analysis.tags.wordlists import LOANWORDS, countries
from catchup.text.language import common_words
from catchup.text.terms import CJK

_KANJI, _KATAKANA = "一-鿿々", "ァ-ヺー"
_HONORIFICS = "さん|氏|選手|監督|首相|大統領|社長|議員|容疑者|被告|知事|市長|投手"
_WORK = re.compile(r"[『《]([^』》\n]{2,20})[』》]")
_LATIN = re.compile(
    r"(?<![A-Za-z0-9/.@#:_-])[A-Za-z][A-Za-z0-9&+-]*(?: [A-Z0-9][A-Za-z0-9+-]*(?![.\d年月日])){0,3}"
    r"(?![A-Za-z0-9/:]|\.\w)"
)
_PERSON = re.compile(rf"(?<![{_KANJI}])([{_KANJI}]{{2,5}}?)(?:{_HONORIFICS}|\(\d\d\))")
_COMPOUND = re.compile(rf"(?:(?<![A-Za-z])[A-Z]{{2,4}}(?=[{_KATAKANA}]))?[{_KANJI}{_KATAKANA}]+(?:・[{_KATAKANA}]+)*")
_HEADLINED = re.compile(rf"\s*([{_KANJI}{_KATAKANA}]{{2,8}})[、が ]")  # a headline begins with who
_FULL_NAME = re.compile(rf"[{_KATAKANA}]{{2,}}(?:・[{_KATAKANA}]+)+")
_AFFIXES = re.compile(
    rf"^(?:[同各約本全新元第年月日]|最新|人気|今回|本日)(?=[ァ-ヺ])|(?:{_HONORIFICS}|等|達|向|(?<=[ァ-ヺー])[発製版])$"
)
_NO_NAME = re.compile(
    rf"^[ーァィゥェォッャュョ年月日時分万億円人回位歳代件個台本名型週度点倍一今前同各初再最無未不]|^[{_KANJI}][{_KATAKANA}]"
    r"|(?:[的性化中後前時用上内感目方側者力量率]|開始|予定|公開|発売|対応|機能|参加|決定|登場|開発|予約|更新|映像|画面|情報|時代|女性|男性)$"
)
_PLACE_OR_BODY = re.compile(r"(?:[都府県市町村島党省庁賞祭駅]|大学|銀行|新聞|電力|電機|協会|代表|震災|テレビ)$")
_INFLECTED = re.compile(
    r"でき|[ぁ-ん](?<![のはがをにとでもやへかだ])(?<!な(?=ど))(?<!よ(?=り))(?<!ま(?=で))(?<!っ(?=て))"
)
_KATAKANA_RUN = re.compile(f"[{_KATAKANA}]+")
_RUN = re.compile(f"[{CJK}]{{2,}}")


def unspaced_names(document: Document, rarity: Rarity) -> list[Candidate]:
    title = unicodedata.normalize("NFKC", re.sub("【[^】]*】", " ", document.title))
    text = unicodedata.normalize("NFKC", document.prose)
    both = f"{title}\n{text}"
    kinds = _japanese(title, both) if document.language == "ja" else _shared_with_title(title, text, document.language)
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
        if mentions + in_title > 1 and weight > (0.35 if in_title else 0.6):
            found.append(Candidate(name, mentions, in_title, weight))
    return _completed(found)


def _marked(text: str) -> Iterator[tuple[str, float]]:
    for work in _WORK.findall(text):
        if not re.search("[。、!?…]", work):
            yield work.strip(), 1.0
    for name in _LATIN.findall(text):
        if len(name) > 2 and not name.split()[0].islower() and name.lower() not in common_words("en"):
            yield name, 1.0 if len(name) > 3 else 0.7


def _japanese(title: str, text: str) -> Iterator[tuple[str, float]]:
    """A change of script is all that marks a word's edges."""
    for name in _PERSON.findall(text):
        if (len(name) > 3 or name in title) and not _NO_NAME.search(name):
            yield name, 1.1
    if (first := _HEADLINED.match(title)) and not _NO_NAME.search(first[1]):
        yield first[1], 0.95
    for name in _FULL_NAME.findall(text):
        yield name, 1.0
    for run in _COMPOUND.finditer(text):
        name = _AFFIXES.sub("", run[0].partition("・")[0])
        if name in countries("ja") or _stands_alone(name, text, run):
            yield name, _likelihood(name)
        elif _is_key_noun(name, title, text):
            yield name, 0.5


def _stands_alone(name: str, text: str, run: re.Match[str]) -> bool:
    """Not a counter, an everyday word, or the stem of a verb."""
    counter = text[run.start() - 1 : run.start()].isdigit()
    everyday = _NO_NAME.search(name) or LOANWORDS.intersection(_KATAKANA_RUN.findall(name))
    return 3 <= len(name) <= 12 and not (counter or everyday or _INFLECTED.match(text, run.end()))


def _is_key_noun(name: str, title: str, text: str) -> bool:
    """Two kanji make a tag only as the thing that the headline and the whole text are about."""
    if len(name) != 2 or name not in title or text.count(name) < 4 or _NO_NAME.search(name):
        return False
    return not any(name + ending in text for ending in ("する", "し", "さ", "な"))


def _likelihood(name: str) -> float:
    """Most runs of kanji are common nouns, but places and bodies have their endings."""
    if _PLACE_OR_BODY.search(name):
        return 0.95
    return 0.75 if _KATAKANA_RUN.search(name) else 0.55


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
