"""Whether the closest sentences mean what a claim says, once no single detail of it is wrong."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import TYPE_CHECKING

from catchup.analysis.factcheck.identity import as_named_in
from catchup.analysis.factcheck.judge import Doubt
from catchup.analysis.factcheck.passages import MOST_PASSAGES, Case, Passage, in_order
from catchup.analysis.factcheck.records import Verdict
from catchup.analysis.factcheck.vocabulary import FRAMING, JOINING, POINTING_BACK, REPORTING
from catchup.analysis.factcheck.wording import Wording

if TYPE_CHECKING:
    from catchup.models.entailment import Entailment, Inference

FOLLOWS, FOLLOWS_FROM_PART, CONTRADICTED = 3, 1, 1  # log-odds
SHORT_SOURCE = 6  # sentences
WORDS_FOUND = 0.7  # the share of a claim that its sentences must hold, when there is no model
WORTH_PURSUING = 0.4  # the share below which a claim gets no second reading and no judge


def weigh(cases: list[Case], entailment: Callable[[], "Entailment | None"]) -> list[Verdict | Doubt]:
    english = [case for case in cases if case.language == "en"]
    model = entailment() if english else None
    inferred = _by_entailment(english, model) if model else {}
    return [inferred.get(case) or _by_words(case) for case in cases]


def premise(passages: Iterable[Passage]) -> str:
    return " ".join(passage.sentence.text for passage in in_order(passages))


def _by_entailment(cases: list[Case], model: "Entailment") -> dict[Case, Verdict]:
    """A claim that one choice of sentences does not bear out is tried with the next."""
    readings: dict[Case, dict[str, Inference]] = {case: {} for case in cases}
    for choose in (_grounds, _with_lead_up, _with_similar):
        asked = [(case, text) for case in cases if (text := premise(choose(case))) not in readings[case]]
        inferences = model.infer([(text, as_named_in(case, choose(case))) for case, text in asked])
        for (case, text), inference in zip(asked, inferences, strict=True):
            readings[case][text] = inference
        # Given more to read, the model jumps to conclusions: "lost billions" comes to mean "went bankrupt".
        cases = [case for case in cases if not _follows(case, readings[case].values()) and _is_worth_pursuing(case)]
    return {case: _concluded(case, inferences.values()) for case, inferences in readings.items()}


def _concluded(case: Case, inferences: Collection["Inference"]) -> Verdict:
    if _follows(case, inferences):
        return _accepted(case)
    if all(inference.contradicts > CONTRADICTED for inference in inferences):
        return Verdict(False, "The source says something else.", case.material.evidence(_grounds(case)))
    # No judge overrules the entailment model: it accepts nearly all honest paraphrase, and a small judge errs far more.
    return _refused(case)


def _follows(case: Case, inferences: Iterable["Inference"]) -> bool:
    """The model sees only a few sentences of a long source, so a sentence that sums one up has a lower bar."""
    bar = FOLLOWS_FROM_PART if case.sums_up and len(case.material.passages) > SHORT_SOURCE else FOLLOWS
    return any(inference.follows > bar for inference in inferences)


def _by_words(case: Case) -> Verdict | Doubt:
    """Most of the words must be found, and each clause mostly in one place, or two facts may have been fused."""
    statements = [p.wording for p in _grounds(case) if not p.wording.is_question or case.claim.is_question]
    copied, clauses, new = _share_copied(case), _clauses(case), _new_words(case)
    together = 0.4 + 0.4 * copied
    whole = all(any(len(clause & s.terms) >= together * len(clause) for s in statements) for clause in clauses)
    # In a heading, or amid copied words, one new word is likely to be the whole point.
    allowance = 0 if case.is_heading or copied > 0.6 else 0.5
    adds = any(len(clause & new) > allowance * len(clause) for clause in clauses)
    found = _share_found(case, statements) >= WORDS_FOUND
    altered = _replaces_a_word(case) or (copied > 0.4 and _borrows_subject(case))
    return _accepted(case) if whole and found and not adds and not altered else _in_doubt(case)


def _replaces_a_word(case: Case) -> bool:
    """Without a model, a synonym cannot be told from an opposite."""
    terms = _new_words(case)
    new = {token.text.lower() for token in case.claim.content if token.term in terms}
    gaps = {(before, after) for before, word, after in case.claim.triples if word in new}
    return any((before, after) in gaps for before, _, after in case.closest[0].wording.triples)


def _borrows_subject(case: Case) -> bool:
    """Whether the claim opens with a noun that its source never has beside the words that follow."""
    subject, *rest = case.claim.content[:4]
    following = {token.term for token in rest} & case.material.spoken
    together = (subject.term in s.terms and 2 * len(following & s.terms) >= len(following) for s in case.related)
    return subject.kind == "word" and subject.term in case.material.spoken and not any(together)


def _accepted(case: Case) -> Verdict:
    return Verdict(True, "The source says this in other words.", case.material.evidence(_grounds(case)))


def _refused(case: Case) -> Verdict:
    new = _new_words(case)
    missing = dict.fromkeys(f"“{token.text}”" for token in case.claim.content if token.term in new)
    reason = "The source does not say this" + (f": it has nothing on {', '.join(list(missing)[:4])}." if new else ".")
    return Verdict(False, reason, case.material.evidence(_grounds(case)))


def _in_doubt(case: Case) -> Verdict | Doubt:
    refusal = _refused(case)
    if not _is_worth_pursuing(case):
        return refusal
    return Doubt(case.claim.text, case.material, in_order([*_grounds(case), *_with_lead_up(case)]), refusal)


def _is_worth_pursuing(case: Case) -> bool:
    return _share_found(case, [passage.wording for passage in case.closest]) >= WORTH_PURSUING


def _grounds(case: Case) -> list[Passage]:
    """The closest sentences, with the one that says who "he" or "it" is."""
    best = case.closest[0]
    points_back = POINTING_BACK.intersection(token.term for token in best.wording.tokens[:4])
    return list(dict.fromkeys([*case.closest, best.previous])) if points_back and best.previous else case.closest


def _with_lead_up(case: Case) -> list[Passage]:
    best = case.closest[:2]
    lead = next(passage for passage in case.material.passages if passage.source == best[0].source)
    return [*best, *(passage.previous for passage in best if passage.previous), lead]


def _with_similar(case: Case) -> list[Passage]:
    return [*case.closest, *case.material.ranked(case.claim)[:MOST_PASSAGES]]


def _wanted(case: Case) -> frozenset[str]:
    return case.claim.terms - REPORTING or case.claim.terms


def _new_words(case: Case) -> frozenset[str]:
    words = {token.term for token in case.claim.content if token.kind == "word"}
    return (_wanted(case) & words) - case.material.terms - (FRAMING if case.is_heading else set())


def _share_found(case: Case, sources: list[Wording]) -> float:
    # Names and amounts have been found already, though perhaps spelled another way or in the context.
    settled = {token.term for token in case.claim.content if token.kind != "word"} - case.material.spoken
    found = settled.union(*(source.terms for source in sources))
    return case.material.weight(_wanted(case) & found) / case.material.weight(_wanted(case))


def _share_copied(case: Case) -> float:
    ours = case.claim.triples
    return len(ours & frozenset().union(*(source.triples for source in case.related))) / max(len(ours), 1)


def _clauses(case: Case) -> list[set[str]]:
    """The terms of each clause that the sources have a place for. A clause of a word or two joins the next."""
    clauses: list[set[str]] = [set()]
    elsewhere = {token.term for token in case.claim.content if token.kind != "word"} - case.material.spoken
    for is_break, tokens in groupby(case.claim.tokens, lambda token: token.kind == "pause" or token.term in JOINING):
        if not is_break:
            clauses[-1] |= {token.term for token in tokens} & _wanted(case) - elsewhere
        elif len(clauses[-1]) > 2:
            clauses.append(set())
    return clauses
