"""Each digest's way to each target: waiting, sent or given up."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database, json_list


@dataclass(frozen=True, slots=True)
class Delivery:
    digest_id: int
    target: str
    tries: int
    due: datetime | None  # None once it is sent or given up
    sent: datetime | None
    error: str


class Deliveries:
    def __init__(self, db: Database) -> None:
        self._db = db

    def queue(self, digest_id: int, targets: Iterable[str], now: datetime) -> None:
        """Makes it due afresh at each target that does not have it yet."""
        sql = """insert into deliveries (digest_id, target, due) select ?, value, ? from json_each(?) where true
                 on conflict do update set due = excluded.due, tries = 0 where sent is null"""
        with self._db.write() as db:
            db.execute(sql, [digest_id, to_seconds(now), json_list(targets)])
            db.execute("update digests set addressed = 1 where id = ?", [digest_id])

    def unaddressed(self) -> list[int]:
        """The scheduled digests that have not been queued. One made by hand is sent only when asked."""
        return self._db.column(
            "select digests.id from digests join runs on runs.id = run_id where not addressed and occasion is not null"
        )

    def due(self, now: datetime, longest_wait: timedelta) -> list[Delivery]:
        """A time further off than any wait was set by a clock that has since gone back."""
        test = "sent is null and (due <= ? or due > ?)"
        return self._where(test, [to_seconds(now), to_seconds(now + longest_wait)])

    def of(self, digest_id: int) -> list[Delivery]:
        return self._where("digest_id = ?", [digest_id])

    def failing(self) -> list[Delivery]:
        """One that was given up stops counting when a later digest reaches its target."""
        later = "select 1 from deliveries d where d.digest_id > this.digest_id and d.target = this.target and d.sent"
        return self._where(f"sent is null and error != '' and (due is not null or not exists ({later}))", [])

    def save(self, delivery: Delivery) -> Delivery:
        row = [delivery.tries, to_seconds(delivery.due), to_seconds(delivery.sent), delivery.error]
        with self._db.write() as db:
            db.execute("replace into deliveries values (?, ?, ?, ?, ?, ?)", [delivery.digest_id, delivery.target, *row])
        return delivery

    def _where(self, test: str, parameters: list[int]) -> list[Delivery]:
        rows = self._db.read(f"select * from deliveries this where {test} order by digest_id, target", parameters)
        return [
            Delivery(digest_id, target, tries, from_seconds(due), from_seconds(sent), error)
            for digest_id, target, tries, due, sent, error in rows
        ]
