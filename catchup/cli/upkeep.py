"""The commands that look after a home."""

from dataclasses import asdict
from pathlib import Path
from textwrap import indent

import click

from catchup.cli.common import chosen_home, emit, json_option, say
from catchup.clock import utc_now


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the settings, secrets, templates and database as one zip file."""
    from catchup.app.backup import back_up

    back_up(chosen_home(), file)
    say(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB). It holds your secrets, so keep it private.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Bring a backup back. What it replaces is kept."""
    from catchup.app import backup

    home = chosen_home()
    kept = backup.restore(home, file, utc_now())
    say(f"Restored {home.path}." + (f"\nWhat was there before is in {kept}" if kept else ""))


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the settings, database, workflows, models and delivery."""
    from catchup.app.doctor import examine

    healthy = True
    for finding in examine(chosen_home()):
        healthy &= finding.status != "problem"
        if as_json:
            emit(asdict(finding))
        else:
            heading = f"{finding.status:<9}{finding.area:<12}"
            text = finding.message + (f"\nFix: {finding.fix}" if finding.fix else "")
            say(heading + indent(text, " " * len(heading)).lstrip())
    if not healthy:
        raise click.exceptions.Exit(1)


COMMANDS = [backup, restore, doctor]
