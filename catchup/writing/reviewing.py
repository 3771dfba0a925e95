"""The changes that the user can make to a plan before it is written."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace

from catchup.errors import BadInput
from catchup.writing.blog.write import MOST_PASSAGES
from catchup.writing.material import Heading, Passage, Plan, Section


def arrangement(plan: Plan) -> str:
    """Differs once sections or passages have moved, so that a form made before cannot act on the wrong one."""
    keys = [[passage.key for passage in section.passages] for section in plan.sections]
    return f"{zlib.crc32(str(keys).encode()):x}"


def renamed(plan: Plan, title: str, headings: Sequence[str]) -> Plan:
    if not title:
        raise BadInput("A post needs a title.")
    sections = (replace(s, heading=_typed(s.heading, text)) for s, text in zip(plan.sections, headings, strict=True))
    return replace(plan, title=_typed(plan.title, title), sections=tuple(sections))


def moved(plan: Plan, position: int, to: int) -> Plan:
    sections = list(plan.sections)
    sections.insert(max(to, 0), sections.pop(position))
    return replace(plan, sections=tuple(sections))


def without(plan: Plan, passages: Iterable[Passage]) -> Plan:
    """The passages become spare ones, and a section that has none left goes."""
    dropped = tuple(passages)
    sections = (replace(s, passages=tuple(p for p in s.passages if p not in dropped)) for s in plan.sections)
    if not (left := tuple(section for section in sections if section.passages)):
        raise BadInput("A post needs at least one passage.")
    return replace(plan, sections=left, spare=dropped + plan.spare)


def with_spare(plan: Plan, passage: Passage, position: int) -> Plan:
    """A position past the last section starts a new one."""
    sections = [*plan.sections, Section(Heading(""), ())]
    section = sections[position]
    if len(section.passages) >= MOST_PASSAGES:
        raise BadInput("That section is full. Add the passage to another, or to a new one.")
    sections[position] = replace(section, passages=(*section.passages, passage))
    spare = tuple(other for other in plan.spare if other != passage)
    return replace(plan, sections=tuple(section for section in sections if section.passages), spare=spare)


def likely_section(plan: Plan, passage: Passage) -> int:
    """Where a spare passage probably belongs: with its own article, or else with its story, or else at the end."""

    def kinship(position: int) -> tuple[bool, bool, int]:
        others = plan.sections[position].passages
        return any(p.source == passage.source for p in others), any(p.story == passage.story for p in others), position

    return max(range(len(plan.sections)), key=kinship)


def _typed(heading: Heading, text: str) -> Heading:
    """The user's own words make no claim that the check would have to settle."""
    return heading if text.split() == heading.text.split() else Heading(" ".join(text.split()))
