"""Giving every article its built-in analysis, and keeping vectors and topics in step with the settings."""

from contextlib import suppress
from functools import lru_cache

from catchup.analysis.analyst import Analyst, edition_of
from catchup.analysis.meaning import Meaning, meaning_of
from catchup.app import App
from catchup.app.rules import apply_rules
from catchup.models.errors import ModelUnavailable
from catchup.models.shelf import OFF
from catchup.records import Progress, no_progress
from catchup.store import Store

BATCH = 300
REVISITED_AT_ONCE = 100


def analyse_pending(app: App, progress: Progress = no_progress) -> int:
    """Returns how many articles it analysed. New ones go ahead of the archive's turn at a new model or topic list."""
    analysed = revisited = total = 0
    while not app.stopping.is_set():
        if ids := app.store.analyses.due(BATCH):
            total = total if total >= analysed + len(ids) else analysed + app.store.analyses.pending()
            for saved in _analyst(app).analyse(ids, app.visits.give_way):
                apply_rules(app, saved)
                analysed += len(saved)
                progress("Analysing articles", analysed, total)
                if app.stopping.is_set():
                    break
        elif count := _revisit(app):
            revisited += count
            progress("Bringing older articles up to date", revisited, 0)
        else:
            break
    return analysed


def _revisit(app: App) -> int:
    store, settings = app.store, app.settings
    embeddings = None if settings.embeddings.model == OFF else settings.embeddings.model
    # Most calls end here, without loading the model.
    if not store.analyses.outdated(edition_of(embeddings, settings.topics), 1):
        return 0
    analyst = _analyst(app)
    if embeddings and not analyst.meaning and store.vectors.exist():
        return 0  # the model is away for now, and words alone would undo its work
    ids = store.analyses.outdated(analyst.edition, REVISITED_AT_ONCE)
    try:
        analyst.revisit(ids)
    except ModelUnavailable:
        return 0
    return len(ids)


def _analyst(app: App) -> Analyst:
    topics = tuple(app.settings.topics.items())
    with suppress(ModelUnavailable):
        if embedder := app.models.embedder():
            return _prepared(app.store, meaning_of(embedder), topics)
    return _prepared(app.store, None, topics)


@lru_cache(maxsize=1)
def _prepared(store: Store, meaning: Meaning | None, topics: tuple[tuple[str, str], ...]) -> Analyst:
    """Kept, so that the topics are embedded once."""
    return Analyst(store, meaning, dict(topics))
