"""One topic an article.

A topic is judged against fixed descriptions, never against the rest of the library, so the answer is the same
for someone who reads one subject only.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from catchup.analysis.document import Document
from catchup.analysis.meaning import Meaning
from catchup.analysis.vocabulary import KnownTopic, known_topics
from catchup.models.embedding import Vectors
from catchup.text.terms import has_cjk, terms

WORD_WEIGHT = 0.06  # of the root of the words' evidence, beside a cosine
TITLE_MENTIONS = 3  # what a word in the title counts for
_PARTS = re.compile(r"[,;、，]|\band\b")


class Topics:
    def __init__(self, chosen: Mapping[str, str], meaning: Meaning | None = None) -> None:
        """`chosen` maps each name to a description, which may be empty. With none, the default topics apply."""
        topics = {name: _described(name, text, chosen) for name, text in chosen.items()} or known_topics()
        self._names = list(topics)
        self._too_little = 0 if chosen else 1  # one of the user's own words is enough, and one of ours is not
        self._meaning = meaning
        self._anchors = _embedded([topic.about for topic in topics.values()], meaning) if meaning else []
        self._cues: defaultdict[str, set[int]] = defaultdict(set)
        for number, topic in enumerate(topics.values()):
            for cue in (*topic.subjects, *topic.cues):
                self._cues[cue if has_cjk(cue) else " ".join(terms(cue))].add(number)
        self._unspaced = [cue for cue in self._cues if has_cjk(cue)]

    def choose(self, document: Document, vector: Vectors | None) -> str | None:
        """None when there is nothing to go by."""
        evidence = self._evidence(document)
        scores = WORD_WEIGHT * np.sqrt(evidence)
        if self._meaning and vector is not None:
            scores += self._meaning.closeness(np.array([_cosine(parts, vector) for parts in self._anchors]))
        elif max(evidence) <= self._too_little:
            return None
        return self._names[int(scores.argmax())]

    def _evidence(self, document: Document) -> list[float]:
        evidence = [0.0] * len(self._names)
        for cue, mentions in self._mentions(document).items():
            for number in self._cues[cue]:
                evidence[number] += (1 + math.log(mentions)) / len(self._cues[cue])
        return evidence

    def _mentions(self, document: Document) -> Counter[str]:
        pairs = (" ".join(pair) for found in (document.title_terms, *document.terms) for pair in pairwise(found))
        mentions = Counter(cue for cue in (*pairs, *document.title_terms * (TITLE_MENTIONS - 1)) if cue in self._cues)
        mentions.update({term: count for term, count in document.counts.items() if term in self._cues})
        if has_cjk(document.opening + document.title):
            for cue in self._unspaced:
                mentions[cue] = document.opening.count(cue) + TITLE_MENTIONS * document.title.count(cue)
        return +mentions


def _embedded(topics: list[tuple[str, ...]], meaning: Meaning) -> list[Vectors]:
    """For each topic, the vectors of its parts."""
    vectors = meaning.embedder.embed([part for parts in topics for part in parts])
    return np.split(vectors, np.cumsum([len(parts) for parts in topics])[:-1])


def _cosine(parts: Vectors, vector: Vectors) -> float:
    """Half to the topic as a whole, and half to its nearest part."""
    whole = parts.sum(axis=0)
    return float(whole @ vector / np.linalg.norm(whole) + (parts @ vector).max()) / 2


def _described(name: str, description: str, chosen: Iterable[str]) -> KnownTopic:
    """The user's own words, with what is known of any default topic that they name and no other topic claims."""
    parts = [part.strip() for part in _PARTS.split(f"{name}, {description}") if part.strip()]
    others = {other.casefold() for other in chosen if other != name}
    named = {part.casefold() for part in parts}
    known = [t for t in known_topics().values() if named.intersection(t.names) and not others.intersection(t.names)]
    return KnownTopic(
        names=(name,),
        about=(f"{name}: {description}" if description else name, *(part for topic in known for part in topic.about)),
        subjects=tuple(subject for topic in known for subject in topic.subjects),
        cues=(*parts, *terms(description), *(cue for topic in known for cue in topic.cues)),
    )
