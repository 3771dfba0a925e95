"""The log of model calls, which is also their cache."""

from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import NamedTuple

from catchup.clock import to_seconds
from catchup.records import Usage
from catchup.store.database import Database


@dataclass(frozen=True)
class Call:
    key: bytes
    step: str
    model: str
    run_id: int | None
    attempt: int
    at: datetime  # in the owner's zone
    tokens: int
    seconds: float
    answer: str


class Spending(NamedTuple):
    day: date
    step: str
    calls: int
    tokens: int


class Calls:
    def __init__(self, db: Database) -> None:
        self._db = db

    def record(self, call: Call) -> None:
        with self._db.write() as db:
            db.table("calls").insert({**asdict(call), "at": to_seconds(call.at), "day": call.at.date().isoformat()})

    def answer(self, key: bytes) -> str | None:
        answer: str | None = self._db.value("select answer from calls where key = ?", [key])
        return answer

    def tokens_on(self, day: date) -> int:
        return int(self._db.value("select total(tokens) from calls where day = ?", [day.isoformat()]))

    def usage(self, run_id: int, attempt: int | None = None) -> Usage:
        """Of one attempt at a run, or of them all."""
        sql = "select count(*), total(tokens) from calls where run_id = ? and attempt = coalesce(?, attempt)"
        calls, tokens = self._db.read(sql, [run_id, attempt]).fetchone()
        return Usage(calls, int(tokens))

    def by_day_and_step(self, since: datetime) -> list[Spending]:
        """The newest day first."""
        sql = "select day, step, count(*), sum(tokens) from calls where day >= ? group by day, step order by day desc"
        rows = self._db.read(sql, [since.date().isoformat()])
        return [Spending(date.fromisoformat(day), *rest) for day, *rest in rows]
