"""Putting a model's sentences and headings to the fact check, against the passages that it was given."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from catchup.analysis.factcheck import Claim, FactChecker, Verdict
from catchup.store.posts import Citation, Statement
from catchup.text.terms import words
from catchup.writing.evidence import cues
from catchup.writing.material import DraftSentence, Heading, Passage, Plan
from catchup.writing.steps import Context
from catchup.writing.telling.overreach import copies, overreach, unfounded_clause
from catchup.writing.telling.quoting import Quoter

COPIED = "It repeats its source word for word."
STITCHED = "It joins facts that the sources give apart."
_BETWEEN_MAIN_CLAUSES = re.compile(r"; |, (?:and|but|while|whereas) ")


@dataclass(frozen=True)
class Finding:
    """A verdict, with the passages that its evidence came from, or came closest."""

    text: str
    verdict: Verdict
    passages: tuple[Passage, ...]

    @property
    def statement(self) -> Statement:
        quotes = zip(self.passages, self.verdict.evidence, strict=True)
        citations = dict.fromkeys(Citation(passage.source.article_id, evidence.quote) for passage, evidence in quotes)
        return Statement(self.text, tuple(citations), self.verdict.across_languages)

    def refused(self, reason: str) -> "Finding":
        return replace(self, verdict=replace(self.verdict, supported=False, reason=reason))

    @cached_property
    def fault(self) -> str:
        """Why it cannot stand in a post, if it cannot."""
        if not self.verdict.supported:
            return self.verdict.reason
        return COPIED if any(copies(self.text, passage.text) for passage in self.passages) else ""


def verify(
    context: Context, items: Sequence[tuple[DraftSentence, Sequence[Passage]]], quoter: Quoter, *, judge: bool = True
) -> list[Finding]:
    """Tries the passages that a sentence cites; if they do not support it, or it cites none, all that it had."""
    alone = FactChecker(context.tools.models.entailment, None)
    cited = {
        n: (sentence.text, [passages[i] for i in sentence.cites])
        for n, (sentence, passages) in enumerate(items)
        if sentence.cites
    }
    findings = {n: finding for n, finding in _findings(alone, cited, quoter).items() if finding.verdict.supported}
    rest = {
        n: (sentence.text, list(dict.fromkeys([*(passages[i] for i in sentence.cites), *passages])))
        for n, (sentence, passages) in enumerate(items)
        if n not in findings
    }
    findings |= _findings(context.checker if judge else alone, rest, quoter)
    return [_held_to_its_passages(_unstitched(findings[n], alone, quoter), alone) for n in range(len(items))]


def _unstitched(finding: Finding, checker: FactChecker, quoter: Quoter) -> Finding:
    """Words from two passages can pass while saying what neither says. So each clause has to follow from one."""
    distinct = list(dict.fromkeys(finding.passages))
    if len(distinct) < 2 or not finding.verdict.supported or finding.verdict.across_languages:
        return finding

    def on_one_passage(text: str) -> Finding | None:
        tried = _findings(checker, {n: (text, [passage]) for n, passage in enumerate(distinct)}, quoter)
        return next((found for found in tried.values() if found.verdict.supported), None)

    if whole := on_one_passage(finding.text):
        return whole
    clauses = _BETWEEN_MAIN_CLAUSES.split(finding.text)
    # A date or a place at the start would hold for the second clause too.
    can_be_split = len(clauses) == 2 and not cues.opens_with_a_phrase(finding.text)
    return finding if can_be_split and all(map(on_one_passage, clauses)) else finding.refused(STITCHED)


def _held_to_its_passages(finding: Finding, checker: FactChecker) -> Finding:
    if not finding.verdict.supported or not finding.passages or finding.verdict.across_languages:
        return finding
    passages = list(dict.fromkeys(finding.passages))
    reason = overreach(finding.text, passages)
    if not reason and passages[0].language == "en" and (model := checker.entailment()):
        reason = unfounded_clause(finding.text, passages, model)
    return finding.refused(reason) if reason else finding


def safe_to_show(
    context: Context, sentences: Sequence[DraftSentence], passages: Sequence[Passage], quoter: Quoter
) -> list[str]:
    """For showing progress: the sentences that pass without any further call to the model."""
    findings = verify(context, [(sentence, passages) for sentence in sentences], quoter, judge=False)
    return [finding.text for finding in findings if finding.verdict.supported]


def settled_headings(context: Context, plan: Plan, quoter: Quoter) -> Plan:
    """Each heading that fails the check, or repeats another, gives way to its fallback."""
    everything = [passage for section in plan.sections for passage in section.passages]
    headings = [plan.title, *(section.heading for section in plan.sections)]
    grounds = [everything, *(section.passages for section in plan.sections)]
    unsettled = [n for n, heading in enumerate(headings) if heading.claim]
    # A doubtful heading has a fallback, so only a translated one is worth a call to the model.
    translated = any(passage.language != quoter.wording.locale[:2] for passage in everything)
    # The built-in engine's headings are the sources' own words, which are not worth loading a model for.
    entailment = context.tools.models.entailment if context.chat else lambda: None
    checker = context.checker if translated else FactChecker(entailment, None)
    while unsettled:
        claims = [Claim(headings[n].claim, tuple(map(quoter.source, grounds[n])), "heading") for n in unsettled]
        verdicts = checker.check(claims)
        failed = [
            n for n, verdict in zip(unsettled, verdicts, strict=True) if not verdict.supported or _repeats(headings, n)
        ]
        for n in failed:
            headings[n] = headings[n].fallback or Heading("")
        unsettled = [n for n in failed if headings[n].claim]
    sections = (replace(section, heading=heading) for section, heading in zip(plan.sections, headings[1:], strict=True))
    return replace(plan, title=headings[0], sections=tuple(sections))


def _repeats(headings: Sequence[Heading], n: int) -> bool:
    return words(headings[n].text) in [words(heading.text) for heading in headings[:n]]


def _findings(checker: FactChecker, asked: dict[int, tuple[str, list[Passage]]], quoter: Quoter) -> dict[int, Finding]:
    verdicts = checker.check([Claim(text, tuple(map(quoter.source, passages))) for text, passages in asked.values()])
    return {
        n: Finding(text, verdict, tuple(passages[evidence.source] for evidence in verdict.evidence))
        for (n, (text, passages)), verdict in zip(asked.items(), verdicts, strict=True)
    }
