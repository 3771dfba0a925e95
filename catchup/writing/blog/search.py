"""The search step: the passages that a post will rest on."""

import re
from collections.abc import Iterable

from catchup.errors import BadInput
from catchup.records import Selection
from catchup.store.index import all_of, any_of, in_title, phrase
from catchup.text.terms import length_in_words
from catchup.writing.blog.roundup import round_up
from catchup.writing.evidence import cues
from catchup.writing.evidence.choosing import choose
from catchup.writing.evidence.gathering import candidates
from catchup.writing.evidence.sorting import sort_out
from catchup.writing.evidence.sources import Reading, read, weigh
from catchup.writing.evidence.suggestions import by_story, nearest_topics
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Brief, Findings
from catchup.writing.steps import Context, Refusal
from catchup.writing.telling.quoting import QUOTED_WORDS_AN_ARTICLE

FIRST_LOOK = 30
MOST_CHOSEN = 30
LATEST_MENTIONS = 5
FEWEST_WORDS = 40
READ_WORDS_AN_ARTICLE = 260  # a model retells, so it may read more of an article than could be quoted


def search(context: Context, brief: Brief) -> Findings:
    """Gather passages on the topic from the stored articles."""
    if not brief.topic and not brief.article_ids:
        raise BadInput("Say what to write about.")
    findings = find_passages(context, brief)
    if _words_in(findings) < FEWEST_WORDS:
        message = (
            "Your articles from that period do not cover this." if brief.since else "Your articles do not cover this."
        )
        raise Refusal(message, nearest_topics(context, brief.topic))
    return findings


def find_passages(context: Context, brief: Brief) -> Findings:
    topics = [Topic.of(query, context.store) for query in brief.queries if query]
    if brief.article_ids:
        return _from_chosen(context, brief, topics)

    selection = Selection(since=brief.since, muted=False)
    ids = _look(context, brief.queries, selection) + _latest_mentions(context, topics, selection)
    found = read(context.store, ids)
    topics = _with_names(topics, found)
    readings = _on_the_topic(context, found, topics)
    central = [reading.article for reading in readings if reading.central]
    if len({article.feed_id for article in central}) < 3:
        # Coverage is thin: try the best article's own words for the event, and the model's.
        queries = [*(article.title for article in central[:1]), *brief.further_queries]
        stories = [Selection(story=a.story, since=brief.since, muted=False) for a in central[:1] if a.story]
        more = _look(context, queries, selection, 10) + [
            a.id for s in stories for a in context.store.articles.newest(s, 10)
        ]
        if unread := [article_id for article_id in more if article_id not in ids]:
            context.think(f"Few outlets cover this, so {len(set(unread))} more articles were read.")
            readings = _on_the_topic(context, read(context.store, ids + unread), topics)
    return _findings(context, brief, topics, readings)


def _from_chosen(context: Context, brief: Brief, topics: list[Topic]) -> Findings:
    """Articles on several matters are narrowed to the topic, or without one make a round-up."""
    readings = read(context.store, brief.article_ids[:MOST_CHOSEN])
    topics, stories = _with_names(topics, readings), by_story(reading.article for reading in readings)
    if len(stories) < 2:
        return _findings(context, brief, topics, readings)
    on_topic = _on_the_topic(context, readings, topics) if topics else []
    return _findings(context, brief, topics, on_topic) if on_topic else round_up(context, stories)


def _with_names(topics: list[Topic], readings: list[Reading]) -> list[Topic]:
    sample = "\n".join(reading.text[:5000] for reading in readings[:5])
    return [topic.with_names_as_in(sample) for topic in topics]


def _on_the_topic(context: Context, readings: list[Reading], topics: list[Topic]) -> list[Reading]:
    weighed = weigh(readings, topics, context.tools.models.embedder())
    return sort_out(weighed, _as_in(weighed[0], topics)) if weighed else []


def _as_in(reading: Reading, topics: list[Topic]) -> Topic:
    """The topic in this article's language, or else as it was asked."""
    return next((topic for topic in topics if topic.language == reading.article.language), topics[0])


def _findings(context: Context, brief: Brief, topics: list[Topic], readings: list[Reading]) -> Findings:
    found = candidates(readings, topics)
    if not found:
        return Findings(())
    words_an_article = READ_WORDS_AN_ARTICLE if context.chat else QUOTED_WORDS_AN_ARTICLE
    words = round(brief.words * (1.2 if context.chat else 0.85))  # retelling shortens, and attributions add
    return choose(
        found, _as_in(readings[0], topics) if topics else None, words, words_an_article, context.tools.models.embedder()
    )


def _look(context: Context, queries: Iterable[str], selection: Selection, limit: int = FIRST_LOOK) -> list[int]:
    """A topic is plain words, where a search would take quotes, dashes and colons as operators."""
    plain = [re.sub(r'["“”:*]|(?<!\w)-', " ", query) for query in queries]
    return [article_id for query in plain for article_id in context.tools.search.rank(query, selection, limit=limit)]


def _latest_mentions(context: Context, topics: list[Topic], selection: Selection) -> list[int]:
    """How a story ended is often told in passing, in an article that ranks low."""
    mentions = [all_of(map(phrase, topic.key_words)) for topic in topics if topic.key_words]
    ending = any_of(map(phrase, cues.ENDINGS))
    expressions = mentions + [all_of([mention, end]) for mention in mentions for end in (ending, in_title(ending))]
    return [found for query in expressions for found in context.store.index.latest(query, selection, LATEST_MENTIONS)]


def _words_in(findings: Findings) -> int:
    return sum(length_in_words(passage.text) for passage in findings.passages)
