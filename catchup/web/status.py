"""What is waiting to be done, and what the model has cost."""

from datetime import timedelta
from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from catchup.app.pending import pending_work
from catchup.web.common import current, go

DAYS_OF_SPENDING = 14

blueprint = Blueprint("status", __name__)


@blueprint.get("/status")
def page() -> str:
    from catchup.models.chat import daily_budget

    app = current()
    since = app.clock().astimezone(app.settings.zone) - timedelta(days=DAYS_OF_SPENDING - 1)
    spending = app.store.calls.by_day_and_step(since)
    return render_template(
        "status.html",
        pending=pending_work(app),
        days=[(day, list(steps)) for day, steps in groupby(spending, lambda row: row.day)],
        budget=daily_budget(app.settings.llm) if app.settings.llm else None,
    )


@blueprint.get("/status/progress")
def progress() -> ResponseReturnValue:
    """Polled by Today. A page that had no stories to show is loaded again once the work is done."""
    app, waiting = current(), "waiting" in request.args
    pending = pending_work(app)
    if waiting and not pending.busy:
        return go("/")
    return render_template("parts/progress.html", pending=pending, waiting=waiting, unread=app.store.counts.unread())
