"""The plan step: a title, and sections that each have their own passages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from catchup.text.language import language_name
from catchup.text.terms import length_in_words, terms
from catchup.writing.blog.headings import Headings, is_overtaken
from catchup.writing.blog.sections import arranged
from catchup.writing.evidence.topic import as_written_in
from catchup.writing.material import Brief, Findings, Heading, Plan, Section
from catchup.writing.replies import labelled_lines
from catchup.writing.steps import Context
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import settled_headings
from catchup.writing.telling.wording import wording_for

LONGEST_HEADING = 16  # words


def plan(context: Context, brief: Brief, findings: Findings) -> Plan:
    """Arrange the passages into sections, and give the post a title and headings."""
    quoter = Quoter(wording_for(brief.language), context.now)
    arrange = _round_up if findings.is_round_up else _one_topic
    built_in = arrange(context, brief, findings, quoter)
    settled = settled_headings(context, _with_model_headings(context, brief, built_in), quoter)
    sections = _joined_where_alike(settled.sections)
    return replace(
        settled, sections=tuple(_dated(section, quoter) if context.chat else section for section in sections)
    )


def _round_up(context: Context, brief: Brief, findings: Findings, quoter: Quoter) -> Plan:
    stories = [tuple(passages) for _, passages in groupby(findings.passages, lambda passage: passage.story)]
    sections = [Section(Headings("", passages[0], (), quoter).of_story(passages), passages) for passages in stories]
    sources = sorted((passage.source for passage in findings.passages), key=lambda source: source.date)
    title = quoter.wording.round_up.format(quoter.day(sources[0]), quoter.day(sources[-1]))
    return Plan(Heading(title), tuple(sections), findings.spare)


def _one_topic(context: Context, brief: Brief, findings: Findings, quoter: Quoter) -> Plan:
    lead = tuple(passage for passage in findings.passages if passage.role == "lead")
    rest = [passage for passage in findings.passages if passage.role != "lead"]
    articles = context.store.articles.by_ids({passage.source.article_id for passage in findings.passages})
    topic = as_written_in(" ".join(passage.text for passage in findings.passages), brief.topic)
    headings = Headings(topic, lead[0], {tag for article in articles for tag in article.tags}, quoter)
    return Plan(headings.title(), (Section(Heading(""), lead), *arranged(rest, headings)), findings.spare)


def _dated(section: Section, quoter: Quoter) -> Section:
    """Prose has no "On 3 May, Courier reported" to say when its "on Friday" was."""
    first, heading = section.passages[0], section.heading
    day = quoter.day(first.source)
    if first.turn is None or not heading.text or day in heading.text:
        return section
    return replace(section, heading=replace(heading, text=quoter.wording.dated.format(day, heading.text)))


def _joined_where_alike(sections: Sequence[Section]) -> list[Section]:
    """Two turns of one day may have come to the same heading."""
    runs = groupby(sections, lambda section: section.heading)
    return [
        Section(heading, tuple(passage for section in run for passage in section.passages)) for heading, run in runs
    ]


def _with_model_headings(context: Context, brief: Brief, built_in: Plan) -> Plan:
    lead = built_in.sections[0].passages[0]
    headed = [section for section in built_in.sections if section.heading.text]
    values = {
        "request": brief.intent,
        "language": language_name(brief.language),
        "lead": lead.text,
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
    title = better(built_in.title, "title")
    return replace(
        built_in, title=built_in.title if is_overtaken(title.text, lead) else title, sections=tuple(sections)
    )
