"""How well the closest sentences bear a claim out, once no single detail is wrong. Above zero, they do."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from catchup.analysis.factcheck.judge import Doubt
from catchup.analysis.factcheck.passages import Case, Passage, in_order
from catchup.analysis.factcheck.records import Verdict
from catchup.analysis.factcheck.vocabulary import POINTING_BACK, REPORTING

if TYPE_CHECKING:
    from catchup.models.entailment import Entailment


def grounds(case: Case) -> list[Passage]:
    """The closest sentences, with the one that says who "he" or "it" is."""
    best = case.closest[0]
    points_back = POINTING_BACK.intersection(token.term for token in best.wording.tokens[:4])
    return list(dict.fromkeys([*case.closest, best.previous])) if points_back and best.previous else case.closest


def premise(passages: list[Passage]) -> str:
    return " ".join(passage.sentence.text for passage in in_order(passages))


def weigh(cases: list[Case], entailment: Callable[[], "Entailment | None"]) -> list[Verdict | Doubt]:
    english = [case for case in cases if case.language == "en"]
    model = entailment() if english else None
    odds = iter(model.log_odds([(premise(grounds(case)), case.claim.text) for case in english]) if model else ())
    return [
        _outcome(
            case, next(odds) + 1 if model and case.language == "en" else 10 * (share(case, case.closest[:2]) - 0.7)
        )
        for case in cases
    ]


def _outcome(case: Case, score: float) -> Verdict | Doubt:
    evidence = case.material.evidence(grounds(case))
    if score > 0:
        return Verdict(True, "The source says this in other words.", evidence)
    refusal = Verdict(False, "The source does not say this.", evidence)
    return Doubt(case.claim.text, case.material, in_order(grounds(case)), refusal) if score > -4 else refusal


def share(case: Case, passages: list[Passage]) -> float:
    wanted = case.claim.terms - REPORTING or case.claim.terms
    found = case.material.context.terms.union(*(passage.wording.terms for passage in passages))
    return case.material.weight(wanted & found) / case.material.weight(wanted)


def unknown_words(case: Case) -> list[str]:
    unknown = (token for token in case.claim.content if token.kind == "word" and token.term not in case.material.terms)
    return list(dict.fromkeys(token.text for token in unknown if token.term not in REPORTING))
