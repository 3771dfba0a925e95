"""Telling a passage in its own words: marked, attributed and dated."""

import re
from collections import Counter
from datetime import datetime

from catchup.analysis.factcheck import Source
from catchup.store.posts import Reference
from catchup.text.terms import length_in_words
from catchup.writing.evidence.people import with_first_names
from catchup.writing.material import Passage
from catchup.writing.telling.wording import Wording

QUOTED_WORDS_AN_ARTICLE = 150
_INNER_QUOTATION = re.compile(r'“([^”]*)”|"([^"]*)"|「([^」]*)」')


class Quoter:
    """Words the quotations of one text, and keeps count of how much each article has given."""

    def __init__(self, wording: Wording, now: datetime) -> None:
        self.wording, self._now = wording, now
        self._taken: Counter[int] = Counter()
        self._turns: Counter[tuple[str, ...]] = Counter()
        self._said = ""

    def day(self, source: Reference) -> str:
        return self.wording.day(source.date.astimezone(self._now.tzinfo).date(), self._now.date())

    def source(self, passage: Passage) -> Source:
        """The passage as the fact check takes it."""
        article = passage.source
        headline = ", ".join(filter(None, (article.title, passage.speaker, *passage.strangers)))
        return Source.of(passage.text, article.outlet, headline, article.date.astimezone(self._now.tzinfo).date())

    def allows(self, article_id: int, quoted: str) -> bool:
        """Counts the words against the article, if they are within what may be quoted from one."""
        if self._taken[article_id] + length_in_words(quoted) > QUOTED_WORDS_AN_ARTICLE:
            return False
        self._taken[article_id] += length_in_words(quoted)
        return True

    def attributed(self, passage: Passage, after: Reference | None = None) -> str:
        """`after` is the source of the quotation just before, whose outlet and day need not be given again."""
        source, wording = passage.source, self.wording
        strangers = [name for name in passage.strangers if name not in self._said]
        quote = marked(with_first_names(passage.text, strangers), wording)
        self._said += " ".join((passage.text, *strangers, ""))
        if after is None or self.day(after) != self.day(source):
            patterns = wording.attributions
        elif after != source:
            patterns = wording.same_outlet if after.outlet == source.outlet else wording.same_day
        else:
            patterns = wording.same_article
        if after != source:
            self._turns[wording.same_article] = 0
        pattern = patterns[self._turns[patterns] % len(patterns)]
        self._turns[patterns] += 1
        return pattern.format(outlet=source.outlet, day=self.day(source), quote=quote)


def marked(text: str, wording: Wording) -> str:
    """Between quotation marks, with those inside it turned into the inner kind."""
    opening, closing = wording.inner_marks
    inner = _INNER_QUOTATION.sub(lambda found: opening + found[0][1:-1] + closing, " ".join(text.split()))
    return inner.removesuffix("。").join(wording.marks)
