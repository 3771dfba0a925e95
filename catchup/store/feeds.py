"""Feeds, their addresses and their polling state."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple

from catchup.clock import from_seconds
from catchup.store.database import Database, json_list
from catchup.text.urls import address_key, host_of, loose_key, masked, origin_of

_FIELDS = "id, url, title, site_url, folder, full_text, subscribed, address, moved_to"
_SEALED = "sealed:"  # begins a key of feed_addresses that is only a digest


@dataclass(frozen=True, slots=True)
class PollState:
    """Times are in seconds."""

    error: str | None = None
    etag: str | None = None
    modified: str | None = None
    digest: bytes | None = None  # of the last body that was read
    pace: int | None = None  # the usual gap between posts
    failures: int = 0
    gone: bool = False
    held_until: int | None = None  # by Retry-After
    checked: int | None = None
    due: int | None = None


_STATE = ", ".join(PollState.__slots__)


@dataclass(frozen=True, slots=True, repr=False)
class Feed:
    id: int
    url: str  # safe to show
    title: str
    site_url: str | None
    folder: str | None
    full_text: str | None  # None: as the settings say for all feeds
    subscribed: bool
    address: str  # as the owner gave it, secrets included; only its site, once it is removed
    moved_to: str | None
    state: PollState

    @property
    def location(self) -> str:
        return self.moved_to or self.address

    @property
    def host(self) -> str:
        return host_of(self.location)

    @property
    def error(self) -> str | None:
        return self.state.error

    @property
    def checked(self) -> datetime | None:
        return from_seconds(self.state.checked)

    @property
    def due(self) -> datetime | None:
        return None if self.state.gone else from_seconds(self.state.due)

    def __repr__(self) -> str:
        return f"Feed({self.id}, {self.url!r})"


class Listed(NamedTuple):
    """A feed as feeds.yaml has it."""

    address: str
    shown: str
    title: str | None
    folder: str | None
    full_text: str | None


class Feeds:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, feed_id: int) -> Feed | None:
        return next(iter(self._select("id = ?", feed_id)), None)

    def subscribed(self) -> list[Feed]:
        return self._select("subscribed order by title collate nocase, id")

    def address_of(self, feed_id: int) -> str:
        return str(self._db.value("select address from feeds where id = ?", [feed_id]))

    def id_at(self, address: str) -> int | None:
        """The feed that has, or once had, this address."""
        key = address_key(address)
        return self._id_under(key) or self._id_under(_sealed(key))

    def alias(self, feed_id: int, address: str) -> None:
        with self._db.write() as db:
            db.conn.execute("replace into feed_addresses values (?, ?)", [address_key(address), feed_id])

    def mirror(self, listed: Sequence[Listed]) -> None:
        """Makes these the subscriptions. Of two lines that mean one feed, the first counts."""
        with self._db.write() as db:
            known = [self.id_at(line.address) for line in listed]
            taken = set(filter(None, known))
            for feed in self._select("id not in (select value from json_each(?))", json_list(taken)):
                self._remove(feed)
            lines: dict[int, Listed] = {}
            for line, feed_id in zip(listed, known, strict=True):
                feed_id = feed_id or self.id_at(line.address) or self._place(line.address, taken)
                taken.add(feed_id)
                lines.setdefault(feed_id, line)
            for feed_id, line in lines.items():
                self._follow(feed_id, line)
            db.conn.execute("update feeds set subscribed = id in (select value from json_each(?))", [json_list(lines)])

    def record(self, feed_id: int, state: PollState) -> None:
        values = [getattr(state, name) for name in PollState.__slots__]
        with self._db.write() as db:
            db.conn.execute(
                f"update feeds set ({_STATE}) = (?{', ?' * (len(values) - 1)}) where id = ?", [*values, feed_id]
            )

    def describe(self, feed_id: int, title: str, site_url: str | None) -> None:
        sql = """update feeds set own_title = coalesce(:title, own_title), site_url = coalesce(:site, site_url),
            title = coalesce(chosen_title, :title, title) where id = :id"""
        with self._db.write() as db:
            db.conn.execute(sql, {"title": title or None, "site": site_url, "id": feed_id})

    def move(self, feed: Feed, address: str) -> None:
        """Saves a permanent redirect. If another feed is already there, the two become one, under the older id."""
        shown = feed.url if "${" in feed.url else masked(address)
        with self._db.write() as db:
            other = self.get(self.id_at(address) or 0)
            if other and other.id < feed.id and other.subscribed:
                self._merge(feed.id, into=other.id)
                return
            if other and other.id != feed.id:
                self._merge(other.id, into=feed.id)
            self.alias(feed.id, address)
            db.conn.execute("update feeds set moved_to = ?, url = ? where id = ?", [address, shown, feed.id])

    def _merge(self, feed_id: int, into: int) -> None:
        with self._db.write() as db:
            for table in ("feed_addresses", "entries", "articles"):
                db.conn.execute(f"update {table} set feed_id = ? where feed_id = ?", [into, feed_id])
            sql = """update feeds set subscribed = 0, url = '', address = '', moved_to = null, site_url = null
                where id = ?"""
            db.conn.execute(sql, [feed_id])

    def _remove(self, feed: Feed) -> None:
        """Any part of an address may be a secret, so only digests stay, by which the feed is known if it returns.

        Its site stays too: that is what lets a starred article's page be fetched from a private network.
        """
        sql = f"select key from feed_addresses where feed_id = ? and key not like '{_SEALED}%'"
        if not feed.address or not (keys := self._db.column(sql, [feed.id])):
            return
        sealed = [*map(_sealed, keys), _sealed(loose_key(feed.address))]
        site = origin_of(feed.address)
        shown = site if host_of(site) in feed.url.lower() else feed.url
        home_page = shown if feed.site_url in (feed.address, feed.location) else masked(feed.site_url or "") or None
        with self._db.write() as db:
            db.conn.executemany("delete from feed_addresses where key = ?", zip(keys))
            db.conn.executemany("replace into feed_addresses values (?, ?)", [(key, feed.id) for key in sealed])
            sql = "update feeds set subscribed = 0, url = ?, address = ?, moved_to = null, site_url = ? where id = ?"
            db.conn.execute(sql, [shown, site, home_page, feed.id])

    def _place(self, address: str, taken: set[int]) -> int:
        """An address retyped with https or a new token is the same feed, unless that one is still listed."""
        with self._db.write() as db:
            feed_id = self._id_under(_sealed(loose_key(address)))
            if feed_id is None or feed_id in taken:
                feed_id = db.conn.execute("insert into feeds (url, title) values ('', '')").lastrowid or 0
            self.alias(feed_id, address)
        return feed_id

    def _id_under(self, key: str) -> int | None:
        feed_id: int | None = self._db.value("select feed_id from feed_addresses where key = ?", [key])
        return feed_id

    def _follow(self, feed_id: int, line: Listed) -> None:
        """A feed whose address was changed, or that was removed and is back, gets a fresh start."""
        host = host_of(line.address)
        values = {**line._asdict(), "id": feed_id, "name": host if host in line.shown.lower() else line.shown}
        restart = """update feeds set address = :address, moved_to = null, error = null, failures = 0, gone = 0,
            due = null where id = :id and (address != :address or not subscribed)"""
        update = """update feeds set url = iif(moved_to is null, :shown, url), chosen_title = :title, folder = :folder,
            title = coalesce(:title, own_title, :name), full_text = :full_text where id = :id"""
        with self._db.write() as db:
            if db.conn.execute(restart, values).rowcount:
                self.alias(feed_id, line.address)
            db.conn.execute(update, values)

    def _select(self, where: str, *parameters: int | str) -> list[Feed]:
        return [_feed(row) for row in self._db.read(f"select {_FIELDS}, {_STATE} from feeds where {where}", parameters)]


def _sealed(key: str) -> str:
    return _SEALED + blake2b(key.encode(), digest_size=16).hexdigest()


def _feed(row: sqlite3.Row) -> Feed:
    values = tuple(row)
    split = len(values) - len(PollState.__slots__)
    return Feed(*values[:split], state=PollState(*values[split:]))  # type: ignore[misc]
