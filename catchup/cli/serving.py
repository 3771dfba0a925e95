"""Running the server."""

import signal
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from catchup.cli.common import open_app, say, stop_on
from catchup.disk import held_alone
from catchup.errors import CatchUpError

if TYPE_CHECKING:
    from catchup.app import App

THREADS = 8
port_option = click.option("--port", type=click.IntRange(0, 65535), default=8420, show_default=True)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs a password.")
@port_option
@click.option("--no-schedule", is_flag=True, help="Start only the work that you ask for.")
def serve(host: str, port: int, no_schedule: bool) -> None:
    """Run the web app, the scheduler and the background work."""
    _serve(open_app(), host, port, scheduled=not no_schedule)


@click.command()
@port_option
def demo(port: int) -> None:
    """Try CatchUp on fictional sample feeds, with no internet."""
    from catchup.demo import demo_app

    say("Reading the sample feeds…", err=True)
    with demo_app() as app:
        stop_on(signal.SIGINT, app)
        _serve(app, "127.0.0.1", port, scheduled=True)


def _serve(app: "App", host: str, port: int, *, scheduled: bool) -> None:
    import waitress

    from catchup.memory import share_one_heap
    from catchup.scheduler import Background
    from catchup.web import create_app

    share_one_heap()
    with held_alone(app.home.server_lock, f"Another CatchUp is already serving {app.home.path}."):
        site = create_app(app, host=host)
        try:
            server = waitress.create_server(
                site, host=host, port=port, threads=THREADS, ident="CatchUp", clear_untrusted_proxy_headers=False
            )
        except (OSError, ValueError) as error:
            raise CatchUpError(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from error
        port = port or server.effective_port
        stop_on(signal.SIGTERM, app)
        sys.setswitchinterval(0.001)  # after each query, a request waits this long for a busy background thread
        with suppress(KeyboardInterrupt), Background(app, scheduled=scheduled):
            say(f"CatchUp is at http://{f'[{host}]' if ':' in host else host}:{port}\nHome: {app.home.path}")
            server.run()
        say("Stopped.")


COMMANDS = [serve, demo]
