"""Commands for subscriptions, and for fetching what they bring."""

from typing import BinaryIO

import click

from catchup.cli.common import emit, json_option, open_app, progress_bars, say


@click.command()
@click.option("--fetch-only", is_flag=True, help="Stop once articles are stored and searchable by word.")
@json_option
def refresh(fetch_only: bool, as_json: bool) -> None:
    """Poll every feed now, then finish all pending extraction and analysis."""
    from catchup.app import polling, work

    app = open_app()
    with progress_bars() as progress:
        report = work.refresh(app, fetch_only=fetch_only, progress=progress)
    if report.offline:
        say(polling.OFFLINE, err=True)
    if not report.offline or len(report.failures) <= polling.WITNESSES:
        for failure in report.failures:
            # This may end up in a log, and any part of an address may be a secret.
            say(f"{failure.feed.title} (feed {failure.feed.id}): {failure.error}", err=True)
    failed = len(report.failures)
    if as_json:
        emit({"feeds": report.polled, "failed": failed, "new": report.new})
    elif not app.settings.feeds:
        say("There are no feeds yet. Add one with `catchup add URL`, or many with `catchup import FILE`.")
    else:
        summary = f"{_counted(report.new, 'new article')} from {_counted(report.polled - failed, 'feed')}"
        say(summary + (f"; {failed} failed." if failed else "."))
    if report.all_failed:
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("url")
@click.option("--folder", help="The folder to put it in.")
@click.option("--title", help="A name to show in place of the feed's own.")
@json_option
def add(url: str, folder: str | None, title: str | None, as_json: bool) -> None:
    """Subscribe to a feed, given its address or its site's."""
    from catchup.app import subscriptions
    from catchup.app.outputs.reading import feed_json

    feed = subscriptions.add(open_app(), url, folder=folder, title=title)
    emit(feed_json(feed)) if as_json else say(f"Subscribed to {feed.title} ({feed.url}).")


@click.command()
@click.argument("url")
@json_option
def remove(url: str, as_json: bool) -> None:
    """Unsubscribe from a feed, given its address, title or id. Its starred and cited articles stay in view."""
    from catchup.app import subscriptions
    from catchup.app.outputs.reading import feed_json

    app = open_app()
    feed = subscriptions.find(app, url)
    subscriptions.remove(app, feed.id)
    emit(feed_json(feed)) if as_json else say(f"Unsubscribed from {feed.title}.")


@click.command("import")
@click.argument("file", type=click.File("rb"))
@json_option
def import_(file: BinaryIO, as_json: bool) -> None:
    """Subscribe to the feeds in an OPML file. Nothing is fetched until the next refresh."""
    from catchup.app import subscriptions
    from catchup.intake.opml import MAX_BYTES

    report = subscriptions.import_opml(open_app(), file.read(MAX_BYTES + 1))
    for skipped in report.skipped:
        say(f"Skipped {skipped}", err=True)
    if as_json:
        emit({"added": report.added, "already": report.already, "skipped": list(report.skipped)})
    else:
        say(
            f"Added {_counted(report.added, 'feed')}"
            + (f"; {report.already} already there." if report.already else ".")
        )


@click.command()
def export() -> None:
    """Print the subscriptions as OPML, without their passwords and tokens."""
    from catchup.app import subscriptions

    app = open_app()
    click.echo(subscriptions.export_opml(app).encode(), nl=False)
    for feed in subscriptions.listing(app):
        if "***" in feed.url or "${" in feed.url:
            say(f"The address of {feed.title} holds a secret, which was left out.", err=True)


@click.command()
@json_option
def feeds(as_json: bool) -> None:
    """List the subscriptions, and what is wrong with any of them."""
    from catchup.app import subscriptions
    from catchup.app.outputs.reading import feed_json

    for feed in subscriptions.listing(open_app()):
        if as_json:
            emit(feed_json(feed))
        else:
            say(f"{feed.id:>4}  {f'{feed.folder} / ' if feed.folder else ''}{feed.title}  {feed.url}")
            if feed.error:
                say(f"      {feed.error}")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


COMMANDS = [refresh, add, remove, import_, export, feeds]
