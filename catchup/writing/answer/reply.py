"""The answer step: the model's checked sentences, or else the best passages in their own words."""

import re
from collections.abc import Sequence

from catchup.analysis.wishes import wishes
from catchup.records import BUILT_IN
from catchup.store.posts import Post
from catchup.text.language import language_name
from catchup.writing.answer.grounds import NOT_KNOWN, Grounds
from catchup.writing.answer.question import Question
from catchup.writing.blog.write import numbered
from catchup.writing.material import Heading, Passage, Section
from catchup.writing.replies import cited_sentences
from catchup.writing.steps import Context, Refusal
from catchup.writing.telling.composing import Composer
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.ruling import Ruling, rule_on
from catchup.writing.telling.wording import wording_for

MOST_SENTENCES, MOST_WHEN_SHORT = 5, 2
_GIVES_UP = re.compile(r"\W*(?:answer\W*)?unknown\W*(?:\n|$)", re.IGNORECASE)
_LABELS = re.compile(r"^ *(?:(?:the )?question\b[^:\n]*:.*|(?:the )?answer: *)", re.IGNORECASE | re.MULTILINE)
_VERDICT = re.compile(r"\s*(?:yes|no)[,.:] +", re.IGNORECASE)


def answer(context: Context, question: Question, grounds: Grounds) -> Post:
    """Answer from the passages, and check every sentence against them."""
    quoter = quoter_for(context, question)
    most = MOST_WHEN_SHORT if wishes(context.store).short_answers else MOST_SENTENCES
    values = {
        "persona": context.tools.persona(),
        "question": question.text,
        "subject": question.subject if question.told else "",
        "passages": numbered(grounds.passages, quoter),
        "language": language_name(question.language),
        "sentences": most,
    }
    reply = context.ask("answer", values, max_tokens=60 + 60 * most)
    if _GIVES_UP.match(reply):
        context.think("The model found no answer in the closest passages.")
        raise Refusal(NOT_KNOWN, list(dict.fromkeys(passage.source.title for passage in grounds.passages))[:3])
    # The check can vouch for the facts after a "Yes," but not for the yes.
    facts = _without_verdict(_LABELS.sub("", reply))
    sentences = cited_sentences(facts, question.language, len(grounds.passages))[:most]
    rulings = rule_on(context, [(sentence, grounds.passages) for sentence in sentences], question.language, quoter)
    passed = [ruling for ruling in rulings if (ruling.rewritten or ruling.first).verdict.supported]
    if len(passed) < len(rulings):
        context.think("Sentences that failed the fact check were left out.")
    post = composed(context, question, passed, grounds.passages[: grounds.quoted])
    if not post.statements:
        raise Refusal(NOT_KNOWN)
    context.store.conversations.set_answer(post)
    return post


def composed(context: Context, question: Question, rulings: Sequence[Ruling], otherwise: Sequence[Passage]) -> Post:
    """An answer has a post's form, and is titled by its question."""
    composer = Composer(context.checker, quoter_for(context, question))
    composer.add_section(Section(Heading(""), ()), rulings)
    if not composer.statements:
        composer.add_section(Section(Heading(""), tuple(otherwise)), [])
    writer = context.chat.model_for("answer") if rulings and context.chat else BUILT_IN
    return composer.post(context.run.id, question.text, question.language, writer)


def quoter_for(context: Context, question: Question) -> Quoter:
    return Quoter(wording_for(question.language), context.now)


def _without_verdict(reply: str) -> str:
    verdict = _VERDICT.match(reply)
    rest = reply[verdict.end() :] if verdict else reply
    return rest[:1].upper() + rest[1:] if rest.split(" ")[0].islower() else rest
