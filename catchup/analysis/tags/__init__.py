"""Tags: the people, organisations, places and subjects that an article names."""

import math
import re
from collections import Counter
from functools import cache

from catchup.analysis.document import Document, Rarity
from catchup.analysis.tags.names import capitalised_names
from catchup.analysis.tags.spelling import Candidate, spelling_key, usual_spelling
from catchup.analysis.tags.unspaced import unspaced_names
from catchup.analysis.vocabulary import known_topics
from catchup.text.terms import has_cjk, stem, words

__all__ = ["choose_tags", "spelling_key"]

MOST_TAGS = 6
FEW_TAGS = 2  # with fewer than this, one mention is enough
MOST_SUBJECTS = 2
WORTH_A_TAG = 1.5
_WORD = re.compile(r"[^\W\d_]{4,}")


def choose_tags(document: Document, rarity: Rarity, outlet: str = "") -> list[str]:
    """Best first. The outlet's own name is no tag."""
    unspaced = document.language in ("ja", "zh", "ko")
    names = unspaced_names(document, rarity) if unspaced else capitalised_names(document)
    own = spelling_key(outlet)
    candidates = [name for name in names if not _is_outlet(name.text, own)] + _subjects(document)
    chosen: list[str] = []
    for candidate in sorted(candidates, key=_worth, reverse=True):
        if len(chosen) == MOST_TAGS or (len(chosen) >= FEW_TAGS and _worth(candidate) < WORTH_A_TAG):
            break
        tag = usual_spelling(candidate.text)
        if not any(_overlap(tag, other) for other in chosen):
            chosen.append(tag)
    return chosen or _key_word(document, rarity)


def _worth(candidate: Candidate) -> float:
    return candidate.weight * (math.log2(1 + candidate.mentions) + 1.5 * candidate.in_title)


def _is_outlet(name: str, outlet: str) -> bool:
    key = spelling_key(name)
    return bool(outlet) and (
        key == outlet or key.startswith(outlet) or (" " in name and key in outlet and len(key) > len(outlet) / 2)
    )


def _overlap(tag: str, other: str) -> bool:
    """ "Bayern" adds nothing to "Bayern Munich"."""
    if spelling_key(tag) == spelling_key(other):
        return True
    if has_cjk(tag + other):
        return tag in other or other in tag
    mine, theirs = set(words(tag)), set(words(other))
    return mine <= theirs or (theirs <= mine and len(theirs) > 1)


def _subjects(document: Document) -> list[Candidate]:
    title, text = document.title.casefold(), document.opening.casefold()
    cjk = has_cjk(title + text)
    found = []
    for subject, (first, pattern) in _subject_patterns().items():
        if first in document.counts or (cjk and not first):
            mentions, in_title = len(pattern.findall(text)), bool(pattern.search(title))
            if mentions + 2 * in_title >= 3:
                found.append(Candidate(subject, mentions, in_title, 0.9))
    return sorted(found, key=_worth, reverse=True)[:MOST_SUBJECTS]


@cache
def _subject_patterns() -> dict[str, tuple[str, re.Pattern[str]]]:
    """For each subject, a term that must be there, which spares most searches, and what to search for."""
    return {
        subject: ("", re.compile(subject))
        if has_cjk(subject)
        else (stem(words(subject)[0]), re.compile(rf"\b{re.escape(subject.casefold().removesuffix('s'))}s?\b"))
        for topic in known_topics().values()
        for subject in topic.subjects
    }


def _key_word(document: Document, rarity: Rarity) -> list[str]:
    """For an article that names nobody: the rare word that it comes back to, if there is one."""
    text = f"{document.title} {document.opening}".casefold()
    counts = Counter(word for word in _WORD.findall(text) if stem(word) in document.counts)
    repeated = {word: count * rarity.of(stem(word)) for word, count in counts.items() if count > 1}
    return [max(repeated, key=repeated.__getitem__)] if repeated else []
