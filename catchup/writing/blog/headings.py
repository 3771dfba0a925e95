"""Titles and headings made from the passages' own words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from catchup.store.posts import Reference
from catchup.text.terms import STOP_WORDS, has_cjk, length_in_words, terms, words
from catchup.writing.blog.clauses import news_in_a_line
from catchup.writing.evidence import cues
from catchup.writing.evidence.topic import is_a_pair_of_names, is_title_case
from catchup.writing.material import Heading, Passage
from catchup.writing.telling.quoting import Quoter, marked

NEAR_THE_HEADLINE = 200  # characters; what stands that early is what the headline is about


class Headings:
    """Words the headings of one post, so that no two name the same people."""

    def __init__(self, topic: str, lead: Passage, tags: Collection[str], quoter: Quoter) -> None:
        self.wording, self._day = quoter.wording, quoter.day
        self._topic, self._lead, self._tags = topic, lead, tags
        self._used = set(terms(topic))

    def title(self) -> Heading:
        """The request, if it reads like a headline and proves true; or the news, where it can be said in a line."""
        topic, lead = self._topic, self._lead
        asked = topic[:1].upper() + topic[1:] if topic.split(" ")[0].islower() else topic
        length, has_article = length_in_words(topic), bool(re.match(r"(?i)(?:the|an?) ", topic))
        is_headline = length >= (4 if is_title_case(topic) else 6) and not (
            has_cjk(topic) or has_article or is_a_pair_of_names(topic)
        )
        # Four bare keywords can read as a sentence that nobody meant: "Ana Ruiz sacked council".
        is_subject = length <= 3 or has_cjk(topic) or not STOP_WORDS.isdisjoint(words(topic))
        only_names = length <= 2 or is_a_pair_of_names(topic) or has_article or has_cjk(topic)
        so_far = Heading(self.wording.so_far.format(asked), "" if only_names else asked)
        return _first_that_holds(
            Heading(asked, asked) if is_headline and not is_overtaken(asked, lead) else None,
            self._news(lead),
            so_far if asked and is_subject and not is_headline else None,
            self._quoted(lead.source),
        )

    def of_turn(self, passages: Sequence[Passage]) -> Heading:
        """The first passage is its news."""
        if passages[0].source == self._lead.source and passages[0].start > self._lead.start:
            return _first_that_holds(self._speakers(passages), Heading(self.wording.details))
        day, headline = self._day(passages[0].source), self._borrowed(passages)
        testimony = self._speakers(passages, again=True) if "testified" in passages[0].text else None
        named = testimony or self._news(passages[0]) or headline or self._speakers(passages)
        # Beside its date, a headline that looks ahead no longer reads as current.
        dated = self._borrowed(passages, overtaken=True)
        last = Heading(self.wording.dated.format(day, dated.text)) if dated else self._names(day, passages)
        return _first_that_holds(named, headline, last, Heading(day))

    def of_story(self, passages: Sequence[Passage]) -> Heading:
        """In a round-up."""
        quoted = self._borrowed(passages) or self._quoted(passages[0].source)
        return _first_that_holds(self._news(passages[0]), quoted)

    def of_voices(self, passages: Sequence[Passage], stock: str) -> Heading:
        alone = len({passage.speaker for passage in passages}) == 1
        return _first_that_holds(self._speakers(passages, again=alone), Heading(stock))

    def _news(self, passage: Passage) -> Heading | None:
        line = news_in_a_line(passage.text) if self.wording.locale.startswith("en") else None
        return Heading(line, line) if line and not cues.COLOUR.search(line) else None

    def _speakers(self, passages: Sequence[Passage], *, again: bool = False) -> Heading | None:
        """Names who speaks in most of these passages."""
        counts = Counter(passage.speaker for passage in passages if passage.speaker)
        speakers = [name for name, _ in counts.most_common(2)] if again else self._fresh(counts)
        spoken = [passage for passage in passages if passage.speaker in speakers]
        witnesses = [name for name in speakers if any(p.speaker == name and "testified" in p.text for p in spoken)]
        if not spoken or (3 if witnesses else 1.5) * len(spoken) < len(passages):
            return None
        return self._naming(self.wording.testified if witnesses else self.wording.said, witnesses or speakers)

    def _names(self, day: str, passages: Sequence[Passage]) -> Heading | None:
        """The day, and whom or what most of these passages name."""
        people = {name for passage in passages for name in (passage.speaker, *passage.strangers) if name}
        known = sorted(people.union(tag for tag in self._tags if " " in tag and tag.istitle()))
        mentions = {name: sum(_mentions(passage, name) for passage in passages) for name in known}
        names = self._fresh(Counter({name: n for name, n in mentions.items() if 2 * n > len(passages)}))
        return self._naming(self.wording.dated.format(day, "{}"), names) if names else None

    def _borrowed(self, passages: Sequence[Passage], *, overtaken: bool = False) -> Heading | None:
        """The headline over these passages, as a quotation, if it says what happened."""
        source, told = passages[0].source, set(terms(" ".join(passage.text for passage in passages)))
        part = max(re.split(r": | [|—–-] |【.*?】", source.title), key=len).strip(" \u3000！")
        part = part if length_in_words(part) > 5 else source.title
        unwanted = [cues.ASIDE, cues.OVERVIEW, *([] if overtaken else [cues.AHEAD, cues.ONGOING])]
        if any(cue.search(cues.narration(part)) for cue in unwanted):
            return None
        fits = passages[0].start < NEAR_THE_HEADLINE or 4 * len(told.intersection(terms(part))) > len(set(terms(part)))
        is_a_line = 4 <= length_in_words(part) <= 18 and not part.split()[0].islower()
        return self._quoted(replace(source, title=part)) if fits and is_a_line else None

    def _quoted(self, source: Reference) -> Heading:
        return Heading(self.wording.headline.format(marked(source.title, self.wording), source.outlet))

    def _naming(self, pattern: str, names: Sequence[str]) -> Heading:
        self._used.update(terms(" ".join(names)))
        listed = self.wording.both.format(*names) if len(names) == 2 else names[0]
        return Heading(pattern.format(listed), ", ".join(name.split()[-1] for name in names))

    def _fresh(self, counts: Counter[str]) -> list[str]:
        """The two commonest that no heading has named yet."""
        names: list[str] = []
        for name, _ in counts.most_common():
            if len(names) < 2 and not set(terms(name)) & self._used.union(*map(terms, names)):
                names.append(name)
        return names


def is_overtaken(title: str, lead: Passage) -> bool:
    """“Ruiz sacked” is true, but no title for a post that opens with her return."""
    return bool(cues.REVERSAL.search(lead.text) and cues.OUTCOME.search(title)) and not cues.REVERSAL.search(title)


def _first_that_holds(*choices: Heading | None) -> Heading:
    """Each falls back on the next if it fails the fact check."""
    return reduce(lambda fallback, heading: replace(heading, fallback=fallback), filter(None, reversed(choices)))


def _mentions(passage: Passage, name: str) -> bool:
    return name in passage.text or name == passage.speaker or name in passage.strangers
