"""Starting the runs that are due."""

from collections.abc import Iterable

from catchup.app import App
from catchup.clock import last_occurrence
from catchup.errors import BadInput
from catchup.settings.schema import Schedule
from catchup.settings.values import WEEKDAYS
from catchup.store.runs import Request


def start_what_is_due(app: App) -> None:
    """Resumes unfinished runs, and starts each scheduled one whose time has come or was slept through."""
    app.runner.resume_unfinished()
    mistakes = []
    for schedule in app.settings.schedules:
        if (occasion := _occasion(app, schedule)) and not app.store.runs.for_occasion(occasion):
            try:
                app.runner.launch(app.runner.create(schedule.workflow, Request(schedule.request), occasion=occasion))
            except BadInput as mistake:
                mistakes.append(mistake)
    if mistakes:
        raise mistakes[0]


def _occasion(app: App, schedule: Schedule) -> str | None:
    """Names the schedule's latest due time, unless that was before the schedule was made."""
    name, now = _name(schedule, app.settings.schedules), app.clock()
    made = app.store.preferences.get(name)
    if made is None or made > now.timestamp():  # new, or made by a clock that has since gone back
        app.store.preferences.set(name, made := now.timestamp())
    weekday = WEEKDAYS.index(schedule.day) if schedule.day else None
    due = last_occurrence(schedule.at, app.settings.zone, now, weekday)
    return f"{name} {due.date()}" if due.timestamp() >= made else None


def _name(schedule: Schedule, schedules: Iterable[Schedule]) -> str:
    """Without the time, so that moving it repeats no run. Those that differ in nothing else are numbered."""
    twins = (other for other in schedules if other.model_copy(update={"at": schedule.at}) == schedule)
    earlier = len({twin.at for twin in twins if twin.at < schedule.at})
    return f"schedule {schedule.workflow} {schedule.request} {schedule.day}" + (f" #{earlier + 1}" if earlier else "")
