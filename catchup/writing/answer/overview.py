"""Questions that name no subject, but at most a topic or an outlet: "What's new?", "Any tech news?"."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from catchup.analysis.ranking import top_stories
from catchup.analysis.vocabulary import known_topics
from catchup.analysis.wishes import topic_names, wishes
from catchup.records import Selection
from catchup.text.terms import terms
from catchup.writing.answer.excerpts import opening
from catchup.writing.answer.grounds import NOTHING_NEW, QUOTED, Grounds
from catchup.writing.answer.question import Question
from catchup.writing.evidence.sources import read
from catchup.writing.steps import Context, Refusal

HEADLINES = 5
STORIES_WEIGHED = 40
RECENT = timedelta(days=3)


def surveyed(context: Context, question: Question, words: str, feed_ids: Collection[int]) -> list[Selection]:
    """What the question wants summed up. Nothing, if its words have a subject."""
    recent, asked = Selection(since=question.since or context.now - RECENT), terms(words)
    if not words:
        return [replace(recent, feed_id=feed_id) for feed_id in feed_ids] or [recent]
    topics = context.settings.topics or known_topics()
    return [replace(recent, topic=topic) for topic in topics if asked in map(terms, topic_names(topic))]


def overview(context: Context, question: Question, selections: list[Selection]) -> Grounds:
    """The top stories. A topic that was asked for by name is told even if it is usually unwanted."""
    wished, told = wishes(context.store), {citation.article_id for citation in question.told}
    leads = [
        story.lead.id
        for selection in selections
        for story in top_stories(context.store, selection, context.now, STORIES_WEIGHED)
        if (selection.topic or not wished.leaves_out(story.lead)) and story.lead.id not in told
    ]
    openings = [opening(context.store, reading) for reading in read(context.store, leads[: 2 * HEADLINES])]
    if passages := tuple(filter(None, openings))[:HEADLINES]:
        return Grounds(passages, QUOTED if wished.short_answers else HEADLINES)
    raise Refusal(NOTHING_NEW)
