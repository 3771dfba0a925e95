"""python -m benchmarks SIZE|intake: measures, then prints a Markdown table."""

import os
import tempfile
import time
from itertools import chain
from pathlib import Path

import click

from benchmarks import daily, intake, peer
from benchmarks.figures import Figure, Figures
from benchmarks.library import Library
from benchmarks.news import News

SIZES = ("1000", "100000", "1000000")


@click.command()
@click.argument("what", type=click.Choice([*SIZES, "intake"]))
@click.option("--seed", default=1, show_default=True)
@click.option("--cache", type=Path, default=".benchmark_cache", show_default=True, help="Where libraries are kept.")
@click.option("--port", default=8900, show_default=True, help="The first of three.")
@click.option("--peer/--no-peer", "with_peer", default=True, help="Whether to time the reader library too.")
def main(what: str, seed: int, cache: Path, port: int, with_peer: bool) -> None:
    """Time daily use of a library with so many articles, or the intake of new ones."""
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        if what == "intake":
            given = News(seed, int(time.time())), Path(folder), port
            ours, theirs = chain(intake.importing(*given), intake.summarising(*given)), peer.importing(*given)
        else:
            library = Library(int(what), seed, cache, port)
            ours, theirs = daily.using(library, Path(folder)), peer.using(library)
        click.echo(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, seed {seed}", err=True)
        _print_table(ours, {figure.name: figure for figure in theirs} if with_peer else {})


def _print_table(ours: Figures, theirs: dict[str, Figure]) -> None:
    row = "| {:<56} | {:>14} | {:>10} |".format
    click.echo(row("", "CatchUp", "reader"))
    click.echo(row("-" * 56, "-" * 13 + ":", "-" * 9 + ":"))
    for figure in ours:
        click.echo(row(figure.name, str(figure), str(theirs.get(figure.name, ""))))


main()
