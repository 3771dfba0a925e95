"""Making a digest, and digests as JSON."""

from typing import Any

from catchup.app import App
from catchup.clock import iso
from catchup.errors import CatchUpError
from catchup.store.digests import Digest, Item
from catchup.store.runs import Request, Run
from catchup.writing.digest.markdown import as_markdown
from catchup.writing.digest.steps import DigestSteps
from catchup.writing.steps import Step

WORKFLOW = "digest"


def digest_steps(app: App) -> tuple[Step, ...]:
    def summarise(article_id: int) -> None:
        from catchup.app.summarising import summarise_now

        summarise_now(app, article_id)

    return DigestSteps(summarise, app.home.data / "digests").catalogue


def new_run(app: App, occasion: str | None = None) -> int:
    return app.runner.create(WORKFLOW, Request(), occasion=occasion)


def make_digest(app: App) -> Digest | None:
    """Makes the next digest now, without sending it. None if there is nothing new."""
    return made_by(app, app.runner.execute(new_run(app)))


def made_by(app: App, run: Run) -> Digest | None:
    if run.status not in ("done", "refused"):
        raise CatchUpError(run.message or f"The digest was not finished: its run is {run.status}.")
    return app.store.digests.of_run(run.id)


def digest_json(digest: Digest | None) -> dict[str, Any]:
    if digest is None:
        return {"id": None, "made": None, "markdown": "", "items": [], "rest": []}
    return {
        "id": digest.id,
        "made": iso(digest.made),
        "markdown": as_markdown(digest),
        "items": [_item_json(item) for item in digest.items],
        "rest": [_item_json(item) for item in digest.rest],
    }


def _item_json(item: Item) -> dict[str, Any]:
    return {
        "title": item.headline,
        "url": item.lead.url,
        "summary": item.summary,
        "topic": item.topic,
        "update": item.update,
        "article_ids": [source.article_id for source in item.sources],
    }
