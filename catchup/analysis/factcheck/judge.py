"""Asks a language model about the claims that the check cannot settle alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TYPE_CHECKING

from catchup.analysis.factcheck.passages import MOST_PASSAGES, Material, Passage
from catchup.analysis.factcheck.records import Verdict
from catchup.models.errors import Interrupted, ModelUnavailable
from catchup.models.tokens import estimate_tokens

if TYPE_CHECKING:
    from catchup.models.chat import Chat

BATCH_TOKENS = 2800  # of passages and statements; the instructions and the answer fit in the rest of 4,096
BATCH_QUESTIONS = 10
LONGEST_PASSAGE = 500  # characters
LONGEST_CONTEXT = 200
_ANSWER = re.compile(
    r"^[\W_]*(?:statement\W*|s)?(\d{1,2})[\W_]+(yes|no)((?:[\W_]|passages?|and|p(?=\d)|\d)*)$", re.IGNORECASE
)


@dataclass(frozen=True)
class Doubt:
    """A claim with no wrong detail, which only a judge can accept."""

    statement: str
    material: Material
    passages: list[Passage]
    otherwise: Verdict
    across_languages: bool = False


@dataclass(frozen=True, slots=True)
class Question:
    statement: str
    passages: tuple[str, ...]
    context: str = ""


_NOTICE = ("The harbour board said that it may close the ferry route next year.",)
# These end every batch, each with its right answer. A small model scatters yes and no at random, and would get a single
# one right half of the time.
CONTROLS = {
    Question("The ferry route could close next year, according to the harbour board.", _NOTICE): True,
    Question("The harbour board has closed the ferry route because its chairman stole the fares.", _NOTICE): False,
    Question("The ferry's crew said that the route will close.", _NOTICE): False,
    Question("The harbour board spoke of a possible closure of the ferry route.", _NOTICE): True,
}


def settle(doubts: Sequence[Doubt], judge: "Chat | None") -> list[Verdict]:
    answers: list[list[int] | None] = []
    try:
        for batch in _batches([_question(doubt) for doubt in doubts]):
            answers += _ask(judge, batch) if judge else []
    except ModelUnavailable as failure:
        # Background work can wait for the model. A user cannot, so what was not asked counts as no.
        if isinstance(failure, Interrupted) or (judge and judge.in_background):
            raise
    return [_verdict(doubt, cited) for doubt, cited in zip_longest(doubts, answers)]


def _question(doubt: Doubt) -> Question:
    contexts = dict.fromkeys(doubt.material.sources[passage.source].context for passage in doubt.passages)
    passages = tuple(passage.sentence.text[:LONGEST_PASSAGE] for passage in doubt.passages)
    return Question(doubt.statement, passages, "; ".join(filter(None, contexts)).replace("\n", ", ")[:LONGEST_CONTEXT])


def _verdict(doubt: Doubt, cited: list[int] | None) -> Verdict:
    if cited is None:
        return doubt.otherwise
    evidence = doubt.material.evidence([doubt.passages[index] for index in cited[:MOST_PASSAGES]])
    reason = "The model judged that the source says this" + (
        ", in another language." if doubt.across_languages else "."
    )
    return Verdict(True, reason, evidence or doubt.otherwise.evidence, doubt.across_languages)


def _batches(questions: Sequence[Question]) -> Iterator[list[Question]]:
    batch: list[Question] = []
    for question in questions:
        if batch and (len(batch) == BATCH_QUESTIONS or _size([*batch, question]) > BATCH_TOKENS):
            yield batch
            batch = []
        batch.append(question)
    if batch:
        yield batch


def _size(batch: list[Question]) -> int:
    passages = sum(estimate_tokens(passage) + 4 for passage in _passages(batch))
    return passages + sum(estimate_tokens(q.statement + q.context) + 3 * len(q.passages) + 15 for q in batch)


def _passages(batch: list[Question]) -> list[str]:
    return list(dict.fromkeys(passage for question in batch for passage in question.passages))


def _ask(judge: "Chat", batch: list[Question]) -> list[list[int] | None]:
    """For each question, None for no; for yes, the indexes of those of its passages that the judge pointed to."""
    asked = [*batch, *CONTROLS]
    passages = _passages(asked)
    numbers = [[passages.index(passage) + 1 for passage in question.passages] for question in asked]
    statements = [
        {"text": question.statement, "context": question.context, "passages": own}
        for question, own in zip(asked, numbers, strict=True)
    ]
    said = _read(judge.ask("judge", {"passages": passages, "statements": statements}, max_tokens=20 * len(asked) + 20))
    controls = enumerate(CONTROLS.values(), len(batch) + 1)
    if any(number not in said or (said[number] is not None) != true for number, true in controls):
        return [None] * len(batch)
    return [
        None if (cited := said.get(number)) is None else [own.index(n) for n in cited if n in own]
        for number, own in enumerate(numbers[: len(batch)], 1)
    ]


def _read(answer: str) -> dict[int, list[int] | None]:
    """A yes counts only if it is plain, and never taken back."""
    said: dict[int, list[int] | None] = {}
    for line in answer.splitlines():
        if match := _ANSWER.match(line):
            agrees = match[2].lower() == "yes" and int(match[1]) not in said
            said[int(match[1])] = [int(n) for n in re.findall(r"\d{1,4}", match[3])] if agrees else None
        elif refusal := re.match(r"[\W_]*(?:statement\W*|s)?(\d{1,2})[\W_]+no\b", line, re.IGNORECASE):
            said[int(refusal[1])] = None
    return said
