"""Arranging passages into sections: the main event by whom and what they tell of, and other turns in order of time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from catchup.writing.blog.headings import Headings
from catchup.writing.material import Heading, Passage, Role, Section

MOST_VOICES = 2  # that get a section of their own


def arranged(passages: Sequence[Passage], headings: Headings) -> list[Section]:
    """`passages` are in the order in which they were chosen."""

    def of_role(role: Role) -> tuple[Passage, ...]:
        return _in_order(passage for passage in passages if passage.role == role and passage.turn is None)

    wording = headings.wording
    sections = [
        Section(Heading(wording.event), of_role("event")),
        *_by_speaker(of_role("voice"), headings),
        *_timeline([passage for passage in passages if passage.turn is not None], headings),
        Section(Heading(wording.background), of_role("background")),
        Section(Heading(wording.next), of_role("next")),
    ]
    return [section for section in sections if section.passages]


def _by_speaker(voices: Sequence[Passage], headings: Headings) -> list[Section]:
    counts = Counter(passage.speaker for passage in voices if passage.speaker)
    main = [speaker for speaker, count in counts.most_common(MOST_VOICES) if count > 1]
    heard = [tuple(passage for passage in voices if passage.speaker == speaker) for speaker in main]
    others = tuple(passage for passage in voices if passage.speaker not in main)
    stock = headings.wording.other_voices if heard else headings.wording.voice
    return [Section(headings.of_voices(told, stock), told) for told in (*heard, others)]


def _timeline(passages: Sequence[Passage], headings: Headings) -> list[Section]:
    """A section for each turn, opened by its news."""
    turns: dict[int | None, list[Passage]] = defaultdict(list)
    for passage in passages:
        turns[passage.turn].append(passage)
    in_order = [
        (news, *sorted(_in_order(details), key=lambda detail: detail.source != news.source))
        for news, *details in turns.values()
    ]
    in_order.sort(key=lambda told: told[0].source.date)
    return [Section(headings.of_turn(told), told) for told in in_order]


def _in_order(passages: Iterable[Passage]) -> tuple[Passage, ...]:
    return tuple(sorted(passages, key=lambda passage: (passage.source.date, passage.source.article_id, passage.start)))
