"""Tags: the people, organisations, places and subjects that an article names."""

import math
import re
from collections import Counter
from functools import cache

from catchup.analysis.document import Document, Rarity
from catchup.analysis.tags.names import capitalised_names, is_surname
from catchup.analysis.tags.spelling import Candidate, spelling_key, usual_spelling
from catchup.analysis.tags.unspaced import unspaced_names
from catchup.analysis.vocabulary import known_topics
from catchup.text.terms import has_cjk, stem, words

__all__ = ["choose_tags", "is_surname", "spelling_key"]

MOST_TAGS = 6
FEW_TAGS = 2  # with fewer than this, one mention is enough
MOST_SUBJECTS = 2
WORTH_A_TAG = 1.6
_SECTION = re.compile(r" [-–—|»] |: ")
_WORD = re.compile(r"[^\W\d_]{4,}")


def choose_tags(document: Document, rarity: Rarity, outlet: str = "") -> list[str]:
    """Best first. The outlet's own name is no tag."""
    unspaced = document.language in ("ja", "zh", "ko")
    names = unspaced_names(document, rarity) if unspaced else capitalised_names(document)
    candidates = [name for name in names if name.in_title or not _is_outlet(name.text, outlet)] + _subjects(document)
    chosen: list[str] = []
    for candidate in sorted(candidates, key=_worth, reverse=True):
        if len(chosen) == MOST_TAGS or (len(chosen) >= FEW_TAGS and _worth(candidate) < WORTH_A_TAG):
            break
        tag = usual_spelling(candidate.text)
        if not any(_overlap(tag, other) for other in chosen) and not set(tag.split("-")) <= set(chosen):
            chosen.append(tag)
    return chosen or _key_word(document, rarity)


def _worth(candidate: Candidate) -> float:
    return candidate.weight * (math.log2(1 + candidate.mentions) + 1.5 * candidate.in_title)


def _is_outlet(name: str, outlet: str) -> bool:
    """A feed's title is the outlet's name, often with a section after it."""
    own = spelling_key(_SECTION.split(outlet)[0])
    return bool(own) and spelling_key(name).startswith(own)


def _overlap(tag: str, other: str) -> bool:
    """Whether a tag adds nothing to one that is chosen. After "Apple", "Apple Watch" does."""
    if has_cjk(tag + other):
        return tag in other or other in tag
    mine, theirs = set(map(stem, words(tag))), set(map(stem, words(other)))
    return (
        spelling_key(tag) == spelling_key(other)
        or mine <= theirs
        or (theirs <= mine and (len(theirs) > 1 or tag.islower()))
    )


def _subjects(document: Document) -> list[Candidate]:
    title, cjk = document.title.casefold(), has_cjk(document.title + document.opening)
    found = []
    for subject, (term, pattern) in _subject_patterns().items():
        if term in document.counts or (cjk and not term):
            mentions = len(pattern.findall(document.prose))
            in_title = mentions > 0 and bool(pattern.search(document.title) or pattern.search(title))
            if mentions + 2 * in_title >= 3:
                found.append(Candidate(subject, mentions, in_title, 0.9))
    return sorted(found, key=_worth, reverse=True)[:MOST_SUBJECTS]


@cache
def _subject_patterns() -> dict[str, tuple[str, re.Pattern[str]]]:
    """For each subject, a term that must be there, which spares most searches, and the subject outside any name."""
    return {
        subject: ("", re.compile(subject))
        if has_cjk(subject)
        else (stem(words(subject)[0]), re.compile(rf"\b{re.escape(subject.removesuffix('s'))}s?\b"))
        for topic in known_topics().values()
        for subject in topic.subjects
    }


def _key_word(document: Document, rarity: Rarity) -> list[str]:
    """For an article that names nobody: the rare word that it comes back to, if there is one."""
    text = f"{document.title} {document.opening}".casefold()
    counts = Counter(word for word in _WORD.findall(text) if stem(word) in document.counts)
    repeated = {word: count * rarity.of(stem(word)) for word, count in counts.items() if count > 1}
    return [max(repeated, key=repeated.__getitem__)] if repeated else []
