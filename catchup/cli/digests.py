"""Making and sending a digest."""

from typing import TYPE_CHECKING

import click

from catchup.cli.common import emit, follow_run, json_option, open_app, say

if TYPE_CHECKING:
    from catchup.app import App


@click.command()
@click.option("--send", is_flag=True, help="Deliver it too, and try again where an earlier delivery is overdue.")
@json_option
def digest(send: bool, as_json: bool) -> None:
    """Make the next digest now, and print it as Markdown."""
    from catchup.app.digests import made_by, new_run
    from catchup.app.outputs.writing import digest_json

    app = open_app()
    if send:
        from catchup.app.delivering import require_targets

        require_targets(app)
    run = follow_run(app, new_run(app))
    made = made_by(app, run)
    if as_json:
        emit(digest_json(made))
    elif made:
        say(digest_json(made)["markdown"])
    if made is None:
        say(run.message, err=True)
    if send:
        _send(app, made.id if made else None)


def _send(app: "App", digest_id: int | None) -> None:
    from catchup.app import delivering

    outcomes = delivering.send(app, digest_id) if digest_id else delivering.deliver_pending(app)
    for target, delivery in outcomes:
        say(f"Sent to {target.name}." if delivery.sent else f"Not sent to {target.name}: {delivery.error}", err=True)
    if not all(delivery.sent for _, delivery in outcomes):
        raise click.exceptions.Exit(1)


COMMANDS = [digest]
