"""Checking a model's sentences, and giving those that fail one chance to be rewritten."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from catchup.analysis.factcheck import states_no_fact
from catchup.text.language import language_name
from catchup.text.terms import has_cjk
from catchup.writing.material import DraftSentence, Passage
from catchup.writing.replies import cited_sentences, labelled_lines
from catchup.writing.steps import Context
from catchup.writing.telling.overreach import drops_a_voice, rewords, splices_a_name
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import Finding, verify

REWRITE_CALLS = 2
REWRITES_A_CALL = 6
UNRELIABLE, FEWEST_TO_TELL = 0.4, 6  # the share of a draft's sentences that are faulty; sentences
DISTRUSTED = "It has to keep closer to the source's words, since so much of the draft was wrong."


@dataclass(frozen=True)
class Ruling:
    first: Finding
    rewritten: Finding | None = None


def rule_on(
    context: Context, items: Sequence[tuple[DraftSentence, Sequence[Passage]]], language: str, quoter: Quoter
) -> list[Ruling]:
    findings = verify(context, items, quoter)
    # The check misses a share of all errors, so more of what passes is false where more has failed.
    is_unreliable = len(findings) >= FEWEST_TO_TELL and mean(bool(found.fault) for found in findings) > UNRELIABLE
    findings = [_with_less_trust(finding) if is_unreliable else finding for finding in findings]
    faulty = [(n, found) for n, found in enumerate(findings) if found.fault and found.passages]
    # The false come before the copied, which can stand as quotations.
    faulty.sort(key=lambda numbered: numbered[1].verdict.supported)
    failing = {n: finding for n, finding in faulty if not states_no_fact(finding.text)}
    rewrites = _rewritten(context, failing, language)
    rechecked = verify(context, [(sentence, failing[n].passages[:1]) for n, sentence in rewrites.items()], quoter)
    second = dict(zip(rewrites, map(_with_less_trust, rechecked) if is_unreliable else rechecked, strict=True))
    return [Ruling(finding, second.get(n)) for n, finding in enumerate(findings)]


def _with_less_trust(finding: Finding) -> Finding:
    is_comparable = not (finding.fault or finding.verdict.across_languages or has_cjk(finding.text))
    risks = (is_so(finding.text, finding.passages) for is_so in (rewords, splices_a_name, drops_a_voice))
    return finding.refused(DISTRUSTED) if is_comparable and any(risks) else finding


def _rewritten(context: Context, failing: dict[int, Finding], language: str) -> dict[int, DraftSentence]:
    numbers = list(failing)[: REWRITE_CALLS * REWRITES_A_CALL]
    calls = math.ceil(len(numbers) / REWRITES_A_CALL)
    rewrites = {}
    for batch in (numbers[call::calls] for call in range(calls)):
        faults = [
            {"sentence": found.text, "reason": found.fault, "source": found.passages[0].named}
            for found in map(failing.__getitem__, batch)
        ]
        reply = context.ask(
            "rewrite", {"faults": faults, "language": language_name(language)}, max_tokens=90 * len(batch)
        )
        lines = dict(reversed(labelled_lines(reply)))
        for label, n in enumerate(batch, 1):
            line = lines.get(str(label)) or (lines.get("", "") if len(batch) == 1 else "")
            for sentence in cited_sentences(line, language, 0)[:1]:
                rewrites[n] = sentence
    return rewrites
