"""What every command shares: opening the home, JSON Lines, plain text and progress."""

import json
import re
import signal
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from catchup.home import Home

if TYPE_CHECKING:
    from catchup.app import App
    from catchup.records import Progress
    from catchup.store.runs import Run

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

NUMBER = click.IntRange(1, 2**62)  # an id or a count that fits SQLite's integers
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def chosen_home() -> Home:
    return Home.locate(click.get_current_context().find_root().params["home"])


def open_app() -> "App":
    """The app on the chosen home, closed when the command ends."""
    from catchup.app import App

    context = click.get_current_context()
    app = context.with_resource(App(chosen_home()))
    stop_on(signal.SIGINT, app)
    return app


def stop_on(number: signal.Signals, app: "App") -> None:
    """Until the command ends, the signal stops the work of every thread. A second one ends the process at once."""

    def stop(*_: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        app.stopping.set()
        raise KeyboardInterrupt

    def restore() -> None:
        if signal.getsignal(number) is stop:
            signal.signal(number, before)

    before = signal.signal(number, stop)
    click.get_current_context().call_on_close(restore)


def emit(row: Mapping[str, Any]) -> None:
    sys.stdout.write(json.dumps(row) + "\n")


def say(text: str = "", *, err: bool = False) -> None:
    """Prints text that may come from a feed or a model, and so must not drive the terminal."""
    click.echo(_CONTROL_CHARACTERS.sub("", text), err=err)


@contextmanager
def progress_bars() -> Iterator["Progress"]:
    """Progress on standard error: bars on a terminal, otherwise one line as each activity starts."""
    if not sys.stderr.isatty():
        started: set[str] = set()

        def announce(activity: str, done: int, total: int) -> None:
            if activity not in started:
                started.add(activity)
                say(f"{activity}…", err=True)

        yield announce
        return

    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        tasks: dict[str, progress.TaskID] = {}

        def advance(activity: str, done: int, total: int) -> None:
            if activity not in tasks:
                tasks[activity] = bars.add_task(markup.escape(activity))
            bars.update(tasks[activity], completed=done, total=total or None)

        yield advance


def follow_run(app: "App", run_id: int) -> "Run":
    """Executes a run while telling its progress on standard error. Ctrl-C cancels it."""
    from concurrent.futures import ThreadPoolExecutor, wait

    with progress_bars() as progress:
        if app.settings.llm:
            app.models.download(progress)
    told = len(app.store.runs.events(run_id))
    thread = ThreadPoolExecutor(1)
    working = thread.submit(app.runner.execute, run_id)
    thread.shutdown(wait=False)
    try:
        while True:
            ended = wait([working], timeout=0.2).done
            for event in app.store.runs.events(run_id)[told:]:
                told += 1
                if event.kind in ("start", "note"):
                    say(f"{event.goal}…" if event.kind == "start" else f"  {event.observation}", err=True)
            if ended:
                return working.result()
    except KeyboardInterrupt:
        app.runner.cancel(app.runner.get(run_id))
        wait([working])
        raise
