"""Starting the runs that are due."""

from typing import get_args

from catchup.app import App
from catchup.clock import last_occurrence
from catchup.settings.schema import Schedule, Weekday
from catchup.store.runs import Request


def start_what_is_due(app: App) -> None:
    """Resumes unfinished runs, and starts each scheduled one whose time has come or was slept through."""
    app.runner.resume_unfinished()
    for schedule in app.settings.schedules:
        if (occasion := _occasion(app, schedule)) and not app.store.runs.for_occasion(occasion):
            app.runner.launch(app.runner.create(schedule.workflow, Request(schedule.request), occasion=occasion))


def _occasion(app: App, schedule: Schedule) -> str | None:
    """Names the schedule's latest due time, unless that was before the schedule was made."""
    name, now = f"schedule {schedule.workflow} {schedule.request} {schedule.day}", app.clock()
    if app.store.preferences.get(name) is None:
        app.store.preferences.set(name, now.timestamp())
    weekday = get_args(Weekday).index(schedule.day) if schedule.day else None
    due = last_occurrence(schedule.at, app.settings.zone, now, weekday)
    return f"{name} {due.date()}" if due.timestamp() >= app.store.preferences.get(name) else None
