"""Articles, feeds, and sentences checked against the articles."""

from typing import TYPE_CHECKING, Any

from catchup.clock import iso
from catchup.records import Article, Body
from catchup.store.feeds import Feed

if TYPE_CHECKING:
    from catchup.app.checking import Checked


def article_json(article: Article, body: Body) -> dict[str, Any]:
    return {
        "id": article.id,
        "feed_id": article.feed_id,
        "feed": article.feed_title,
        "url": article.url,
        "title": article.title,
        "translated_title": article.translated_title,
        "author": article.author,
        "published": iso(article.published) if article.published else None,
        "read": article.read,
        "starred": article.starred,
        "muted": article.muted,
        "text": body.text,
        "html": body.html,
        "enclosure": article.enclosure.url if article.enclosure else None,
        "summary": article.summary,
        "summary_by": article.summary_by,
        "topic": article.topic,
        "tags": list(article.tags),
        "story": article.story,
    }


def feed_json(feed: Feed) -> dict[str, Any]:
    fields = {name: getattr(feed, name) for name in ("id", "url", "title", "folder", "error", "site_url")}
    return {**fields, "checked": feed.checked and iso(feed.checked), "due": feed.due and iso(feed.due)}


def checked_json(result: "Checked") -> dict[str, Any]:
    evidence = []
    for found in result.verdict.evidence:
        article = result.articles[found.source] if result.articles else None
        evidence.append({"quote": found.quote, "article_id": article and article.id, "url": article and article.url})
    return {
        "claim": result.sentence.text,
        "supported": result.verdict.supported,
        "reason": result.verdict.reason,
        "evidence": evidence,
        "line": result.sentence.line,
        "across_languages": result.verdict.across_languages,
    }
