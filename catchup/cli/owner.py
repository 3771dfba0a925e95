"""The command that sets the owner's password."""

import sys

import click

from catchup.cli.common import open_app, say


@click.command()
@click.option("--remove", is_flag=True, help="Ask for no password again, which only works on this machine.")
def password(remove: bool) -> None:
    """Set the web app's password, typed or piped in."""
    from catchup.app import owner

    app = open_app()
    if remove:
        owner.remove_password(app)
        say("The password is removed.")
        return
    if sys.stdin.isatty():
        chosen = click.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        chosen = sys.stdin.readline().rstrip("\r\n")
    owner.set_password(app, chosen)
    say("The password is set. Every browser must log in again.")


COMMANDS = [password]
