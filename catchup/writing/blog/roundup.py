"""The gather step: a round-up's passages, from the biggest stories since the last round-up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from catchup.writing.evidence.choosing import choose
from catchup.writing.evidence.gathering import candidates
from catchup.writing.evidence.lead import is_news
from catchup.writing.evidence.sources import read
from catchup.writing.evidence.suggestions import CURRENT, Story, biggest_stories
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Brief, Findings, Passage
from catchup.writing.steps import Context, Refusal
from catchup.writing.telling.quoting import QUOTED_WORDS_AN_ARTICLE

WORDS_A_STORY = 85
ARTICLES_A_STORY = 6
MOST_STORIES = 8


def gather(context: Context, brief: Brief) -> Findings:
    """Gather the biggest stories since the last round-up, leaving out what has been written about."""
    last = context.store.runs.last_done(context.run.workflow, before=context.run.id)
    since = brief.since or (last.started if last else context.now - CURRENT)
    stories = _on_topic(context, brief, biggest_stories(context.store, since))
    written = context.store.posts.written_about((story.id for story in stories), but_for=context.run.id)

    def unwritten() -> Iterator[Story]:
        for story in stories:
            if fresh := [a for a in story.articles if story.id not in written or a.arrived > written[story.id]]:
                yield replace(story, articles=tuple(fresh))
            else:
                context.think(f"Left out, as written about already: {story.headline}")

    limit = min(MOST_STORIES, max(3, brief.words // WORDS_A_STORY))
    findings = round_up(context, unwritten(), limit, news_only=True)
    if not findings.passages:
        raise Refusal("There is nothing new to round up.")
    return findings


def round_up(
    context: Context, stories: Iterable[Story], limit: int = MOST_STORIES, *, news_only: bool = False
) -> Findings:
    """A few passages from each of the first stories that have any."""
    told = list(islice(filter(None, (_passages(context, story, news_only) for story in stories)), limit))
    return Findings(tuple(passage for passages in told for passage in passages), is_round_up=True)


def _on_topic(context: Context, brief: Brief, stories: list[Story]) -> list[Story]:
    """A request narrows a round-up to one of the reader's topics, or to the stories that hold its words."""
    if not brief.topic:
        return stories
    holding = set(context.tools.search.rank(brief.topic, limit=500, exact=True))
    return [s for s in stories if any(a.id in holding or a.topic == brief.topic.lower() for a in s.articles)]


def _passages(context: Context, story: Story, news_only: bool) -> tuple[Passage, ...]:
    readings = read(context.store, [article.id for article in story.articles[:ARTICLES_A_STORY]])
    topic = Topic.of(story.headline, context.store)
    found = candidates(readings, [topic])
    # Previews, rankings and columns can be widely covered without anything having happened.
    has_news = any(is_news(candidate) and candidate.is_at_the_top for candidate in found)
    if not found or (news_only and not has_news):
        return ()
    return choose(found, topic, WORDS_A_STORY - 20, QUOTED_WORDS_AN_ARTICLE, None).passages
