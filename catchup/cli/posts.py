"""Listing posts, and publishing them."""

import click

from catchup.cli.common import NUMBER, emit, json_option, open_app, progress_bars, say


@click.command()
@click.argument("post_id", metavar="[POST]", type=NUMBER, required=False)
@click.option("--html", "as_page", is_flag=True, help="Print POST as an HTML page.")
@click.option("--limit", type=NUMBER, default=50, show_default=True)
@json_option
def posts(post_id: int | None, as_page: bool, limit: int, as_json: bool) -> None:
    """List the posts, the newest first, or print one as Markdown with front matter."""
    from catchup.app.outputs.writing import version_json
    from catchup.app.posts import latest_version
    from catchup.writing.exporting import as_html, with_front_matter

    if as_page and (as_json or not post_id):
        raise click.UsageError("--html prints one post: give its number, and leave out --json.")
    app = open_app()
    zone = app.settings.zone
    for version in [latest_version(app, post_id)] if post_id else app.store.posts.recent(limit):
        post = version.post
        if as_json:
            emit(version_json(app, version))
        elif post_id:
            say((as_html(post, zone) if as_page else with_front_matter(post, version.saved, zone)).rstrip())
        else:
            state = "published" if app.store.posts.publication(post.id) else "draft"
            say(f"{post.id:>5}  {version.saved.astimezone(zone):%Y-%m-%d %H:%M}  {state:<9}  {post.title}")


@click.command()
@click.argument("post_id", metavar="POST", type=NUMBER)
@click.option("--anyway", is_flag=True, help="Publish even if sentences are flagged.")
@json_option
def publish(post_id: int, anyway: bool, as_json: bool) -> None:
    """Write POST into the Hugo or Jekyll folder that feeds.yaml names."""
    from catchup.app import publishing
    from catchup.app.posts import check_edits, latest_version

    app = open_app()
    if latest_version(app, post_id).post.unchecked:
        with progress_bars() as progress:
            app.models.download(progress)
    for flag in check_edits(app, post_id).post.flags:
        say(f"Flagged: {flag.text}\n  {flag.reason}", err=True)
    path = publishing.publish(app, post_id, anyway=anyway)
    if as_json:
        emit({"id": post_id, "path": str(path)})
    else:
        say(str(path))


COMMANDS = [posts, publish]
