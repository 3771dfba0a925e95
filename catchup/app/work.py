"""Working off what is pending. The rows are the queue, and a file lock says which process has each stage."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from catchup.app import App
from catchup.records import Progress, no_progress

if TYPE_CHECKING:
    from catchup.app.polling import PollReport


def refresh(app: App, *, fetch_only: bool = False, progress: Progress = no_progress) -> "PollReport":
    """Polls every feed now, then finishes all that is pending."""
    report = poll(app, everything=True, progress=progress)
    if not fetch_only:
        app.models.download(progress)
        extract(app, progress)
        analyse(app, progress)
        summarise(app, progress)
    return report


def poll(app: App, *, everything: bool, progress: Progress = no_progress) -> "PollReport":
    from catchup.app.polling import poll_feeds

    with stage(app, "polling", progress):
        return poll_feeds(app, everything=everything, progress=progress)


def extract(app: App, progress: Progress = no_progress) -> None:
    from catchup.app.pages import fetch_pages

    with stage(app, "extracting", progress):
        fetch_pages(app, progress)


def analyse(app: App, progress: Progress = no_progress) -> None:
    from catchup.app.understanding import analyse_pending

    with stage(app, "analysing", progress):
        analyse_pending(app, progress)


def summarise(app: App, progress: Progress = no_progress) -> None:
    app.models.drop_old_notices()
    if app.settings.llm:
        from catchup.app.summarising import summarise_pending

        with stage(app, "summarising", progress):
            summarise_pending(app, progress)


@contextmanager
def stage(app: App, name: str, progress: Progress = no_progress) -> Iterator[None]:
    """Waits for whoever is doing this stage, rather than doing its work twice."""
    lock = FileLock(app.home.locks / name)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress(f"Waiting for another CatchUp process to finish {name}", 0, 0)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
