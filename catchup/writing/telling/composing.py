"""Putting a post together from checked sentences and attributed quotations."""

from collections.abc import Iterable, Sequence

from catchup.analysis.factcheck import Claim, FactChecker, states_no_fact
from catchup.store.posts import Citation, Correction, Post, Reference, Statement
from catchup.text.escaping import escape_markdown
from catchup.text.terms import length_in_words, terms
from catchup.writing.evidence import cues
from catchup.writing.material import Passage, Section
from catchup.writing.telling.quoting import Quoter, marked
from catchup.writing.telling.ruling import Ruling
from catchup.writing.telling.verifying import Finding

PARAGRAPH_WORDS = 90
SAME_SENTENCE = 0.75  # the share of a sentence's terms that an earlier one has too
FEWEST_NEW_TERMS = 2
REPEATED = "It says again what the post has said."
ORPHANED = "It depends on a sentence that is not there."


class Composer:
    def __init__(self, checker: FactChecker, quoter: Quoter) -> None:
        self._checker, self._quoter = checker, quoter
        self.statements: list[Statement] = []
        self._corrections: list[Correction] = []
        self._references: dict[int, Reference] = {}
        self._blocks: list[str] = []
        self._paragraph: list[str] = []
        self._told: set[str] = set()  # keys of passages
        self._kept = 0
        self._last_quoted: Reference | None = None  # while nothing else has been said since

    def add_section(self, section: Section, rulings: Sequence[Ruling]) -> None:
        """Where little that the model wrote can be used, the passages speak for themselves."""
        start, kept, self._last_quoted = len(self._blocks), self._kept, None
        disputes = [
            [p for p in section.passages if p.dispute == key]
            for key in dict.fromkeys(p.dispute for p in section.passages if p.dispute)
        ]
        if disputes and section.passages[0].dispute:  # its news
            self._add_dispute(disputes.pop(0))
        self._add_prose(rulings)
        if self._kept == kept or 2 * sum(p.key in self._told for p in section.passages) < len(section.passages):
            self._add_quotations(p for p in section.passages if not p.dispute and p.key not in self._told)
        for dispute in disputes:
            self._add_dispute(dispute)
        self._end_paragraph()
        if section.heading.text and len(self._blocks) > start:
            self._blocks.insert(start, f"## {escape_markdown(section.heading.text)}")

    def post(self, post_id: int, title: str, language: str, written_by: str) -> Post:
        body, references = "\n\n".join(self._blocks), tuple(self._references.values())
        statements, corrections = tuple(self.statements), tuple(self._corrections)
        return Post(post_id, title, language, body, references, statements, corrections, self._kept, written_by)

    def _add_prose(self, rulings: Sequence[Ruling]) -> None:
        usable = [self._usable(ruling) for ruling in rulings]
        retold = {passage.key for finding in usable if finding for passage in finding.passages}
        follows_on = False
        for position, (ruling, finding) in enumerate(zip(rulings, usable, strict=True)):
            if states_no_fact(ruling.first.text):
                if any(usable[position + 1 : position + 2]):
                    self._paragraph.append(escape_markdown(ruling.first.text))
            elif finding is None:
                # A copied sentence was true, and may be the main news, so it stays even if its passage is retold.
                follows_on = self._replace(ruling.first, set() if ruling.first.verdict.supported else retold)
            elif self._repeats(finding):
                self._corrections.append(Correction("dropped", ruling.first.text, REPEATED))
            elif not follows_on and cues.dangles(finding.text):
                follows_on = self._replace(finding, set(), ORPHANED)
            else:
                self._keep(ruling.first, finding)
                follows_on = True

    @staticmethod
    def _usable(ruling: Ruling) -> Finding | None:
        attempts = filter(None, (ruling.first, ruling.rewritten))
        return next((f for f in attempts if f.passages and not f.fault), None)

    def _keep(self, first: Finding, finding: Finding) -> None:
        if finding is first:
            self._kept += 1
        else:
            self._corrections.append(Correction("rewritten", first.text, first.fault, finding.text))
        if self._is_full() and not cues.dangles(finding.text):
            self._end_paragraph()
        self._state(finding.statement, finding.passages)

    def _replace(self, finding: Finding, retold: set[str], reason: str = "") -> bool:
        """Quotes the sentence's passage, if nothing else tells it. Returns whether the next one may follow on."""
        reason = reason or finding.fault
        untold = [p for p in finding.passages[:1] if p.key not in retold | self._told and not p.dispute]
        if untold and self._is_full():
            self._end_paragraph()
        quotation = self._quote(untold[0]) if untold else ""
        self._corrections.append(Correction("replaced" if quotation else "dropped", finding.text, reason, quotation))
        return bool(quotation) and finding.verdict.supported

    def _add_quotations(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            if passage.source != self._last_quoted:
                self._end_paragraph()
            self._quote(passage)

    def _add_dispute(self, passages: Sequence[Passage]) -> None:
        self._end_paragraph()
        self._last_quoted = None
        quoted = [passage for passage in passages if self._quote(passage)]
        if len(quoted) > 1:
            self._paragraph.insert(1, self._quoter.wording.figures_differ)
        self._end_paragraph()
        self._last_quoted = None

    def _quote(self, passage: Passage) -> str:
        if passage.key in self._told or not self._quoter.allows(passage.source.article_id, passage.text):
            return ""
        [verdict] = self._checker.check(
            [Claim(marked(passage.text, self._quoter.wording), (self._quoter.source(passage),))]
        )
        if not verdict.supported:
            return ""
        text = self._quoter.attributed(passage, self._last_quoted)
        self._state(Statement(text, (Citation(passage.source.article_id, passage.text),)), [passage])
        self._last_quoted = passage.source
        return text

    def _state(self, statement: Statement, passages: Sequence[Passage]) -> None:
        for passage in passages:
            self._references.setdefault(passage.source.article_id, passage.source)
            self._told.add(passage.key)
        numbers = sorted({list(self._references).index(passage.source.article_id) + 1 for passage in passages})
        self._paragraph.append(escape_markdown(statement.text) + "".join(f"[^{number}]" for number in numbers))
        self.statements.append(statement)
        self._last_quoted = None

    def _repeats(self, finding: Finding) -> bool:
        """Other words do not make it new, if it takes nothing new from a passage that has been told."""
        said, source = set(terms(finding.text)), " ".join(passage.text for passage in finding.passages)
        if all(passage.key in self._told for passage in finding.passages) and not finding.verdict.across_languages:
            retellings = (terms(s.text) for s in self.statements if any(c.quote in source for c in s.citations))
            if len(said.intersection(terms(source)).difference(*retellings)) < FEWEST_NEW_TERMS:
                return True
        return any(len(said.intersection(terms(other.text))) >= SAME_SENTENCE * len(said) for other in self.statements)

    def _is_full(self) -> bool:
        return length_in_words(" ".join(self._paragraph)) >= PARAGRAPH_WORDS

    def _end_paragraph(self) -> None:
        if self._paragraph:
            self._blocks.append(self._quoter.wording.space.join(self._paragraph))
            self._paragraph = []
