"""Articles as apps receive them, in JSON or in Atom."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import get_template_attribute, render_template

from catchup.app import App
from catchup.clock import iso, to_seconds
from catchup.records import Article
from catchup.store.feeds import Feed
from catchup.text.urls import masked
from catchup.web.sync import names

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Item:
    article: Article
    feed: Feed
    offered: int
    html: str

    @property
    def id(self) -> str:
        return names.long_id(self.article.id)

    @property
    def title(self) -> str:
        return self.article.translated_title or self.article.title

    @property
    def states(self) -> list[str]:
        return ["reading-list", *(mark for mark in ("read", "starred") if getattr(self.article, mark))]


def load(app: App, ids: Sequence[int]) -> list[Item]:
    """Those that have been offered, in the order asked for."""
    offered = app.store.sync.offered_at(ids)
    articles = app.store.articles.by_ids(article_id for article_id in ids if article_id in offered)
    feeds = {feed_id: app.store.feeds.get(feed_id) for feed_id in {article.feed_id for article in articles}}
    content = get_template_attribute("sync/content.html", "content")
    return [
        Item(article, feed, offered[article.id], str(content(article, app.store.articles.body(article.id))))
        for article in articles
        if (feed := feeds[article.feed_id])
    ]


def site_of(feed: Feed) -> str:
    """A private feed may name its own address as its site."""
    return feed.url if feed.site_url in (feed.address, feed.location) else masked(feed.site_url or "")


def as_json(item: Item) -> dict[str, Any]:
    """No field is null or missing: the apps' decoders would drop the whole page."""
    article, feed, file = item.article, item.feed, item.article.enclosure
    return {
        "id": item.id,
        "title": item.title,
        "author": article.author or "",
        "published": to_seconds(article.date),
        "updated": to_seconds(article.date),
        "crawlTimeMsec": str(item.offered * 10**3),
        "timestampUsec": str(item.offered * 10**6),
        "summary": {"direction": "ltr", "content": item.html},
        "canonical": [{"href": article.url or ""}],
        "alternate": [{"href": article.url or "", "type": "text/html"}],
        "enclosure": [{"href": file.url, "type": file.media_type}] if file else [],
        "categories": [names.STATE + state for state in item.states]
        + ([names.LABEL + feed.folder] if feed.folder else []),
        "origin": {"streamId": names.feed_name(feed.id), "htmlUrl": site_of(feed), "title": feed.title},
    }


def as_atom(name: str, title: str, items: Sequence[Item], now: datetime) -> str:
    return _NOT_IN_XML.sub("", render_template("sync/atom.xml", name=name, title=title, items=items, now=now, iso=iso))
