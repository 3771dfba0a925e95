"""Runs workflows. Each step's result is stored as it ends, so a run resumes wherever it was stopped."""

import logging
import threading
import time
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from catchup.errors import CatchUpError
from catchup.models.chat import Chat, RunScope
from catchup.models.errors import Interrupted
from catchup.store.runs import Event, Request, Run, Status
from catchup.store.serialising import from_json, to_json
from catchup.store.trouble import explained
from catchup.writing.steps import Context, Refusal, Tools, Wait
from catchup.writing.workflows import THE_REQUEST, Workflow, Workflows

T = TypeVar("T")

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, tools: Tools, workflows: Workflows, locks: Path, stopping: threading.Event) -> None:
        self.workflows = workflows
        self._tools, self._runs, self._locks, self._stopping = tools, tools.store.runs, locks, stopping
        self._threads: dict[threading.Thread, int] = {}

    def create(self, name: str, request: Request, *, review: bool = False, occasion: str | None = None) -> int:
        """Stores a run, for `execute` or `launch`. With `review`, it waits for the user after the plan."""
        definition = to_json(self.workflows.load(name))
        return self._runs.create(name, definition, request, self._tools.clock(), review=review, occasion=occasion)

    def get(self, run_id: int) -> Run:
        if run := self._runs.get(run_id):
            return run
        raise CatchUpError(f"There is no run {run_id}.")

    def workflow_of(self, run: Run) -> Workflow:
        return from_json(Workflow, run.definition)

    def outputs(self, run: Run) -> list[Any]:
        """The result of each finished step."""
        kinds = [self.workflows.steps[task.step].gives for task in self.workflow_of(run).tasks]
        stored = self._runs.results(run.id)
        return [from_json(kind, result) for kind, result in zip(kinds, stored, strict=False)]

    def output(self, run: Run, kind: type[T]) -> T | None:
        """The latest result of this kind."""
        return next((result for result in reversed(self.outputs(run)) if isinstance(result, kind)), None)

    def execute(self, run_id: int) -> Run:
        """Takes a run as far as it goes. If another thread or process has it, waits for that one."""
        with FileLock(self._locks / "runs" / str(run_id)):
            run = self.get(run_id)
            if run.status == "running":
                self._settle(run)
        return self.get(run_id)

    def launch(self, run_id: int) -> threading.Thread:
        """Executes a run in the background."""

        def work() -> None:
            try:
                self.execute(run_id)
            finally:
                del self._threads[thread]

        thread = threading.Thread(target=work, name=f"run {run_id}", daemon=True)
        self._threads[thread] = run_id
        thread.start()
        return thread

    def resume_unfinished(self) -> None:
        launched = set(self._threads.copy().values())
        for run in self._runs.running():
            if run.id not in launched:
                self.launch(run.id)

    def join(self, seconds: float | None = None) -> None:
        for thread in self._threads.copy():
            thread.join(seconds)

    def revise(self, run: Run, result: object) -> bool:
        """Replaces the result that a waiting run is showing to the user."""
        return self._runs.revise(run, to_json(result))

    def proceed(self, run: Run) -> bool:
        """Lets a waiting, failed or cancelled run go on from where it is; it still has to be executed."""
        return run.status in ("waiting", "failed", "cancelled") and self._runs.move(run, "running")

    def cancel(self, run: Run) -> bool:
        return run.status in ("running", "waiting") and self._runs.move(run, "cancelled")

    def rewind(self, run: Run, position: int) -> None:
        """Prepares to run again from a step that the run has reached, asking the model afresh."""
        reached = min(len(self._runs.results(run.id)), len(self.workflow_of(run).tasks) - 1)
        if not 0 <= position <= reached:
            raise CatchUpError(f"Run {run.id} has not reached step {position + 1}.")
        self._runs.rewind(run.id, position)

    def _settle(self, run: Run) -> None:
        try:
            self._advance(run)
        except Interrupted:
            pass  # cancelled, which is stored already, or shutting down, to resume at the next start
        except Wait as question:
            self._runs.move(run, "waiting", str(question))
        except Refusal as refusal:
            self._runs.move(run, "refused", str(refusal), refusal.suggestions)
        except Exception as raised:
            if isinstance(error := explained(raised), CatchUpError):
                self._runs.move(run, "failed", str(error))
            else:
                log.exception("Run %d failed", run.id)
                self._runs.move(run, "failed", f"Something went wrong: {error!r}")

    def _advance(self, run: Run) -> None:
        workflow = self.workflow_of(run)
        results = {THE_REQUEST: run.request} | dict(enumerate(self.outputs(run)))
        chat, deadline = self._chat(run, workflow), time.monotonic() + 60 * workflow.limits.minutes
        for position in range(len(results) - 1, len(workflow.tasks)):
            if self._stopping.is_set():
                return
            task = workflow.tasks[position]
            step = self.workflows.steps[task.step]
            context = Context(self._tools, run, position, step.name, chat, deadline)
            inputs = [results[source] for source in task.sources]
            results[position], event = self._perform(context, task.description, inputs)
            chat = context.chat
            last = position == len(workflow.tasks) - 1
            status: Status = "done" if last else "waiting" if step.reviewed and run.review else "running"
            stored = self._runs.finish_step(run, to_json(results[position]), event, self._tools.clock(), then=status)
            if not stored or status != "running":
                return

    def _perform(self, context: Context, goal: str, inputs: list[Any]) -> tuple[Any, Event]:
        step, usage = self.workflows.steps[context.action], self._tools.store.calls.usage
        started, tokens_before = time.monotonic(), usage(context.run.id).tokens

        def outcome(observation: object) -> Event:
            return Event(
                "result",
                context.position,
                step.name,
                goal=goal,
                thought=" ".join(context.thoughts),
                arguments={type(given).__name__.lower(): str(given) for given in inputs},
                risk=step.risk,
                observation=str(observation),
                tokens=usage(context.run.id).tokens - tokens_before,
                seconds=round(time.monotonic() - started, 3),
            )

        context.report(Event("start", context.position, step.name, goal=goal))
        try:
            result = step.function(context, *inputs)
        except (Interrupted, Wait):
            raise
        except Exception as error:
            context.report(outcome(error))
            raise
        return result, outcome(result)

    def _chat(self, run: Run, workflow: Workflow) -> Chat | None:
        chat = self._tools.models.chat()
        scope = RunScope(run.id, run.attempt, workflow.limits.tokens, lambda: self._runs.is_current(run))
        return chat.within(scope) if chat else None
