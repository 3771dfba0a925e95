"""The allow-list: all that Ask, or an assistant connected over MCP, can do with the user's news."""

from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from functools import partial
from itertools import islice

from catchup.analysis.wishes import wishes
from catchup.app import App
from catchup.app.rules import add_rule
from catchup.assistant import catalogue
from catchup.assistant.loop import Assistant
from catchup.assistant.routing import BLOG
from catchup.assistant.tools import Result, Tool, number, takes, text
from catchup.errors import BadInput, CatchUpError
from catchup.records import Article, Selection
from catchup.settings.reading import literal
from catchup.store.memories import LONGEST_MEMORY
from catchup.store.runs import Request
from catchup.writing.answer.excerpts import excerpts, opening
from catchup.writing.answer.grounds import NOTHING_NEW
from catchup.writing.answer.question import gist
from catchup.writing.blog.analyze import LONGEST_REQUEST
from catchup.writing.evidence.candidates import reference
from catchup.writing.evidence.sorting import covers
from catchup.writing.evidence.sources import read, weigh
from catchup.writing.evidence.topic import Topic
from catchup.writing.material import Passage
from catchup.writing.steps import Step

ARTICLES_LISTED = 8
LONGEST_ARTICLE = 20_000


def assistant_steps(app: App) -> tuple[Step, ...]:
    return catalogue.steps(Assistant(own_tools(app), partial(_outside_tools, app)))


def own_tools(app: App) -> dict[str, Tool]:
    def last_post() -> dict[str, int]:
        return next(({"post_id": version.post.id} for version in app.store.posts.recent(1)), {})

    def last_digest() -> dict[str, int]:
        return next(({"digest_id": digest.id} for digest in app.store.digests.recent(1)), {})

    an_article = takes("article_id", article_id=number("An article's id, as other tools give it"))
    query = takes("query", query=text("Words or a question", 500), days=number("Only from the last so many days"))
    claim = takes("claim", claim=text("A sentence that states a fact", 1000))
    url = takes("url", url=text("The address of a feed or a site", 2000))
    word = takes("word", word=text("A word or phrase", 100))
    note = takes("text", text=text("Such as: no sport", LONGEST_MEMORY))
    topic = takes("topic", topic=text("What to write about", LONGEST_REQUEST))
    post = takes(post_id=number("Default: the latest post"))
    digest = takes(digest_id=number("Default: the latest digest"))
    tools = [
        Tool("search", "Find stored articles, each with its best passage.", "read", query, partial(_search, app)),
        Tool("article", "Read one article in full.", "read", an_article, partial(_article, app)),
        Tool("story", "See how other outlets cover an article's story.", "read", an_article, partial(_story, app)),
        Tool("today", "List today's top unread stories.", "read", takes(), partial(_today, app)),
        Tool("check", "Check a claim against the stored articles.", "read", claim, partial(_check, app)),
        Tool("subscribe", "Subscribe to a feed or a site.", "change", url, partial(_subscribe, app)),
        Tool("mute", "Hide the articles that hold a word.", "change", word, partial(_mute, app)),
        Tool("remember", "Keep one of the reader's preferences.", "change", note, partial(_remember, app)),
        Tool("write", "Write a cited blog post, and keep it as a draft.", "change", topic, partial(_write, app)),
        Tool("digest", "Make the next news digest.", "change", takes(), partial(_digest, app)),
        Tool("publish", "Publish a post to the reader's blog.", "send", post, partial(_publish, app), last_post),
        Tool(
            "deliver", "Send a digest to the reader's addresses.", "send", digest, partial(_deliver, app), last_digest
        ),
    ]
    return {tool.name: tool for tool in tools}


def _outside_tools(app: App, tell: Callable[[str], None]) -> Mapping[str, Tool]:
    if not app.settings.mcp:
        return {}
    from catchup.assistant import servers

    return servers.outside_tools(app.settings.mcp, app.home, app.stopping, tell)


def _search(app: App, query: str, days: int | None = None) -> Result:
    since = app.clock() - timedelta(days=min(days, 36_500)) if days else None
    topic = Topic.of(gist(query) or query, app.store)
    readings = read(app.store, app.search.rank(query, Selection(since=since, muted=False), limit=2 * ARTICLES_LISTED))
    covering = [reading for reading in weigh(readings, [topic], app.models.embedder()) if covers(reading, topic)]
    if len(topic.weights) == 1:  # many sentences hold one word, and the one that gives the news says most
        return _listing(opening(app.store, reading) for reading in covering)
    best = (max(excerpts(reading, topic, query), key=lambda e: e.worth, default=None) for reading in covering)
    return _listing(excerpt.passage for excerpt in best if excerpt)


def _article(app: App, article_id: int) -> Result:
    article = _stored(app, article_id)
    body = app.store.articles.body(article.id).text[:LONGEST_ARTICLE]
    return Result(f"{article.title}\n{body}", _openings(app, [article]).passages)


def _story(app: App, article_id: int) -> Result:
    article = _stored(app, article_id)
    coverage = app.store.articles.newest(Selection(story=article.story), 2 * ARTICLES_LISTED) if article.story else []
    return _openings(app, coverage or [article])


def _today(app: App) -> Result:
    from catchup.app.today import front_page

    wished = wishes(app.store)
    return _openings(app, [story.lead for story in front_page(app) if not wished.leaves_out(story.lead)])


def _check(app: App, claim: str) -> Result:
    from catchup.analysis.factcheck import states_no_fact
    from catchup.app.checking import check_sentences
    from catchup.text.markdown import markdown_sentences

    checked = [c for c in check_sentences(app, markdown_sentences(claim)) if not states_no_fact(c.sentence.text)]
    if not checked:
        raise BadInput("That states no fact to check.")
    evidence = [(found.articles[e.source], e.quote) for found in checked for e in found.verdict.evidence]
    texts = app.store.articles.texts(article.id for article, _ in evidence)
    passages = tuple(
        Passage(reference(article), quote, texts[article.id].find(quote), article.language or "en", article.story)
        for article, quote in evidence
    )
    if failed := next((found.verdict for found in checked if not found.verdict.supported), None):
        return Result(_detailed("Your articles do not support this.", failed.reason), passages)
    return Result("Your articles support this.", passages)


def _subscribe(app: App, url: str) -> Result:
    from catchup.app import subscriptions

    return Result(_detailed("Subscribed.", subscriptions.add(app, url).title), page="/feeds")


def _mute(app: App, word: str) -> Result:
    add_rule(app, {"action": "mute", "word": literal(word)})
    return Result("Muted.", page="/settings/rules")


def _remember(app: App, text: str) -> Result:
    app.store.memories.add(text)
    return Result("Remembered.", page="/ask/memory")


def _write(app: App, topic: str) -> Result:
    run = app.runner.execute(app.runner.create(BLOG, Request(topic)))
    post = app.store.posts.get(run.id)
    if post is None:
        raise CatchUpError(run.message or "The post was not finished.")
    return Result(_detailed("The post is written.", f"post_id {post.id}: {post.title}"), page=f"/posts/{post.id}")


def _digest(app: App) -> Result:
    from catchup.app.digests import make_digest

    digest = make_digest(app)
    if digest is None:
        return Result(NOTHING_NEW)
    return Result(_detailed("The digest is made.", f"digest_id {digest.id}"), page=f"/digests/{digest.id}")


def _publish(app: App, post_id: int | None = None) -> Result:
    from catchup.app.publishing import publish

    if post_id is None:
        raise CatchUpError("There is no post to publish yet.")
    return Result(_detailed("Published.", publish(app, post_id)), page=f"/posts/{post_id}")


def _deliver(app: App, digest_id: int | None = None) -> Result:
    from catchup.app.delivering import send

    if digest_id is None:
        raise CatchUpError("There is no digest to send yet.")
    outcomes = send(app, digest_id)
    if failed := [f"{target.name}: {delivery.error}" for target, delivery in outcomes if delivery.error]:
        raise CatchUpError(_detailed("The digest did not reach every address.", "; ".join(failed)))
    return Result(_detailed("Sent.", ", ".join(target.name for target, _ in outcomes)), page=f"/digests/{digest_id}")


def _detailed(sentence: str, detail: object) -> str:
    """The form that the interface can translate."""
    return f"{sentence} ({detail})"


def _stored(app: App, article_id: int) -> Article:
    if article := app.store.articles.get(article_id):
        return article
    raise BadInput(f"There is no article {article_id}.")


def _openings(app: App, articles: Iterable[Article]) -> Result:
    readings = read(app.store, [article.id for article in articles])
    return _listing(opening(app.store, reading) for reading in readings)


def _listing(passages: Iterable[Passage | None]) -> Result:
    found = tuple(islice(filter(None, passages), ARTICLES_LISTED))
    return Result("" if found else "No articles were found.", found)
