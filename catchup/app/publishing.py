"""Publishing a post into the owner's site."""

from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from catchup.app import App
from catchup.app.posts import latest_version
from catchup.delivery import publishing
from catchup.errors import BadInput, CatchUpError
from catchup.settings.schema import Publish
from catchup.store.posts import Publication, Version
from catchup.writing.exporting import with_front_matter

IN_DOUBT = "Not published, because not every sentence has passed the check."
NOT_WRITTEN = "The post could not be written to the publish folder."


def publish(app: App, post_id: int, *, anyway: bool = False) -> Path:
    """Returns the file. A post with flagged or unchecked sentences is published only `anyway`."""
    target, version = app.settings.publish, latest_version(app, post_id)
    if target is None:
        raise BadInput("There is nowhere to publish yet. Set the publish folder in the settings.")
    if not (version.post.title and version.post.body.strip()):
        raise CatchUpError("A post needs a title and some text to be published.")
    if (doubts := [*(flag.text for flag in version.post.flags), *version.post.unchecked]) and not anyway:
        raise CatchUpError(f"{IN_DOUBT} ({doubts[0]})")
    try:
        with FileLock(app.home.locks / "publishing"):
            return _write(app, target, version)
    except OSError as error:
        raise CatchUpError(f"{NOT_WRITTEN} ({error})") from error


def _write(app: App, target: Publish, version: Version) -> Path:
    """Publishing again keeps the file's name and date, and so the post's address."""
    folder, earlier = publishing.posts_folder(target, app.home.path), app.store.posts.publication(version.post.id)
    first, zone = earlier.first if earlier else app.clock(), app.settings.zone
    post = replace(version.post, title=publishing.inert_title(target, version.post.title))
    fields = {"layout": "post"} if target.format == "jekyll" else {}
    content = publishing.inert(target, with_front_matter(post, first, zone, **fields)).encode()

    def record(path: Path) -> Path:
        app.store.posts.set_publication(post.id, Publication(version.id, path, publishing.fingerprint(content), first))
        return path

    if earlier and earlier.path.parent == folder and earlier.path.exists():
        publishing.write_over(earlier.path, earlier.fingerprint, content)
        return record(earlier.path)
    stem = publishing.file_stem(target, post.title, first.astimezone(zone).date())
    path = publishing.write_new(folder, stem, content)
    try:
        return record(path)
    except BaseException:
        path.unlink()  # or the next try would take it for another page, and publish the post twice
        raise
