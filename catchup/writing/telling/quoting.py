"""Telling a passage in its own words: marked, attributed and dated."""

import re
from collections import Counter
from datetime import datetime

from catchup.analysis.factcheck import Source
from catchup.store.posts import Reference
from catchup.text.terms import length_in_words
from catchup.writing.evidence.speakers import with_first_name
from catchup.writing.material import Passage
from catchup.writing.telling.wording import Wording

QUOTED_WORDS_AN_ARTICLE = 150
_INNER_QUOTATION = re.compile(r'“([^”]*)”|"([^"]*)"|「([^」]*)」')


class Quoter:
    """Words the quotations of one text, and keeps count of how much each article has given."""

    def __init__(self, wording: Wording, now: datetime) -> None:
        self.wording, self._now = wording, now
        self._taken: Counter[int] = Counter()
        self._turn = 0
        self._said = ""

    def day(self, source: Reference) -> str:
        return self.wording.day(source.date.astimezone(self._now.tzinfo).date(), self._now.date())

    def source(self, passage: Passage) -> Source:
        """The passage as the fact check takes it."""
        article = passage.source
        headline = f"{article.title} {passage.speaker or ''}"
        return Source.of(passage.text, article.outlet, headline, article.date.astimezone(self._now.tzinfo).date())

    def allows(self, article_id: int, quoted: str) -> bool:
        """Counts the words against the article, if they are within what may be quoted from one."""
        if self._taken[article_id] + length_in_words(quoted) > QUOTED_WORDS_AN_ARTICLE:
            return False
        self._taken[article_id] += length_in_words(quoted)
        return True

    def attributed(self, passage: Passage, *, follows_same_article: bool = False) -> str:
        stranger = passage.speaker if passage.speaker and passage.speaker not in self._said else None
        quote = marked(with_first_name(passage.text, stranger) if stranger else passage.text, self.wording)
        self._said += f"{passage.text} {passage.speaker} "
        if follows_same_article:
            return self.wording.same_article.format(quote=quote)
        pattern = self.wording.attributions[self._turn % len(self.wording.attributions)]
        self._turn += 1
        return pattern.format(outlet=passage.source.outlet, day=self.day(passage.source), quote=quote)


def marked(text: str, wording: Wording) -> str:
    """Between quotation marks, with those inside it turned into the inner kind."""
    opening, closing = wording.inner_marks
    inner = _INNER_QUOTATION.sub(lambda found: opening + found[0][1:-1] + closing, " ".join(text.split()))
    return inner.removesuffix("。").join(wording.marks)
