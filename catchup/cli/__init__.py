"""The command line. Commands parse, call and render; each imports what it needs when it runs."""

import logging
import os
import sqlite3
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from catchup.cli.common import say
from catchup.errors import BadInput, CatchUpError

MODULES = (
    "serving",
    "feeds",
    "reading",
    "checking",
    "models",
    "writing",
    "posts",
    "digests",
    "assistant",
    "owner",
    "upkeep",
)


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            if any("\ud800" <= character <= "\udfff" for word in ctx.args for character in word):
                raise BadInput("An argument is not UTF-8 text. Check the terminal's encoding.")
            return super().invoke(ctx)
        except (CatchUpError, sqlite3.Error, OSError) as raised:
            from catchup.store.trouble import explained

            if not isinstance(error := explained(raised), CatchUpError):
                raise
            say(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, BadInput) else 1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--home", type=click.Path(file_okay=False, path_type=Path), help="The folder with feeds.yaml and data/.")
@click.version_option(package_name="catchup")
def main(home: Path | None) -> None:
    """An RSS reader and blog writer that checks every machine-written sentence against its source."""
    # NumPy's matrices are small here, and its spare threads would spin in every process that imports it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


for name in MODULES:
    for command in import_module(f"catchup.cli.{name}").COMMANDS:
        main.add_command(command)
