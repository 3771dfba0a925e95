"""Which articles get a model's summary, and when."""

import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

from catchup.analysis.ranking import top_stories
from catchup.analysis.rewriting import rewrite
from catchup.app import App
from catchup.errors import BadInput, CatchUpError
from catchup.models.chat import Chat
from catchup.models.errors import FAILED, ModelUnavailable, Rejected
from catchup.records import Progress, Selection, no_progress

RECENT = timedelta(days=3)
FRONT_PAGE = 30  # stories
TURNS_A_ROUND = 8  # after which the order is worked out again, since more news may have come
REFUSALS_IN_A_ROW = 3  # then it is the settings that the service objects to, not the articles

log = logging.getLogger(__name__)


def summarise_pending(app: App, progress: Progress = no_progress) -> int:
    """Returns how many articles the model answered for. Without a model to be had, the rest wait for the next call."""
    answered = refusals = 0
    tried: set[int] = set()
    while (chat := app.models.chat()) and not app.stopping.is_set() and (waiting := _waiting(app, tried)):
        ids = waiting[: chat.concurrency * TURNS_A_ROUND]
        total = answered + len(waiting)
        tried.update(ids)
        threads = ThreadPoolExecutor(chat.concurrency)
        try:
            for accepted in threads.map(partial(_attempt, app, chat.background()), ids):
                answered, refusals = (answered + 1, 0) if accepted else (answered, refusals + 1)
                progress("Writing summaries", answered, total)
                if refusals == REFUSALS_IN_A_ROW:
                    return answered
        except ModelUnavailable:
            break
        finally:
            threads.shutdown(cancel_futures=True)
    return answered


def summarise_now(app: App, article_id: int) -> None:
    """For any article, however old, because the user asked."""
    chat, article = app.models.chat(), app.store.articles.get(article_id)
    if article is None:
        raise BadInput(f"There is no article {article_id}.")
    if chat is None:
        raise CatchUpError("No model is set up. Add one in the settings.")
    if not _summarise(app, chat, article.copy_of or article.id):
        raise CatchUpError("Too little of the model's summary passed the fact check, so the present one stays.")


def _waiting(app: App, tried: set[int]) -> list[int]:
    """What the front page shows comes first."""
    now = app.clock()
    waiting = [article_id for article_id in app.store.analyses.awaiting_model(now - RECENT) if article_id not in tried]
    if len(waiting) < 2:
        return waiting
    stories = top_stories(app.store, Selection(state="unread", since=now - RECENT), now, FRONT_PAGE)
    places = {story.lead.copy_of or story.lead.id: place for place, story in enumerate(stories)}
    return sorted(waiting, key=lambda article_id: places.get(article_id, FRONT_PAGE))


def _attempt(app: App, chat: Chat, article_id: int) -> bool:
    """False for a failure that may be this article's alone."""
    try:
        _summarise(app, chat, article_id)
    except Rejected:
        app.store.analyses.count_refusal(article_id)
    except ModelUnavailable as failure:
        if failure.message != FAILED:
            raise
    except (CatchUpError, sqlite3.Error, OSError):
        raise
    except Exception:
        log.exception("Article %d could not be summarised", article_id)
        app.store.analyses.count_refusal(article_id)
    else:
        return True
    return False


def _summarise(app: App, chat: Chat, article_id: int) -> bool:
    store = app.store
    article, text = store.articles.get(article_id), store.articles.texts([article_id]).get(article_id, "")
    if article is None:
        return False
    summary = rewrite(article, text, app.settings.language, chat, app.checker)
    with store.database.write():
        if store.analyses.unchanged(article, text):
            store.analyses.save_answer(article_id, summary)
    return summary is not None
