"""Making a digest."""

from catchup.app import App
from catchup.errors import CatchUpError
from catchup.store.digests import Digest
from catchup.store.runs import Request, Run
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
