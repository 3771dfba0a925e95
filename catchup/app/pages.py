"""Completing teasers from their pages."""

from collections.abc import Generator, Sequence
from contextlib import closing
from datetime import timedelta

from catchup.app import App
from catchup.app.rules import apply_rules
from catchup.errors import CatchUpError
from catchup.intake import timing
from catchup.intake.failures import Refused, Unreachable
from catchup.intake.pages import PAGE_LIMITS, FullText, NoArticle, PageFetcher, Rationed, Wanted
from catchup.intake.rounds import Round
from catchup.records import Progress, no_progress
from catchup.store.pages import Page

RETRIES = (timedelta(minutes=15), timedelta(hours=2), timedelta(hours=12))
LONGEST_WAIT = timedelta(seconds=timing.LONGEST_HOLD)
AT_A_TIME = 1000


def fetch_pages(app: App, progress: Progress = no_progress) -> int:
    """Works off the pages that are due, and returns how many gave an article its text."""
    fetcher, tried, completed = PageFetcher(), 0, 0
    while not app.stopping.is_set() and (due := app.store.pages.due(app.clock(), LONGEST_WAIT, AT_A_TIME)):
        total = tried + max(len(due), app.store.pages.pending())
        with closing(_fetch(app, _still_wanted(app, due), fetcher)) as batches:
            for batch in batches:
                with app.store.database.write():
                    completed += sum(_record(app, page, outcome) for page, outcome in batch)
                tried += len(batch)
                progress("Fetching full text", tried, total)
    return completed


def fetch_page_now(app: App, article_id: int) -> None:
    page = app.store.pages.of(article_id)
    if not page:
        raise CatchUpError("This article has no link to fetch.")
    for [(_, outcome)] in list(_fetch(app, [page], PageFetcher())):
        if isinstance(outcome, CatchUpError):
            raise outcome
        _record(app, page, outcome)
        app.work_wanted.set()


def _still_wanted(app: App, due: Sequence[Page]) -> list[Page]:
    """`full_text: never` also calls off the pages that were already waiting."""
    default = app.settings.full_text
    unwanted = {page for page in due if (page.full_text or default) == "never"}
    with app.store.database.write():
        for page in unwanted:
            app.store.pages.put_off(page.article_id, None)
    return [page for page in due if page not in unwanted]


def _fetch(
    app: App, pages: Sequence[Page], fetcher: PageFetcher
) -> Generator[list[tuple[Page, FullText | CatchUpError]]]:
    ids = [page.article_id for page in pages]
    titles = {article.id: article.title for article in app.store.articles.by_ids(ids)}
    texts = app.store.articles.texts(ids)
    wanted = [Wanted(page, titles.get(page.article_id, ""), texts.get(page.article_id, "")) for page in pages]
    return Round(wanted, fetcher.fetch, PAGE_LIMITS).batches(app.stopping)


def _record(app: App, page: Page, outcome: FullText | CatchUpError) -> bool:
    if isinstance(outcome, CatchUpError):
        _put_off(app, page, outcome)
        return False
    app.store.pages.save(page.article_id, outcome.body, outcome.image)
    apply_rules(app, [page.article_id])
    return True


def _put_off(app: App, page: Page, error: CatchUpError) -> None:
    pages, now = app.store.pages, app.clock()
    held = timedelta(seconds=timing.hold(error.retry_after, now) if isinstance(error, Refused) else 0)
    if isinstance(error, Rationed) or (isinstance(error, Unreachable) and app.store.notices.has("offline")):
        pages.put_off(page.article_id, now + max(RETRIES[0], held), tried=False)
    elif isinstance(error, NoArticle) or page.tries >= len(RETRIES):
        pages.put_off(page.article_id, None)
    else:
        pages.put_off(page.article_id, now + max(RETRIES[page.tries], held))
