"""The small local models."""

import click

from catchup.cli.common import open_app, progress_bars, say


@click.command()
def download() -> None:
    """Download the embedding and entailment models now, rather than on first need."""
    app = open_app()
    with progress_bars() as progress:
        app.models.download(progress, entailment=True)
    if any(notice.key.startswith("download-") for notice in app.store.notices.all()):
        raise click.exceptions.Exit(1)
    say("The local models are here.")


COMMANDS = [download]
