"""Asking the assistant, and serving its tools to other assistants."""

import sys
from typing import TYPE_CHECKING

import click

from catchup.cli.common import NUMBER, emit, follow_run, json_option, open_app, say

if TYPE_CHECKING:
    from catchup.app import App
    from catchup.app.asking import Exchange

MODELS_IDEA = "The model proposed this, and what it reads can sway it. Say yes only if it is what you asked for."


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("-c", "--continue", "go_on", is_flag=True, help="Go on with the latest conversation.")
@json_option
def ask(question: tuple[str, ...], go_on: bool, as_json: bool) -> None:
    """Ask about your news, or for a post, a digest or a change."""
    from catchup.app import asking

    app, text = open_app(), " ".join(question)
    _follow(app, asking.start(app, text, asking.conversation_to_continue(app, text, always=go_on)).id, as_json)


@click.command()
@click.argument("action", type=NUMBER)
@click.option("--no", "decline", is_flag=True, help="Say no instead.")
@json_option
def confirm(action: int, decline: bool, as_json: bool) -> None:
    """Say yes to the ACTION that `catchup ask` is waiting on."""
    from catchup.app import asking

    app = open_app()
    _follow(app, asking.decide(app, action, yes=not decline), as_json)


@click.command()
def mcp() -> None:
    """Serve Ask's tools to another assistant, over standard input and output."""
    from catchup.mcp.server import serve

    serve(open_app())


def _follow(app: "App", run_id: int, as_json: bool) -> None:
    from catchup.app import asking

    while True:
        told = asking.exchange(app, follow_run(app, run_id).id)
        if told.awaited is None or as_json or not sys.stdin.isatty():
            return _print(app, told, as_json)
        _warn(told)
        say(told.run.message, err=True)
        asking.decide(app, told.awaited.id, yes=click.confirm("Do this?", err=True))


def _print(app: "App", told: "Exchange", as_json: bool) -> None:
    from catchup.app.outputs.asking import exchange_json

    row = exchange_json(app, told)
    if as_json:
        emit(row)
    else:
        say(row["markdown"].rstrip())
    if told.awaited:
        _warn(told)
        say(f"Answer with `catchup confirm {told.awaited.id}`, with or without --no, or on the Ask page.", err=True)
    elif told.run.suggestions:
        say("\n  ".join(["The closest are:", *told.run.suggestions]), err=True)
    if not told.succeeded:
        raise click.exceptions.Exit(1)


def _warn(told: "Exchange") -> None:
    if told.awaited and not told.awaited.dictated:
        say(MODELS_IDEA, err=True)


COMMANDS = [ask, confirm, mcp]
