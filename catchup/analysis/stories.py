"""Stories: an article joins the group that it is closest to on average, or begins its own.

Every member counts, and the older it is the less close, so a story cannot drift from event to event.
"""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from catchup.analysis.document import Document, Rarity
from catchup.analysis.meaning import Sense
from catchup.clock import to_seconds
from catchup.records import Article
from catchup.store import Store
from catchup.store.stories import Member, term_number
from catchup.text.terms import words

TERMS = 96
KEYS = 14
WINDOW = timedelta(days=3)
SAME_DAY = 0.25  # days apart that cost nothing
SAME_FEED = 0.15  # an outlet's articles share its habits, and seldom tell one event twice
_WEIGHTED_TERM = np.dtype([("term", "<u4"), ("weight", "<f2")])


@dataclass(frozen=True, slots=True)
class Measure:
    needed: float
    a_day: float  # what each day between two articles costs


BY_WORDS = Measure(needed=0.17, a_day=0.05)
BY_WORDS_AND_MEANING = Measure(needed=0.33, a_day=0.07)


@dataclass(frozen=True, slots=True)
class Profile:
    terms: bytes  # its most telling terms with their weights, in the order of their numbers
    keys: tuple[int, ...]  # the best few


def profile_of(document: Document, rarity: Rarity) -> Profile:
    counts = document.counts + Counter(term for found in (document.title_terms, *document.terms[:3]) for term in found)
    # A term that no other article holds may be the news, or a misprint.
    weights = {
        term: (1 + math.log(count)) * rarity.of(term) ** 0.75 * (1 if rarity.counts.get(term, 0) > 1 else 0.5)
        for term, count in counts.items()
    }
    best = sorted(weights, key=weights.__getitem__, reverse=True)[:TERMS]
    length = math.hypot(*(weights[term] for term in best))
    weighted = sorted({term_number(term): weights[term] / length for term in best}.items())
    return Profile(np.array(weighted, _WEIGHTED_TERM).tobytes(), tuple({term_number(term) for term in best[:KEYS]}))


def find_story(store: Store, article: Article, profile: Profile, sense: Sense | None) -> int | None:
    members = store.stories.nearby(article.id, profile.keys, article.date - WINDOW, article.date + WINDOW)
    if not members:
        return None
    by_meaning = sense.closeness_of(store.vectors, (member.id for member in members)) if sense else {}
    margins = defaultdict(list)
    for member, by_words in zip(members, _overlaps(profile, members).tolist(), strict=True):
        margins[member.story].append(_margin(article, member, by_words, by_meaning.get(member.id)))
    best, story = max((fmean(found), story) for story, found in margins.items())
    return story if best > 0 else None


def fingerprint(title: str, text: str) -> int:
    """Outlets give one wire story their own headlines, so the title counts only where there is little else."""
    letters = "".join((text if len(text) > 500 else title + text).casefold().split())
    return int.from_bytes(hashlib.blake2b(letters.encode(), digest_size=8).digest(), signed=True)


def is_copy(article: Article, other: Article) -> bool:
    """For two with one fingerprint. Under unlike headlines, the same text is a paywall or a programme's blurb."""
    mine, theirs = set(words(article.title)), set(words(other.title))
    alike = len(mine & theirs) >= 0.6 * max(len(mine), len(theirs))
    return alike and article.feed_id != other.feed_id and abs(article.date - other.date) <= WINDOW


def _overlaps(profile: Profile, members: Sequence[Member]) -> NDArray[np.float64]:
    """The cosine of the article's terms with each member's."""
    mine = np.frombuffer(profile.terms, _WEIGHTED_TERM)
    theirs = np.frombuffer(b"".join(member.terms for member in members), _WEIGHTED_TERM)
    owners = np.repeat(np.arange(len(members)), [len(member.terms) // _WEIGHTED_TERM.itemsize for member in members])
    places = np.searchsorted(mine["term"], theirs["term"]) % len(mine)
    shared = mine["term"][places] == theirs["term"]
    products = mine["weight"][places[shared]].astype(float) * theirs["weight"][shared]
    return np.bincount(owners[shared], products, len(members)).astype(np.float64)


def _margin(article: Article, member: Member, by_words: float, by_meaning: float | None) -> float:
    """By how much two articles are close enough, or are not."""
    measure, closeness = (
        (BY_WORDS, by_words) if by_meaning is None else (BY_WORDS_AND_MEANING, (by_words + by_meaning) / 2)
    )
    days = abs(to_seconds(article.date) - member.date) / 86_400
    cost = measure.a_day * max(0, days - SAME_DAY) + SAME_FEED * (article.feed_id == member.feed_id)
    return closeness - cost - measure.needed
