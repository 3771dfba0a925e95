"""Invented news: English word frequencies, names that recur, and events that several outlets report."""

import random
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count, islice
from typing import TypeVar

import wordfreq

T = TypeVar("T")

FEEDS = 500
SECONDS_APART = 60
A_DAY = 86_400 // SECONDS_APART
EVENTS_A_DAY = 1500  # of which a few get many reports, and most get one or none
SENTENCES = 33  # about 670 words
SYLLABLES = [onset + vowel for onset in "bdfghklmnprstvz" for vowel in ("a", "e", "i", "o", "u", "an", "el", "or")]


@dataclass(frozen=True, slots=True)
class Event:
    person: str
    company: str
    town: str
    subjects: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [self.person, self.company, self.town]

    @property
    def topic(self) -> str:
        return f"{self.person} and the {self.subjects[0]} {self.subjects[1]}"


@dataclass(frozen=True, slots=True)
class Report:
    number: int  # 0 is the newest
    feed: int
    date: int
    event: Event
    title: str
    paragraphs: list[str]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1/articles/{self.number}"

    @property
    def text(self) -> str:
        return "\n".join(self.paragraphs)

    @property
    def html(self) -> str:
        linked = f'<a href="/about/{self.number}"><em>{self.event.company}</em></a>'
        body = "".join(f"<p>{paragraph}</p>" for paragraph in self.paragraphs).replace(self.event.company, linked)
        return f'<figure><img src="/pictures/{self.number}.png" alt=""></figure>{body}'


class News:
    """One report a minute, back from `now`. A seed gives the same reports, however many are asked for."""

    def __init__(self, seed: int, now: int) -> None:
        self._seed, self._now, chance = seed, now, random.Random(seed)
        words = [word for word in wordfreq.top_n_list("en", 50_000) if word.isascii() and word.isalpha()]
        frequencies = wordfreq.get_frequency_dict("en")
        self.frequencies = {word: frequencies[word] for word in words}
        stream = chance.choices(words, list(self.frequencies.values()), k=1_800_000)
        self._clauses = [" ".join(stream[start : start + 9]) for start in range(0, len(stream), 9)]
        self._subjects = words[1000:12_000]
        self._people = [f"{_name(chance)} {_name(chance)}" for _ in range(50_000)]
        self._companies = [f"{_name(chance)} Group" for _ in range(10_000)]
        self._towns = [_name(chance) for _ in range(2000)]
        self._fame = list(accumulate(1 / (rank + 5) for rank in range(len(self._people))))

    def newest(self, size: int) -> list[Report]:
        return list(islice((report for day in count() for report in self._day(day, SENTENCES)), size))

    def days(self, numbers: range, sentences: int) -> Iterator[list[Report]]:
        """The reports with these numbers, oldest first."""
        for day in reversed(range(numbers.start // A_DAY, -(-numbers.stop // A_DAY))):
            if reports := [report for report in self._day(day, sentences) if report.number in numbers]:
                yield reports[::-1]

    def _day(self, day: int, sentences: int) -> list[Report]:
        chance = random.Random(f"{self._seed} {day}")
        events = [self._event(chance) for _ in range(EVENTS_A_DAY)]
        return [
            self._report(chance, number, self._famous(chance, events), sentences)
            for number in range(day * A_DAY, (day + 1) * A_DAY)
        ]

    def _event(self, chance: random.Random) -> Event:
        names = (self._famous(chance, names) for names in (self._people, self._companies, self._towns))
        return Event(*names, tuple(chance.sample(self._subjects, 8)))

    def _report(self, chance: random.Random, number: int, event: Event, length: int) -> Report:
        clauses = chance.choices(self._clauses, k=2 * length + 1)
        keys = chance.choices([*event.names, *event.subjects], k=length)
        matter = " ".join(event.subjects[:2])
        lead = f"{event.person} of {event.company} said in {event.town} that the {matter} {clauses[0]}."
        rest = [f"{clauses[2 * n].capitalize()} {keys[n]} {clauses[2 * n + 1]}." for n in range(1, length)]
        paragraphs = [lead, *(" ".join(rest[start : start + 3]) for start in range(0, len(rest), 3))]
        title = f"{event.person} says {matter} {' '.join(clauses[1].split()[:4])}"
        return Report(number, chance.randrange(FEEDS), self._now - number * SECONDS_APART, event, title, paragraphs)

    def _famous(self, chance: random.Random, things: Sequence[T]) -> T:
        """Zipf's law: the first of the things comes up most."""
        return things[bisect(self._fame, chance.random() * self._fame[len(things) - 1])]


def _name(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=chance.choice((2, 3)))).capitalize()
