"""Workflow runs, the result of each step, and the events that make up progress and the trace."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database, json_list

Status = Literal["running", "waiting", "done", "refused", "failed", "cancelled"]


@dataclass(frozen=True)
class Request:
    text: str = ""
    article_ids: tuple[int, ...] = ()  # when the user chose the articles: a story, a tag, their stars

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Run:
    id: int
    workflow: str
    definition: str
    request: Request
    review: bool
    status: Status
    message: str  # why it waits, was refused or failed
    suggestions: tuple[str, ...]  # after a refusal, topics that are covered
    attempt: int
    started: datetime


@dataclass(frozen=True)
class Event:
    """`start`, `note` and `section` show progress; the `result` events are the trace."""

    kind: Literal["start", "note", "section", "result"]
    position: int
    action: str
    goal: str = ""
    thought: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    risk: str = "read"
    observation: str = ""
    tokens: int = 0
    seconds: float = 0


class Runs:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(
        self, workflow: str, definition: str, request: Request, now: datetime, *, review: bool, occasion: str | None
    ) -> int:
        """An occasion that has its run already gives that one."""
        with self._db.write() as db:
            if occasion and (existing := self.for_occasion(occasion)):
                return existing.id
            row = {
                "workflow": workflow,
                "definition": definition,
                "request": request.text,
                "article_ids": json_list(request.article_ids),
                "review": review,
                "occasion": occasion,
                "status": "running",
                "started": to_seconds(now),
            }
            return int(db.table("runs").insert(row).last_rowid or 0)

    def get(self, run_id: int) -> Run | None:
        return next(iter(self._where("id = ?", [run_id])), None)

    def for_occasion(self, occasion: str) -> Run | None:
        return next(iter(self._where("occasion = ?", [occasion])), None)

    def recent(self, limit: int = 50, *, but_for: Sequence[str] = ()) -> list[Run]:
        """The newest first, leaving out the workflows in `but_for`."""
        test = "workflow not in (select value from json_each(?)) order by id desc limit ?"
        return self._where(test, [json_list(but_for), limit])

    def running(self) -> list[Run]:
        return self._where("status = 'running'", [])

    def last_done(self, workflow: str, before: int) -> Run | None:
        test = "workflow = ? and status = 'done' and id < ? order by id desc limit 1"
        return next(iter(self._where(test, [workflow, before])), None)

    def is_current(self, run: Run) -> bool:
        """False once the run was cancelled, or started again by someone else."""
        sql = "select 1 from runs where id = ? and attempt = ? and status = 'running'"
        return bool(self._db.value(sql, [run.id, run.attempt]))

    def move(self, run: Run, status: Status, message: str = "", suggestions: Sequence[str] = ()) -> bool:
        """Changes the status, unless the run has moved on since it was read."""
        sql = "update runs set status = ?, message = ?, suggestions = ? where id = ? and attempt = ? and status = ?"
        with self._db.write() as db:
            return (
                db.execute(sql, [status, message, json_list(suggestions), run.id, run.attempt, run.status]).rowcount > 0
            )

    def finish_step(self, run: Run, result: str, event: Event, now: datetime, *, then: Status) -> bool:
        with self._db.write() as db:
            if not self.move(run, then):
                return False
            db.execute("insert into run_results values (?, ?, ?)", [run.id, event.position, result])
            self.add_event(run.id, event, now)
            return True

    def revise(self, run: Run, result: str) -> bool:
        """Replaces the latest result of a waiting run with the user's version."""
        with self._db.write() as db:
            if run.status != "waiting" or not self.move(run, "waiting"):
                return False
            position = len(self.results(run.id)) - 1
            db.execute("replace into run_results values (?, ?, ?)", [run.id, position, result])
            return True

    def rewind(self, run_id: int, position: int) -> None:
        """Forgets the results from a step on, and starts a new attempt."""
        with self._db.write() as db:
            db.execute("delete from run_results where run_id = ? and position >= ?", [run_id, position])
            db.execute("update runs set status = 'running', message = '', attempt = attempt + 1 where id = ?", [run_id])

    def results(self, run_id: int) -> list[str]:
        return self._db.column("select result from run_results where run_id = ? order by position", [run_id])

    def add_event(self, run_id: int, event: Event, now: datetime) -> None:
        row = {**asdict(event), "arguments": json.dumps(event.arguments), "run_id": run_id, "at": to_seconds(now)}
        with self._db.write() as db:
            db.table("run_events").insert(row)

    def events(self, run_id: int) -> list[Event]:
        rows = self._db.read("select * from run_events where run_id = ? order by id", [run_id])
        return [_to_event(row) for row in rows]

    def _where(self, test: str, parameters: Sequence[Any]) -> list[Run]:
        return [_to_run(row) for row in self._db.read(f"select * from runs where {test}", parameters)]


def _to_event(row: sqlite3.Row) -> Event:
    values = {column.name: row[column.name] for column in fields(Event)}
    return Event(**values | {"arguments": json.loads(row["arguments"])})


def _to_run(row: sqlite3.Row) -> Run:
    return Run(
        id=row["id"],
        workflow=row["workflow"],
        definition=row["definition"],
        request=Request(row["request"], tuple(json.loads(row["article_ids"]))),
        review=bool(row["review"]),
        status=row["status"],
        message=row["message"],
        suggestions=tuple(json.loads(row["suggestions"])),
        attempt=row["attempt"],
        started=from_seconds(row["started"]),
    )
