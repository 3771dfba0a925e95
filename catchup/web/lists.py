"""Lists of articles: unread, starred and all, by folder, feed, topic, tag or story."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from flask import Blueprint, abort, render_template, request

from catchup.clock import from_seconds, to_seconds
from catchup.records import Selection, grouped_by_story
from catchup.store.counts import Count, Counts, Kind
from catchup.web.common import as_number, current, number
from catchup.web.i18n import _

State = Literal["unread", "starred", "all"]
PAGE = 30
SIDEBAR_FEEDS = 60
_FILTERS: tuple[Kind, ...] = ("feed", "folder", "topic", "tag")

blueprint = Blueprint("lists", __name__)


@dataclass(frozen=True, slots=True)
class LinkGroup:
    """One part of the sidebar."""

    kind: Kind
    heading: str
    counts: list[Count]


@blueprint.get("/<any(unread, starred, all):state>")
def page(state: State) -> str:
    store, selection = current().store, selected(state)
    filters = {name: request.args[name] for name in (*_FILTERS, "story") if request.args.get(name)}
    feed = None if selection.feed_id is None else store.feeds.get(selection.feed_id) or abort(404)
    # Read before the articles, so that "mark all" can never reach one that the page had no chance to show.
    last_id = store.articles.last_id()
    articles = store.articles.newest(selection, PAGE + 1, _after())
    shown = articles[:PAGE]
    return render_template(
        "list.html",
        state=state,
        filters=filters,
        feed=feed,
        rows=[[article] for article in shown] if selection.story or state == "starred" else grouped_by_story(shown),
        older=f"{to_seconds(shown[-1].date)}_{shown[-1].id}" if len(articles) > PAGE else None,
        last_id=last_id,
        unread=_unread(store.counts, filters),
        groups=_groups(store.counts, feed.folder if feed else selection.folder),
    )


def selected(state: State, up_to_id: int | None = None) -> Selection:
    """The articles that the request's filters name. Muted ones are left out of the unread."""
    return Selection(
        state,
        feed_id=number("feed"),
        folder=request.values.get("folder") or None,
        topic=request.values.get("topic") or None,
        tag=request.values.get("tag") or None,
        story=number("story"),
        muted=False if state == "unread" else None,
        up_to_id=up_to_id,
    )


def _after() -> tuple[datetime, int] | None:
    if not (cursor := request.args.get("after")):
        return None
    seconds, _separator, article_id = cursor.partition("_")
    try:
        return from_seconds(int(seconds)), as_number(article_id)
    except (ValueError, OverflowError, OSError):
        abort(404)


def _unread(counts: Counts, filters: dict[str, str]) -> int | None:
    """Counts are kept for the whole library and for any one filter."""
    if not filters:
        return counts.unread()
    return next((counts.unread(kind, filters[kind]) for kind in _FILTERS if set(filters) == {kind}), None)


def _groups(counts: Counts, folder: str | None) -> list[LinkGroup]:
    def by_name(found: list[Count]) -> list[Count]:
        return sorted(found, key=lambda count: count.name.casefold())

    folders = LinkGroup("folder", _("Folders"), by_name(counts.largest("folder", 50)))
    feeds = LinkGroup("feed", folder or _("Feeds"), by_name(counts.feeds(folder, SIDEBAR_FEEDS)))
    subjects = [
        LinkGroup("topic", _("Topics"), counts.largest("topic", 20)),
        LinkGroup("tag", _("Tags"), counts.largest("tag", 8)),
    ]
    groups = [folders, feeds, *subjects] if folder else [folders, *subjects, feeds]
    return [group for group in groups if group.counts]
