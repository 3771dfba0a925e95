"""Where a run stands, step by step, worked out from what it has stored."""

from dataclasses import dataclass
from typing import Literal

from catchup.app import App
from catchup.store.runs import Event, Run
from catchup.writing.material import Plan
from catchup.writing.workflows import Task

State = Literal["done", "running", "stopped", "ahead"]


@dataclass(frozen=True)
class Stage:
    position: int
    task: Task
    state: State
    events: list[Event]  # of its latest try

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]


@dataclass(frozen=True)
class RunProgress:
    run: Run
    stages: list[Stage]
    plan: Plan | None  # with the user's changes
    events: int  # how many there are, which tells whether anything has happened since


def progress_of(app: App, run: Run) -> RunProgress:
    events, finished = app.store.runs.events(run.id), len(app.store.runs.results(run.id))
    latest: list[Event] = []
    for event in events:
        if event.kind == "start":  # a step that starts again voids itself and all that followed it
            latest = [earlier for earlier in latest if earlier.position < event.position]
        latest.append(event)
    stages = []
    for position, task in enumerate(app.runner.workflow_of(run).tasks):
        state = _state(run, position, finished)
        own = [event for event in latest if event.position == position and state != "ahead"]
        stages.append(Stage(position, task, state, own))
    return RunProgress(run, stages, app.runner.output(run, Plan), len(events))


def _state(run: Run, position: int, finished: int) -> State:
    if position < finished:
        return "done"
    if position > finished or run.status == "waiting":
        return "ahead"
    return "running" if run.status == "running" else "stopped"
