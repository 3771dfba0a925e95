"""How alike sentences are."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from catchup.analysis.meaning import meaning_of
from catchup.models.embedding import Embedder, Vectors
from catchup.models.errors import ModelUnavailable
from catchup.text.terms import terms

SAME_FACT = 0.4  # the likeness of two wordings of one fact


def word_vectors(texts: Sequence[str], ignoring: Collection[str] = ()) -> Vectors:
    """Unit TF-IDF rows, weighted among these texts alone. Words that stand only once count in the length only."""
    bags = [set(terms(text)).difference(ignoring) for text in texts]
    counts = Counter(term for bag in bags for term in bag)
    weights = {term: math.log(1 + (len(texts) + 4) / count) for term, count in counts.items()}
    columns = {term: column for column, term in enumerate(sorted(term for term, n in counts.items() if n > 1))}
    vectors = np.zeros((len(texts), len(columns)), np.float32)
    for row, bag in zip(vectors, bags, strict=True):
        length = math.hypot(*(weights[term] for term in bag))
        for term in bag & columns.keys():
            row[columns[term]] = weights[term] / length
    return vectors


def embedded(texts: Sequence[str], languages: Collection[str], embedder: Embedder | None) -> Vectors | None:
    """None unless there is a model that knows these languages."""
    try:
        if embedder and all(map(meaning_of(embedder).knows, languages)):
            return embedder.embed(texts, 64)
    except ModelUnavailable:
        pass
    return None


def likeness(texts: Sequence[str], meanings: Vectors | None = None) -> Vectors:
    """Each text against each, from 0 to 1."""
    by_words = word_vectors(texts)
    alike: Vectors = by_words @ by_words.T
    if meanings is not None:
        # Any two sentences on one subject have a cosine near 0.5, so only what lies above that says something.
        alike = np.maximum(alike, 0.5 * alike + np.maximum(meanings @ meanings.T - 0.5, 0))
    np.fill_diagonal(alike, 1)
    return alike
