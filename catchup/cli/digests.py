"""Making a digest."""

import click

from catchup.cli.common import emit, follow_run, json_option, open_app, say


@click.command()
@json_option
def digest(as_json: bool) -> None:
    """Make the next digest now, and print it as Markdown."""
    from catchup.app.digests import digest_json, made_by, new_run

    app = open_app()
    run = follow_run(app, new_run(app))
    made = made_by(app, run)
    if as_json:
        emit(digest_json(made))
    elif made:
        say(digest_json(made)["markdown"])
    if made is None:
        say(run.message, err=True)


COMMANDS = [digest]
