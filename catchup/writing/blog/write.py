"""The write step: one section a call, from that section's passages."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from catchup.records import BUILT_IN
from catchup.store.runs import Event
from catchup.text.language import language_name
from catchup.text.terms import length_in_words
from catchup.writing.material import Brief, Draft, DraftSentence, Passage, Plan, Section
from catchup.writing.replies import cited_sentences
from catchup.writing.steps import Context
from catchup.writing.telling.quoting import Quoter
from catchup.writing.telling.verifying import safe_to_show
from catchup.writing.telling.wording import wording_for

MOST_PASSAGES = 12  # with the prompt and the answer, they fit a context of 4,096 tokens
RETOLD_SHARE = 0.85


def write(context: Context, brief: Brief, plan: Plan) -> Draft:
    """Draft each section from its passages."""
    chat, quoter = context.chat, Quoter(wording_for(brief.language), context.now)
    if chat is None:
        return Draft(plan, ((),) * len(plan.sections), brief.language, BUILT_IN)

    def draft(section: Section) -> tuple[DraftSentence, ...]:
        sentences = _drafted(context, brief, plan, section, quoter)
        shown = quoter.wording.space.join(safe_to_show(context, sentences, section.passages, quoter))
        context.report(Event("section", context.position, "write", goal=section.heading.text, observation=shown))
        return sentences

    with ThreadPoolExecutor(chat.concurrency) as threads:
        sections = tuple(threads.map(draft, plan.sections))
    return Draft(plan, sections, brief.language, chat.model_for("write") if any(sections) else BUILT_IN)


def numbered(passages: Sequence[Passage], quoter: Quoter) -> list[dict[str, object]]:
    """Passages as prompts show them."""
    return [
        {"number": number, "outlet": passage.source.outlet, "day": quoter.day(passage.source), "text": passage.named}
        for number, passage in enumerate(passages[:MOST_PASSAGES], 1)
    ]


def _drafted(context: Context, brief: Brief, plan: Plan, section: Section, quoter: Quoter) -> tuple[DraftSentence, ...]:
    # Figures that outlets disagree on are set side by side by code, so the model does not get to pick one.
    shown = [
        row
        for row, passage in zip(numbered(section.passages, quoter), section.passages, strict=False)
        if not passage.dispute
    ]
    if not shown:
        return ()
    words = round(RETOLD_SHARE * sum(length_in_words(str(row["text"])) for row in shown))
    dateline = quoter.wording.dated.format(quoter.day(section.passages[0].source), "")  # which no passage bears out
    values = {
        "persona": context.tools.persona(),
        "request": brief.intent,
        "title": plan.title.text,
        "heading": section.heading.text.removeprefix(dateline),
        "language": language_name(brief.language),
        "passages": shown,
        "words": words,
    }
    tokens_a_word = 1.8 if brief.language.startswith("en") else 3.5
    reply = context.ask("write", values, max_tokens=min(1200, 40 + round(words * tokens_a_word)))
    return tuple(cited_sentences(reply, brief.language, len(section.passages)))
