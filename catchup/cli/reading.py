"""Listing, searching and marking articles."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from catchup.cli.common import NUMBER, emit, json_option, open_app, say
from catchup.errors import BadInput

if TYPE_CHECKING:
    from catchup.app import App
    from catchup.records import Article, Selection

PAGE = 500


@click.command()
@click.option("--all", "everything", is_flag=True, help="Every article, read or not, with no limit.")
@click.option("--limit", type=NUMBER, help="At most this many.  [default: 50]")
@json_option
def articles(everything: bool, limit: int | None, as_json: bool) -> None:
    """List unread articles, newest first."""
    from catchup.records import EVERYTHING, Selection

    app = open_app()
    selection = EVERYTHING if everything else Selection(state="unread", muted=False)
    listed = islice(_newest(app, selection), limit or (None if everything else 50))
    if not _show(app, ((article, article.summary or "") for article in listed), as_json):
        say("No articles." if everything else "Nothing is unread.", err=True)


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("query", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option("--exact", is_flag=True, help="Only articles that hold the words.")
@click.option("--limit", type=click.IntRange(1, 10_000), default=20, show_default=True, help="At most this many.")
@json_option
def search(query: tuple[str, ...], exact: bool, limit: int, as_json: bool) -> None:
    """Search by words and meaning, best first.

    A query may hold "a phrase", -unwanted, prefix*, and the filters feed:, folder:, tag:, topic:,
    after:, before: and is:unread, is:read or is:starred.
    """
    app = open_app()
    hits = app.search.find(" ".join(query), limit=limit, exact=exact)
    if not _show(app, ((hit.article, "".join(text for text, _ in hit.passage)) for hit in hits), as_json):
        say("Nothing found.", err=True)


@click.command()
@click.argument("state", type=click.Choice(["read", "unread", "starred", "unstarred"]))
@click.argument("ids", nargs=-1, type=NUMBER, metavar="[ID]...")
@click.option("--all", "everything", is_flag=True, help="Every article.")
def mark(state: str, ids: tuple[int, ...], everything: bool) -> None:
    """Mark articles as read, unread, starred or unstarred."""
    from catchup.records import EVERYTHING

    if everything == bool(ids):
        raise click.UsageError("Give either the ids of articles or --all.")
    store = open_app().store
    change = {state.removeprefix("un"): not state.startswith("un")}
    if everything:
        store.marks.set_all(EVERYTHING, **change)
    elif missing := sorted(set(ids) - {article.id for article in store.articles.by_ids(ids)}):
        raise BadInput(f"There is no article {', '.join(map(str, missing))}. Nothing was marked.")
    else:
        store.marks.set(ids, **change)


def _newest(app: "App", selection: "Selection") -> Iterator["Article"]:
    after = None
    while page := app.store.articles.newest(selection, PAGE, after):
        yield from page
        after = page[-1].date, page[-1].id


def _show(app: "App", rows: Iterable[tuple["Article", str]], as_json: bool) -> bool:
    """Prints each article with the text that goes under its title, and returns whether there was one."""
    from catchup.app.outputs.reading import article_json

    zone, article = app.settings.zone, None
    for article, text in rows:
        if as_json:
            emit(article_json(article, app.store.articles.body(article.id)))
            continue
        say(f"{article.id:<7} {'★ ' * article.starred}{article.translated_title or article.title}")
        about = [article.feed_title, f"{article.date.astimezone(zone):%Y-%m-%d %H:%M}", ", ".join(article.tags)]
        for line in filter(None, [" · ".join(filter(None, about)), text, article.url]):
            say(f"{'':8}{line}")
        say()
    return article is not None


COMMANDS = [articles, search, mark]
