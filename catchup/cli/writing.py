"""Writing posts, and looking at past runs."""

from typing import TYPE_CHECKING

import click

from catchup.cli.common import NUMBER, emit, follow_run, json_option, open_app, say
from catchup.errors import BadInput

if TYPE_CHECKING:
    from catchup.app import App
    from catchup.store.runs import Run


@click.command()
@click.argument("topic", nargs=-1, required=True)
@json_option
def write(topic: tuple[str, ...], as_json: bool) -> None:
    """Write a cited post on TOPIC from the stored articles, and print it as Markdown."""
    _start("blog", " ".join(topic), as_json)


@click.command()
@click.argument("workflow")
@click.argument("request", nargs=-1)
@json_option
def run(workflow: str, request: tuple[str, ...], as_json: bool) -> None:
    """Run WORKFLOW, one of those that `catchup workflows` lists."""
    _start(workflow, " ".join(request), as_json)


@click.command()
@click.argument("run_id", metavar="RUN", type=NUMBER)
@click.option("--from", "step", help="Run again from this step, asking the model afresh.")
@json_option
def resume(run_id: int, step: str | None, as_json: bool) -> None:
    """Finish a run that was interrupted, or run it again from a step."""
    app = open_app()
    found = app.runner.get(run_id)
    steps = [task.step for task in app.runner.workflow_of(found).tasks]
    if step is None:
        app.runner.proceed(found)
    elif step in steps:
        app.runner.rewind(found, steps.index(step))
    else:
        raise BadInput(f"Run {run_id} has no step {step}. Its steps are: {', '.join(steps)}.")
    _print(app, follow_run(app, run_id), as_json)


@click.command()
def workflows() -> None:
    """List the workflows, and the step that each task is matched to."""
    known = open_app().runner.workflows
    for workflow in map(known.load, known.names()):
        tasks = [task.name if task.name == task.step else f"{task.name} (as {task.step})" for task in workflow.tasks]
        say(f"{workflow.name}: {' → '.join(tasks)}")


@click.command()
@click.option("--limit", type=NUMBER, default=50, show_default=True)
@json_option
def runs(limit: int, as_json: bool) -> None:
    """List past runs, the newest first."""
    from catchup.app.outputs.writing import run_json

    app = open_app()
    for past in app.store.runs.recent(limit):
        if as_json:
            emit(run_json(app, past))
        else:
            started = past.started.astimezone(app.settings.zone)
            say(f"{past.id:>5}  {started:%Y-%m-%d %H:%M}  {past.status:<9}  {past.workflow:<8}  {past.request}")


@click.command()
@click.argument("run_id", metavar="RUN", type=NUMBER)
@json_option
def trace(run_id: int, as_json: bool) -> None:
    """Show what each step of a run did."""
    from catchup.app.outputs.writing import trace_json

    app = open_app()
    for step in trace_json(app, app.runner.get(run_id)):
        if as_json:
            emit(step)
        else:
            say(f"{step['action']}: {step['goal']} ({step['seconds']:.1f} s, {step['tokens']} tokens)")
            for line in filter(None, (step["thought"], step["observation"])):
                say(f"  {line}")


def _start(workflow: str, request: str, as_json: bool) -> None:
    from catchup.store.runs import Request

    app = open_app()
    run_id = app.runner.create(workflow, Request(request))
    for task in app.runner.workflow_of(app.runner.get(run_id)).tasks:
        if task.guessed:
            say(f"Task “{task.name}” runs as {task.step}.", err=True)
    _print(app, follow_run(app, run_id), as_json)


def _print(app: "App", finished: "Run", as_json: bool) -> None:
    from catchup.app.outputs.writing import post_json

    post = post_json(app, finished)
    if as_json:
        emit(post)
    elif finished.status == "done":
        say(post["markdown"])
    if finished.status != "done":
        say(finished.message or f"The run is {finished.status}.", err=True)
        if finished.suggestions:
            say("\n  ".join(["They do cover:", *finished.suggestions]), err=True)
        raise click.exceptions.Exit(1)


COMMANDS = [write, run, resume, workflows, runs, trace]
