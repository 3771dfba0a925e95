"""Checking a model's sentences, and giving those that fail one chance to be rewritten."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from catchup.analysis.factcheck import states_no_fact
from catchup.text.language import base_language, language_name
from catchup.text.terms import has_cjk
from catchup.writing.evidence import cues
from catchup.writing.material import DraftSentence, Passage
from catchup.writing.replies import cited_sentences, labelled_lines
from catchup.writing.steps import Context
from catchup.writing.telling.overreach import drops_a_voice, rewords, splices_a_name
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import Finding, verify

REWRITE_CALLS = 3
REWRITES_A_CALL = 4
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
    failing = {n: f for n, f in enumerate(findings) if f.fault and f.passages and not states_no_fact(f.text)}
    languages = {base_language(language), *(finding.passages[0].language for finding in failing.values())}
    if is_unreliable and languages == {"en"}:
        # Shown its own mistake, a weak model makes it again. Shortening one passage is a job that it can do.
        rewrites = _rewritten(context, "shorten", _worth_shortening(failing, findings), language)
        rewrites = {n: sentence for n, sentence in rewrites.items() if not cues.dangles(sentence.text)}
    else:
        # The false come before the copied, which can stand as quotations.
        in_order = sorted(failing.items(), key=lambda numbered: numbered[1].verdict.supported)
        rewrites = _rewritten(context, "rewrite", dict(in_order), language)
    rechecked = verify(context, [(sentence, failing[n].passages[:1]) for n, sentence in rewrites.items()], quoter)
    second = dict(zip(rewrites, map(_with_less_trust, rechecked) if is_unreliable else rechecked, strict=True))
    return [Ruling(finding, second.get(n)) for n, finding in enumerate(findings)]


def _with_less_trust(finding: Finding) -> Finding:
    is_comparable = not (finding.fault or finding.verdict.across_languages or has_cjk(finding.text))
    risks = (is_so(finding.text, finding.passages) for is_so in (rewords, splices_a_name, drops_a_voice))
    return finding.refused(DISTRUSTED) if is_comparable and any(risks) else finding


def _worth_shortening(failing: dict[int, Finding], findings: Sequence[Finding]) -> dict[int, Finding]:
    """One sentence for each passage that nothing else tells. Somebody's own words are better quoted."""
    told = {passage for finding in findings if not finding.fault for passage in finding.passages}
    first: dict[Passage, int] = {}
    for n, finding in failing.items():
        passage = finding.passages[0]
        is_mostly_speech = 2 * len(cues.narration(passage.text)) < len(passage.text)
        if not (passage in told or passage.dispute or is_mostly_speech):
            first.setdefault(passage, n)
    return {n: failing[n] for n in first.values()}


def _rewritten(context: Context, prompt: str, failing: dict[int, Finding], language: str) -> dict[int, DraftSentence]:
    numbers = list(failing)[: REWRITE_CALLS * REWRITES_A_CALL]
    calls = math.ceil(len(numbers) / REWRITES_A_CALL)
    rewrites = {}
    # Dealt out in turn, since a model mixes up neighbours most easily.
    for batch in (numbers[call::calls] for call in range(calls)):
        faults = [
            {"sentence": found.text, "reason": found.fault, "source": found.passages[0].named}
            for found in map(failing.__getitem__, batch)
        ]
        reply = context.ask(prompt, {"faults": faults, "language": language_name(language)}, max_tokens=90 * len(batch))
        lines = dict(reversed(labelled_lines(reply)))
        for label, n in enumerate(batch, 1):
            line = lines.get(str(label)) or (lines.get("", "") if len(batch) == 1 else "")
            for sentence in cited_sentences(line, language, 0)[:1]:
                rewrites[n] = sentence
    return rewrites
