"""A passage that could serve as evidence, and what it is worth."""

import math
from dataclasses import dataclass
from functools import cached_property

from catchup.models.embedding import Vectors
from catchup.records import Article
from catchup.store.posts import Reference
from catchup.text.outlets import outlet_name
from catchup.text.terms import length_in_words
from catchup.writing.evidence import cues
from catchup.writing.evidence.sources import Reading
from catchup.writing.material import Passage

NEAR_THE_TOP = 8  # sentences


@dataclass(frozen=True, eq=False)
class Candidate:
    passage: Passage
    reading: Reading
    opening: str  # the passage's first sentence, without what it quotes
    gist: str  # that sentence's main clause
    place: int  # how many sentences into its article
    coverage: float  # of the topic
    headlined: float  # the share of its article's headline that it holds: the news is there, if not in the lede
    has_an_unclear_name: bool  # a bare surname that cannot be given in full
    leans: bool  # it is clear only straight after the sentence before it
    centrality: float = 0  # how much it is about what the central articles are about, the best being 1
    echo: float = 0  # how closely other articles say the same
    standing: float = 0  # the share of the other articles that name its speaker
    meaning: float = 0  # how much closer than most it is to the topic, and to the best articles' openings
    vector: Vectors | None = None

    @property
    def article_id(self) -> int:
        return self.passage.source.article_id

    @property
    def is_at_the_top(self) -> bool:
        return self.place < 3

    @cached_property
    def length(self) -> int:
        return length_in_words(self.passage.text)

    @cached_property
    def outcome(self) -> str:
        """The words that tell how something ended, if it says that it did."""
        found = cues.OUTCOME.search(self.gist)
        return found[0] if found and not cues.SUPPOSED.search(self.gist[: found.start()]) else ""

    @property
    def is_the_last_word(self) -> bool:
        return bool(cues.LAST_WORD.match(self.outcome))

    @cached_property
    def worth(self) -> float:
        """For choosing among candidates. The weights started from a fit to 486 model-labelled sentences."""
        told, opening = self.passage.text, self.opening
        about_the_topic = (
            self.meaning
            + 0.35 * self.coverage
            + 0.3 * self.centrality
            + 0.65 * self.echo
            + 0.5 * self.reading.relevance
            + self.reading.central * (0.15 + 0.4 / (1 + self.place / 5))
        )
        hard_news = (
            0.2 * bool(self.passage.speaker)
            + 0.3 * math.sqrt(self.standing)
            + 0.3 * bool(cues.ON_THE_RECORD.search(opening))
            + 0.25 * self.has_happened
            + 0.25 * bool(cues.WEEKDAY.search(opening))
            + 0.05 * min(len(cues.NAME_INSIDE.findall(opening)), 4)
            + 0.1 * any(map(str.isdigit, told))
        )
        hard_to_follow = (
            0.25 * (self.length < 15)
            + 0.2 * bool(cues.WORKS_UP.match(opening))
            + 0.15 * opening.startswith("“”")
            + 0.2 * bool(cues.HISTORY.search(self.gist))
            + 0.5 * self.has_an_unclear_name
            + 0.6 * self._may_be_a_caption
        )
        return about_the_topic + hard_news - hard_to_follow - 0.6 * self.colour

    @cached_property
    def colour(self) -> float:
        """How far it is the writer's opinion or scenery. In a column, so is all that nobody else is said to say."""
        marks = min(len(cues.COLOUR.findall(cues.narration(self.passage.text))), 3)
        if cues.SPEECH.search(self.opening):
            return 0.35 * marks
        is_settled = self.outcome or self.echo > 0.3 or (self.is_at_the_top and self.has_happened)
        return 0.4 * marks + 0.4 * (self.reading.is_commentary and not is_settled)

    @cached_property
    def has_happened(self) -> bool:
        """Whether its first verb is in the past. An article's first sentence may tell its news in the present."""
        if self.outcome:
            return True
        past, state = cues.PAST.search(self.gist), cues.STATE.search(self.gist)
        return past.start() < state.start() if past and state else not state and bool(past or not self.place)

    @property
    def _may_be_a_caption(self) -> bool:
        """Short, deep in its article, and with no verb that tells of a deed, a state or a speech."""
        has_a_verb = any(verb.search(self.gist) for verb in (cues.PAST, cues.STATE, cues.SPEECH))
        return self.passage.language == "en" and self.length < 15 and not (self.is_at_the_top or has_a_verb)

    @property
    def is_on_the_record(self) -> bool:
        return bool(self.passage.speaker and cues.ON_THE_RECORD.search(self.gist))


def reference(article: Article) -> Reference:
    return Reference(article.id, article.url, article.title, outlet_name(article.feed_title), article.date)
