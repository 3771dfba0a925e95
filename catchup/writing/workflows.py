"""Workflow files: a YAML list of tasks, each matched to a step and wired to the results that it needs."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from catchup.errors import BadInput
from catchup.settings.reading import tidied
from catchup.store.runs import Request
from catchup.text.terms import terms
from catchup.writing.steps import Step

MOST_TASKS = 20
LARGEST_FILE = 100_000
THE_REQUEST = -1  # stands where the position of an earlier task would

Labels = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given or [])]


class _Written(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)


class Limits(_Written):
    """Past either, the built-in engine finishes the run."""

    tokens: int = Field(default=40_000, ge=0)
    minutes: float = Field(default=30, gt=0)


class _WrittenTask(_Written):
    task: str
    description: str | None = None
    inputs: Labels = []
    outputs: Labels = []


class _WrittenWorkflow(_Written):
    title: str | None = None
    limits: Limits = Limits()
    tasks: list[_WrittenTask] = Field(min_length=1, max_length=MOST_TASKS)


@dataclass(frozen=True)
class Task:
    name: str  # as the file has it
    description: str
    step: str
    guessed: bool  # the step was chosen from the description
    sources: tuple[int, ...]  # for each result that the step needs, the position of the task that gives it


@dataclass(frozen=True)
class Workflow:
    name: str
    title: str
    tasks: tuple[Task, ...]
    limits: Limits


class Workflows:
    def __init__(self, folders: Sequence[Path], catalogue: Sequence[Step]) -> None:
        self._folders = folders
        self.steps = {step.name: step for step in catalogue}

    def names(self) -> list[str]:
        return sorted(self._files())

    def load(self, name: str) -> Workflow:
        file = self._files().get(name)
        if file is None:
            close = difflib.get_close_matches(name, self.names(), 1)
            hint = f"Did you mean {close[0]}?" if close else f"There are: {', '.join(self.names())}."
            raise BadInput(f"There is no workflow called {name}. {hint}")
        try:
            written = _read(file)
            return Workflow(name, written.title or name, self._wire(written.tasks), written.limits)
        except BadInput as error:
            raise BadInput(f"{file.name}: {error}") from None

    def _files(self) -> dict[str, Path]:
        files = [file for folder in reversed(self._folders) for file in sorted(folder.glob("[!.]*"))]
        return {file.stem: file for file in files if file.suffix.lower() in (".yaml", ".yml")}

    def _wire(self, written: list[_WrittenTask]) -> tuple[Task, ...]:
        tasks: list[Task] = []
        givers = dict.fromkeys(map(_plain, written[0].inputs), THE_REQUEST)
        for position, task in enumerate(written):
            if missing := [label for label in task.inputs if _plain(label) not in givers]:
                raise BadInput(f"task “{task.task}” takes “{missing[0]}”, which no earlier task has in its outputs.")
            tasks.append(self._task(task, tasks, named={givers[_plain(label)] for label in task.inputs}))
            givers |= dict.fromkeys(map(_plain, task.outputs), position)
        # Whatever a file says, no draft leaves a workflow unchecked.
        if self.steps[tasks[-1].step].gives in self.steps["check"].needs:
            tasks.append(self._task(_WrittenTask(task="check"), tasks, named=set()))
        if not self.steps[tasks[-1].step].final:
            raise BadInput(f"it ends with task “{tasks[-1].name}”, before anything is written.")
        return tuple(tasks)

    def _task(self, task: _WrittenTask, earlier: list[Task], named: set[int]) -> Task:
        known = next((s for s in self.steps.values() if _plain(task.task) in map(_plain, (s.name, *s.aliases))), None)
        step = known or self._guess(task)
        kinds = {THE_REQUEST: Request} | {position: self.steps[t.step].gives for position, t in enumerate(earlier)}
        sources = []
        for kind in step.needs:
            able = [position for position, given in kinds.items() if given is kind]
            if not able:
                wanted = " or ".join(other.name for other in self.steps.values() if other.gives is kind)
                raise BadInput(f"task “{task.task}” needs an earlier {wanted} task.")
            sources.append(max(named.intersection(able) or able))
        return Task(task.task, task.description or step.description, step.name, known is None, tuple(sources))

    def _guess(self, task: _WrittenTask) -> Step:
        said = set(terms(f"{task.task} {task.description or ''}"))
        scores = {name: len(said & set(terms(step.keywords))) for name, step in self.steps.items()}
        best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
        if scores[best] > 1.5 * scores[second]:
            return self.steps[best]
        doubt = f"could be {best} or {second}" if scores[best] else "matches no step"
        raise BadInput(f"task “{task.task}” {doubt}. Describe it further, or name one of: {', '.join(self.steps)}.")


def _plain(label: str) -> str:
    return " ".join(label.casefold().split())


def _read(file: Path) -> _WrittenWorkflow:
    if file.stat().st_size > LARGEST_FILE:
        raise BadInput(f"a workflow file may have {LARGEST_FILE:,} bytes at most.")
    try:
        given: Any = YAML(typ="safe").load(tidied(file.read_bytes()))
        if not given:
            raise BadInput("it has no tasks. Copy one of CatchUp's own, such as blog.yaml, to begin with.")
        return _WrittenWorkflow.model_validate(given if isinstance(given, dict) else {"tasks": given})
    except MarkedYAMLError as error:
        raise BadInput(f"line {error.problem_mark.line + 1}: {error.problem}.") from None
    except YAMLError:
        raise BadInput("save it as UTF-8 text.") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        raise BadInput(f"{where.replace('tasks ', 'task ')}: {first['msg'].lower()}.") from None
