"""The check itself: details first, then meaning, then a judge for what is still in doubt."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from catchup.analysis.factcheck import details, distortions, identity, negation, speakers, support
from catchup.analysis.factcheck.attribution import bare_quotation, without_credit
from catchup.analysis.factcheck.headings import as_sentence, is_label
from catchup.analysis.factcheck.judge import Doubt, settle
from catchup.analysis.factcheck.linking import states_no_fact
from catchup.analysis.factcheck.passages import Case, Material
from catchup.analysis.factcheck.records import Claim, Verdict
from catchup.analysis.factcheck.translation import across_languages, language_of
from catchup.analysis.factcheck.wording import letters, read

if TYPE_CHECKING:
    from catchup.models.chat import Chat
    from catchup.models.entailment import Entailment

LONGEST_CLAIM = 2000  # characters
_CITATION = re.compile(r"\s*\[\^?\d{1,3}(?:\s*[,–-]\s*\d{1,3})*]")
_WRONG_DETAILS = (details.unknown_quotation, details.unknown_number, details.unknown_name)
_DISTORTIONS = (
    distortions.stray_number,
    distortions.swapped_roles,
    distortions.misplaced_detail,
    speakers.wrong_speaker,
    speakers.wrong_subject,
    speakers.wrong_party,
    identity.namesake,
    identity.borrowed_description,
    distortions.past_as_present,
    negation.flipped_negation,
    negation.opposite_word,
    negation.dropped_hedge,
    distortions.invented_cause,
)


@dataclass(frozen=True)
class FactChecker:
    entailment: Callable[[], "Entailment | None"]  # called only when a claim needs the model
    judge: "Chat | None"

    def check(self, claims: Sequence[Claim]) -> list[Verdict]:
        materials = {sources: Material(sources) for sources in {claim.sources for claim in claims}}
        findings = [_examine(claim, materials[claim.sources]) for claim in claims]
        weighed = iter(support.weigh([found for found in findings if isinstance(found, Case)], self.entailment))
        outcomes = [
            _or_in_translation(next(weighed) if isinstance(found, Case) else found, claim, materials[claim.sources])
            for claim, found in zip(claims, findings, strict=True)
        ]
        settled = iter(settle([outcome for outcome in outcomes if isinstance(outcome, Doubt)], self.judge))
        return [next(settled) if isinstance(outcome, Doubt) else outcome for outcome in outcomes]


def _examine(claim: Claim, material: Material) -> Verdict | Doubt | Case:
    """All that can be decided without a model."""
    text = _bare(claim)
    if claim.kind == "heading" and letters(text) and states_no_fact(text):
        return Verdict(True, "It states no fact.", ())
    if not letters(text) or not material.passages:
        return Verdict(False, "There is no source for this." if letters(text) else "There is nothing to check.", ())
    if quoted := _verbatim(text, material):
        return quoted
    if len(text) > LONGEST_CLAIM:
        return Verdict(False, f"It is too long to check as one sentence (over {LONGEST_CLAIM:,} characters).", ())
    language = language_of(text, material)
    if language not in material.languages:
        return across_languages(text, language, material)
    text = as_sentence(text, material) if claim.kind == "heading" else without_credit(text, material)
    wording = read(text, language)
    sums_up = claim.summarises and claim.kind == "sentence" and len(claim.sources) == 1
    return _compare(Case(wording, material, material.closest(wording), language, claim.kind == "heading", sums_up))


def _bare(claim: Claim) -> str:
    return " ".join(_CITATION.sub("", claim.text).split())


def _verbatim(text: str, material: Material) -> Verdict | None:
    for said in filter(None, (text, bare_quotation(text, material))):
        passages = material.holding(said)
        if passages and negation.stands_alone(said, support.premise(passages), quoted=said is not text):
            return Verdict(True, "The source has these very words.", material.evidence(passages))
    return None


def _compare(case: Case) -> Verdict | Case:
    reason = next(filter(None, (find(case.claim, case.material) for find in _WRONG_DETAILS)), None)
    if not case.closest:
        return Verdict(False, reason or "Nothing in the source is about this.", ())
    evidence = case.material.evidence(case.closest)
    if not reason and case.is_heading and is_label(case):
        return Verdict(True, "It only names a subject of the source.", evidence)
    reason = reason or next(filter(None, (find(case) for find in _DISTORTIONS)), None)
    return Verdict(False, reason, evidence) if reason else case


def _or_in_translation(outcome: Verdict | Doubt, claim: Claim, material: Material) -> Verdict | Doubt:
    """Where the sources in the claim's own language fail it, those in another may yet support it."""
    if isinstance(outcome, Doubt) or outcome.supported or outcome.across_languages or len(set(material.languages)) < 2:
        return outcome
    if len(text := _bare(claim)) > LONGEST_CLAIM:
        return outcome
    translated = across_languages(text, language_of(text, material), material)
    return replace(translated, otherwise=outcome) if isinstance(translated, Doubt) else outcome
