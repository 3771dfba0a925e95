"""The end of the loop: an answer from what was read. What was done is told by the calls, never by the model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from catchup.analysis.factcheck import Claim, Source
from catchup.assistant.tools import Result, is_outside
from catchup.store.posts import Post
from catchup.store.tool_calls import ToolCall
from catchup.text.escaping import escape_markdown
from catchup.writing.answer.grounds import QUOTED, Grounds
from catchup.writing.answer.lookup import lookup
from catchup.writing.answer.question import Question
from catchup.writing.answer.reply import MOST_SENTENCES, answer, composed, quoter_for
from catchup.writing.material import DraftSentence, Passage
from catchup.writing.replies import cited_sentences
from catchup.writing.steps import Context
from catchup.writing.telling.ruling import Ruling
from catchup.writing.telling.verifying import verify

MOST_PASSAGES = 8


def close(context: Context, question: Question, calls: Sequence[ToolCall], last_words: str) -> Post:
    made = [call for call in calls if call.state != "blocked"]
    passages = _passages(made)
    if not any(map(speaks_for_itself, made)):
        return answer(context, question, Grounds(passages) if passages else lookup(context, question))

    sentences = cited_sentences(last_words, question.language, 0)[:MOST_SENTENCES]
    items = [(sentence, passages) for sentence in sentences if passages]
    supported = [found for found in verify(context, items, quoter_for(context, question)) if found.verdict.supported]
    answered = any(call.tool == "check" or is_outside(call.tool) for call in made)
    post = composed(context, question, [Ruling(found) for found in supported], () if answered else passages[:QUOTED])
    rest = [sentence for sentence in sentences if all(sentence.text != finding.text for finding in supported)]
    post = replace(post, body="\n\n".join(filter(None, [post.body, *_from_outside(context, rest, made)])))
    context.store.conversations.set_answer(post)
    return post


def speaks_for_itself(call: ToolCall) -> bool:
    """Whether its outcome is part of the reply, where that of a search is only material for one."""
    return call.state != "blocked" and (call.risk != "read" or call.tool == "check" or is_outside(call.tool))


def _passages(calls: Sequence[ToolCall]) -> tuple[Passage, ...]:
    """The best of each call in turn, the latest call first."""
    ranks = zip_longest(*(Result.of(call).passages for call in reversed(calls)))
    distinct = {passage.key: passage for rank in ranks for passage in rank if passage}
    return tuple(distinct.values())[:MOST_PASSAGES]


def _from_outside(context: Context, sentences: Sequence[DraftSentence], calls: Sequence[ToolCall]) -> list[str]:
    """The sentences that an MCP server's result supports, each with the name of that tool."""
    outside = [call for call in calls if is_outside(call.tool) and call.state == "done"]
    sources = tuple(Source(Result.of(call).text, " ".join(map(str, call.arguments.values()))) for call in outside)
    verdicts = context.checker.check([Claim(sentence.text, sources) for sentence in sentences if sources])
    return [
        escape_markdown(f"{sentence.text} ({outside[verdict.evidence[0].source].tool})")
        for sentence, verdict in zip(sentences, verdicts, strict=False)
        if verdict.supported and verdict.evidence
    ]
