"""The subscriptions. feeds.yaml is the one list, and the feeds table follows it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from secrets import token_hex
from typing import Any

from catchup.app import App
from catchup.errors import BadInput
from catchup.settings.reading import Reading, literal
from catchup.settings.schema import Settings, Subscription
from catchup.store.feeds import Feed, Listed
from catchup.text.plain import one_line
from catchup.text.urls import address_key, host_of, masked, replace_secrets, typed_address

Line = str | dict[str, Any]  # one item of `feeds` in the file
MIRRORING = 2  # raise it when the feeds table follows the file in a new way, and every home does so once more


@dataclass(frozen=True, slots=True)
class ImportReport:
    added: int
    already: int
    skipped: tuple[str, ...]  # each names an outline and says why


def sync(app: App) -> None:
    listed, version = _listed(app.settings_file.reading())
    if app.store.preferences.get("subscriptions") != version:
        with app.store.database.write():
            app.store.feeds.mirror(listed)
            app.store.preferences.set("subscriptions", version)


def listing(app: App) -> list[Feed]:
    sync(app)
    return app.store.feeds.subscribed()


def find(app: App, name: str) -> Feed:
    """The subscription with this id, title or address, or at this site."""
    feeds = listing(app)
    matches = [feed for feed in feeds if name.casefold() in (str(feed.id), feed.title.casefold(), feed.url.casefold())]
    if not matches and "." in name:
        address = _address(name)
        at_address = [feed for feed in feeds if feed.id == app.store.feeds.id_at(address)]
        bare = _bare(address)
        matches = at_address or [feed for feed in feeds if bare in (_bare(feed.url), _bare(feed.site_url or ""))]
    if len(matches) > 1:
        raise BadInput(f"Several feeds match. Give the id of one: {', '.join(str(feed.id) for feed in matches)}.")
    if not matches:
        raise BadInput(f"There is no subscription to {masked(name)}. `catchup feeds` lists them.")
    return matches[0]


def add(app: App, url: str, *, folder: str | None = None, title: str | None = None) -> Feed:
    """Subscribes to a feed, or to the feed of a site. A feed that is already there only takes the folder and title."""
    from catchup.intake.discovery import discover

    address, fields = _address(url), {key: value for key, value in {"title": title, "folder": folder}.items() if value}
    sync(app)
    if not (feed := _subscribed_at(app, address)):
        found = discover(address)
        if not (feed := _subscribed_at(app, found.address) or _subscribed_at(app, found.home)):
            _append(app, {found.address: {}})
            feed = _feed(app, app.store.feeds.id_at(found.address) or 0)
            app.store.feeds.describe(feed.id, found.feed.title, found.feed.site_url)
    if fields:
        edit(app, feed.id, **fields)
    return _feed(app, feed.id)


def remove(app: App, feed_id: int) -> None:
    _feed(app, feed_id)
    _rewrite(app, lambda line, listed: None if app.store.feeds.id_at(listed.url) == feed_id else line)


def edit(app: App, feed_id: int, **changes: str | None) -> None:
    """Changes a feed's `title`, `folder`, `full_text` or `url`. None, or empty text, goes back to the default."""
    feed = _feed(app, feed_id)
    fields = _as_written(changes)
    fields.pop("url", None)
    if (url := changes.get("url")) and url != feed.url:
        address = _address(url)
        if app.store.feeds.id_at(address) not in (None, feed_id):
            raise BadInput("Another feed has, or once had, that address.")
        fields["url"] = _without_secrets(app, address)
        app.store.feeds.alias(feed_id, address)
    _rewrite(app, lambda line, listed: _with(line, fields) if app.store.feeds.id_at(listed.url) == feed_id else line)


def rename_folder(app: App, old: str, new: str | None) -> None:
    """With no new name, the folder's feeds stay, outside any folder."""
    _rewrite(app, lambda line, listed: _with(line, _as_written({"folder": new})) if listed.folder == old else line)


def import_opml(app: App, data: bytes) -> ImportReport:
    from catchup.intake.opml import read_opml

    outlines, skipped = read_opml(data)
    sync(app)
    wanted: dict[str, dict[str, str | None]] = {}
    for outline in outlines:
        wanted.setdefault(outline.url, {"title": outline.title, "folder": outline.folder})
    added = _append(app, wanted) if wanted else 0
    return ImportReport(added, len(outlines) - added, tuple(skipped))


def export_opml(app: App) -> str:
    from catchup.intake.opml import write_opml

    return write_opml(listing(app))


@lru_cache(maxsize=1)
def _listed(reading: Reading) -> tuple[list[Listed], str]:
    listed = []
    for feed, line in zip(reading.settings.feeds, reading.written["feeds"], strict=True):
        written = line if isinstance(line, str) else line["url"]
        shown = masked(written if "${" in written else feed.url)
        listed.append(Listed(feed.url, shown, feed.title, feed.folder, feed.full_text))
    return listed, blake2b(repr((MIRRORING, listed)).encode(), digest_size=16).hexdigest()


def _append(app: App, feeds: Mapping[str, Mapping[str, str | None]]) -> int:
    """Adds those addresses that are not listed yet, each with its fields, and returns how many they were."""
    added: list[Line] = []

    def identity(address: str) -> int | str:
        return app.store.feeds.id_at(address) or address_key(address)

    lines = {address: _without_secrets(app, address) for address in feeds if not _subscribed_at(app, address)}

    def change(document: dict[str, Any], settings: Settings) -> None:
        present = {identity(listed.url) for listed in settings.feeds}
        for address, line in lines.items():
            if identity(address) not in present:
                present.add(identity(address))
                added.append(_with(line, _as_written(feeds[address])))
        document["feeds"].extend(added)

    app.settings_file.edit(change)
    _changed(app)
    return len(added)


def _rewrite(app: App, replace: Callable[[Line, Subscription], Line | None]) -> None:
    def change(document: dict[str, Any], settings: Settings) -> None:
        lines = document["feeds"]
        for index in reversed(range(len(lines))):
            if (line := replace(lines[index], settings.feeds[index])) is None:
                del lines[index]
            elif line is not lines[index]:
                lines[index] = line

    sync(app)
    app.settings_file.edit(change)
    _changed(app)


def _changed(app: App) -> None:
    sync(app)
    app.work_wanted.set()


def _with(line: Line, fields: Mapping[str, str | None]) -> Line:
    mapping = {"url": line} if isinstance(line, str) else line
    for key, value in fields.items():
        if value:
            mapping[key] = value
        else:
            mapping.pop(key, None)
    return mapping if len(mapping) > 1 else mapping["url"]


def _as_written(fields: Mapping[str, str | None]) -> dict[str, str | None]:
    return {key: literal(one_line(value or "")) or None for key, value in fields.items()}


def _without_secrets(app: App, address: str) -> str:
    """The address as feeds.yaml may hold it, with each password or token moved to data/secrets.env."""
    site = re.sub("[^A-Z0-9]+", "_", host_of(address).upper())
    return replace_secrets(
        literal(address), lambda secret: app.settings_file.save_secret(f"FEED_{site}_{token_hex(3).upper()}", secret)
    )


def _address(typed: str) -> str:
    try:
        return typed_address(typed)
    except ValueError as error:
        raise BadInput(f"{error}.") from None


def _bare(url: str) -> str:
    return url.partition("://")[2].removeprefix("www.").rstrip("/")


def _subscribed_at(app: App, address: str) -> Feed | None:
    feed = app.store.feeds.get(app.store.feeds.id_at(address) or 0)
    return feed if feed and feed.subscribed else None


def _feed(app: App, feed_id: int) -> Feed:
    if not (feed := app.store.feeds.get(feed_id)):
        raise BadInput("There is no such feed.")
    return feed
