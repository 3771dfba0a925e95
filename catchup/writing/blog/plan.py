"""The plan step: a title, and sections that each have their own passages."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import groupby

from catchup.text.language import language_name
from catchup.text.terms import length_in_words, terms
from catchup.writing.blog.headings import (
    borrowed_heading,
    built_in_title,
    dated_heading,
    quoted_headline,
    speakers_heading,
)
from catchup.writing.evidence.likeness import likeness
from catchup.writing.material import Brief, Findings, Heading, Passage, Plan, Section
from catchup.writing.replies import labelled_lines
from catchup.writing.steps import Context
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import settled_headings
from catchup.writing.telling.wording import wording_for

PASSAGES_A_SECTION = 4
MOST_SECTIONS = 5
ONE_EVENT = timedelta(hours=60)
LONGEST_HEADING = 16  # words


def plan(context: Context, brief: Brief, findings: Findings) -> Plan:
    """Arrange the passages into sections, and give the post a title and headings."""
    quoter = Quoter(wording_for(brief.language), context.now)
    arrange = _round_up if findings.is_round_up else _one_topic
    built_in = arrange(context, brief, findings, quoter)
    settled = settled_headings(context, _with_model_headings(context, brief, built_in), quoter)
    return replace(settled, sections=tuple(_joined_where_alike(settled.sections)))


def _round_up(context: Context, brief: Brief, findings: Findings, quoter: Quoter) -> Plan:
    stories = [tuple(passages) for _, passages in groupby(findings.passages, lambda passage: passage.story)]
    wording = quoter.wording
    sections = [
        Section(borrowed_heading(passages, (), wording) or quoted_headline(passages[0].source, wording), passages)
        for passages in stories
    ]
    sources = sorted((passage.source for passage in findings.passages), key=lambda source: source.date)
    title = quoter.wording.round_up.format(quoter.day(sources[0]), quoter.day(sources[-1]))
    return Plan(Heading(title), tuple(sections), findings.spare)


def _one_topic(context: Context, brief: Brief, findings: Findings, quoter: Quoter) -> Plan:
    wording = quoter.wording
    by_role = {
        role: sorted((p for p in findings.passages if p.role == role), key=_in_order)
        for role in ("lead", "event", "voice", "background", "next")
    }
    articles = context.store.articles.by_ids({passage.source.article_id for passage in findings.passages})
    tags, used = sorted({tag for article in articles for tag in article.tags}), set(terms(brief.topic))

    def section(passages: Sequence[Passage], named: Heading | None, stock: str) -> Section:
        return Section(replace(named, fallback=Heading(stock)) if named else Heading(stock), tuple(passages))

    def episode(passages: Sequence[Passage]) -> Section:
        day = quoter.day(passages[0].source)
        named = (
            speakers_heading(passages, used, wording)
            or borrowed_heading(passages, used, wording)
            or dated_heading(day, passages, tags, used, wording)
        )
        return section(passages, named, wording.from_day.format(day))

    happenings = sorted(by_role["event"] + by_role["voice"], key=_in_order)
    if _is_timeline(happenings):
        middle = list(map(episode, _episodes(happenings)))
    else:
        events, voices = by_role["event"], by_role["voice"]
        middle = [
            section(events, None, wording.event),
            section(voices, speakers_heading(voices, used, wording), wording.voice),
        ]
    sections = [
        Section(Heading(""), tuple(by_role["lead"])),
        *middle,
        Section(Heading(wording.background), tuple(by_role["background"])),
        Section(Heading(wording.next), tuple(by_role["next"])),
    ]
    title = built_in_title(brief.topic, findings.passages[0], wording)
    return Plan(title, tuple(section for section in sections if section.passages), findings.spare)


def _joined_where_alike(sections: Sequence[Section]) -> list[Section]:
    """Two stretches of one day may have come to the same heading."""
    runs = groupby(sections, lambda section: section.heading)
    return [
        Section(heading, tuple(passage for section in run for passage in section.passages)) for heading, run in runs
    ]


def _in_order(passage: Passage) -> tuple[object, ...]:
    return passage.source.date, passage.source.article_id, passage.start


def _is_timeline(passages: Sequence[Passage]) -> bool:
    sources = {passage.source for passage in passages}
    several_stories = len({passage.story for passage in passages}) > 2
    return len(sources) > 2 and (several_stories or passages[-1].source.date - passages[0].source.date > ONE_EVENT)


def _episodes(passages: Sequence[Passage]) -> list[list[Passage]]:
    """Cuts passages that are in order of time into stretches, joining the most alike neighbours first."""
    alike = likeness([passage.text for passage in passages])
    groups = [list(rows) for _, rows in groupby(range(len(passages)), lambda row: passages[row].source)]
    wanted = min(MOST_SECTIONS, math.ceil(len(passages) / PASSAGES_A_SECTION))

    def pull(left: int) -> float:
        one, other = groups[left], groups[left + 1]
        days = (passages[other[0]].source.date - passages[one[-1]].source.date) / timedelta(days=1)
        return (0.1 + float(alike[one][:, other].mean())) / (len(one) + len(other)) ** 2 / math.sqrt(1 + days)

    while len(groups) > wanted:
        left = max(range(len(groups) - 1), key=pull)
        groups[left] += groups.pop(left + 1)
    return [[passages[row] for row in rows] for rows in groups]


def _with_model_headings(context: Context, brief: Brief, built_in: Plan) -> Plan:
    headed = [section for section in built_in.sections if section.heading.text]
    values = {
        "request": brief.intent,
        "language": language_name(brief.language),
        "lead": built_in.sections[0].passages[0].text,
        "sections": [" ".join(passage.text for passage in section.passages[:2]) for section in headed],
    }
    lines = labelled_lines(context.ask("plan", values, max_tokens=40 + 25 * len(headed)))
    offered = {label.removeprefix("section ").removeprefix("heading "): text for label, text in reversed(lines)}

    def better(heading: Heading, label: str) -> Heading:
        text = offered.get(label, "").rstrip(".。")
        says_more = set(terms(text)) - set(terms(brief.topic))
        return Heading(text, text, heading) if says_more and 1 < length_in_words(text) <= LONGEST_HEADING else heading

    numbers = {section: str(number) for number, section in enumerate(headed, 1)}
    sections = [replace(s, heading=better(s.heading, numbers[s])) if s in numbers else s for s in built_in.sections]
    return replace(built_in, title=better(built_in.title, "title"), sections=tuple(sections))
