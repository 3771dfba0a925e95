"""What an answer rests on, and whether that is enough to answer at all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from catchup.text.terms import terms
from catchup.writing.answer.excerpts import Excerpt
from catchup.writing.material import Passage

NOT_KNOWN = "Your articles do not answer that."
NOTHING_MORE = "Your articles have nothing more on that."
NOTHING_NEW = "There is nothing new."

QUOTED = 3
SHORT_QUESTION, LONG_QUESTION = 5, 12  # terms
SAME_FACT = 0.6  # the share of a passage's terms that an earlier one has too


@dataclass(frozen=True)
class Grounds:
    passages: tuple[Passage, ...]  # best first
    quoted: int = QUOTED  # how many of them make the answer when no model retells them

    def __str__(self) -> str:
        outlets = dict.fromkeys(passage.source.outlet for passage in self.passages)
        return f"{len(self.passages)} passages from {', '.join(outlets)}"


def answers(excerpt: Excerpt, terms_asked: int, *, doubtful: bool) -> bool:
    """The longer a question, the more of it is paraphrase. It is `doubtful` if it names what no article does."""
    length = min(max(terms_asked - SHORT_QUESTION, 0) / (LONG_QUESTION - SHORT_QUESTION), 1)
    needed = 1.45 if doubtful else 1.1 - 0.5 * length
    meaning = 0.6 * excerpt.coverage if excerpt.meaning is None else excerpt.meaning
    return excerpt.relevance >= 0.38 - 0.04 * length and excerpt.coverage + meaning >= needed


def varied(found: Sequence[Sequence[Excerpt]], limit: int) -> tuple[Passage, ...]:
    """Each clause in turn gives its best passage that says something new, from another article if that costs little."""
    chosen: list[Passage] = []
    used: Counter[int] = Counter()
    for _ in range(limit):
        for best in found:
            if able := [e for e in best if e.worth > 0.8 * best[0].worth and is_new(e.passage.text, _texts(chosen))]:
                chosen.append(max(able, key=lambda e: e.worth - 0.15 * used[e.passage.source.article_id]).passage)
                used[chosen[-1].source.article_id] += 1
    return tuple(chosen[:limit])


def is_new(text: str, told: Sequence[str]) -> bool:
    said = set(terms(text)) if told else set()
    return all(len(said & other) < SAME_FACT * min(len(said), len(other)) for other in map(set, map(terms, told)))


def _texts(passages: Sequence[Passage]) -> list[str]:
    return [passage.text for passage in passages]
