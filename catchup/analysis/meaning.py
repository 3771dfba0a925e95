"""An embedding model, with what it takes to trust its numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from catchup.models.embedding import Embedder, Vectors
from catchup.store.vectors import Vectors as StoredVectors

_ENGLISH_ONLY = re.compile(
    r"all-?minilm|all-mpnet|[-_]en\b|nomic-embed-text(?!-v2)|mxbai-embed|/e5-|gte-(?:small|base|large)", re.IGNORECASE
)
_NOT_LATIN = re.compile(r"[^\W\0-\u024f]")
_UNRELATED = (
    "The council approved a new bridge over the river.",
    "Simmer the lentils with garlic for twenty minutes.",
    "The striker scored twice in the second half.",
    "Astronomers found a cold planet around a nearby star.",
    "Bond yields rose after the jobs report.",
    "The compiler now warns about unused variables.",
)
_USUAL_FLOOR = 0.05
_FLOORS: WeakKeyDictionary[Embedder, float] = WeakKeyDictionary()


@dataclass(frozen=True)
class Meaning:
    embedder: Embedder
    floor: float  # how much higher than usual this model's cosine is for unrelated texts

    @property
    def name(self) -> str:
        return self.embedder.name

    @property
    def space(self) -> str:
        """What its vectors are stored under. A server may put another model behind the same name."""
        return f"{self.name} {self.embedder.dimensions}"

    def knows(self, language: str) -> bool:
        """To a model of English, all texts in another language look alike."""
        return language == "en" or not _ENGLISH_ONLY.search(self.name)

    def closeness(self, cosines: Vectors) -> Vectors:
        """Near 0 for unrelated texts and 1 for the same, whatever the model."""
        return (cosines - self.floor) / (1 - self.floor)

    def of_query(self, text: str) -> "Sense | None":
        """A query is too short to tell its language, but its script may rule English out."""
        if _ENGLISH_ONLY.search(self.name) and _NOT_LATIN.search(text):
            return None
        return Sense(self, self.embedder.embed([text])[0])


@dataclass(frozen=True)
class Sense:
    """What one text means."""

    meaning: Meaning
    vector: Vectors

    def near(self, stored: StoredVectors, limit: int) -> list[int]:
        return stored.near(self.meaning.space, self.vector, limit)

    def closeness_of(self, stored: StoredVectors, ids: Iterable[int]) -> dict[int, float]:
        """For those of the articles that have a vector."""
        vectors = stored.get(self.meaning.space, ids)
        cosines = np.array(list(vectors.values()), np.float32).reshape(len(vectors), len(self.vector)) @ self.vector
        return dict(zip(vectors, self.meaning.closeness(cosines).tolist(), strict=True))


def meaning_of(embedder: Embedder) -> Meaning:
    """Measures each model once."""
    if embedder not in _FLOORS:
        _FLOORS[embedder] = _floor(embedder)
    return Meaning(embedder, _FLOORS[embedder])


def _floor(embedder: Embedder) -> float:
    vectors = embedder.embed(_UNRELATED)
    between = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
    return float(np.clip(between.mean() - _USUAL_FLOOR, 0, 0.95))
