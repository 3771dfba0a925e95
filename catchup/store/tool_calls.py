"""The calls of tools that a run has made, or waits to make."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from catchup.store.database import Database

Risk = Literal["read", "change", "send"]
State = Literal["proposed", "allowed", "started", "done", "failed", "declined", "blocked"]


@dataclass(frozen=True)
class ToolCall:
    id: int
    run_id: int
    tool: str
    arguments: dict[str, Any]
    risk: Risk
    state: State
    thought: str
    dictated: bool  # the request itself spelled it out, so no model had a part in it
    result: str  # JSON, once it has ended


class ToolCalls:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(
        self, run_id: int, tool: str, arguments: Mapping[str, Any], risk: Risk, *, thought: str, dictated: bool
    ) -> ToolCall:
        """Only a call that reads is allowed from the start."""
        state: State = "allowed" if risk == "read" else "proposed"
        sql = "insert into tool_calls values (null, ?, ?, ?, ?, ?, ?, ?, '') returning *"
        with self._db.write() as db:
            [row] = db.execute(sql, [run_id, tool, json.dumps(arguments), risk, state, thought, dictated]).fetchall()
        return _to_call(row)

    def get(self, call_id: int) -> ToolCall | None:
        return next(map(_to_call, self._db.read("select * from tool_calls where id = ?", [call_id])), None)

    def of(self, run_id: int) -> list[ToolCall]:
        return list(map(_to_call, self._db.read("select * from tool_calls where run_id = ? order by id", [run_id])))

    def move(self, call_id: int, before: State, after: State, result: str = "") -> bool:
        """False if the call is no longer in the state `before`: of two who try, one succeeds."""
        sql = "update tool_calls set state = ?, result = ? where id = ? and state = ?"
        with self._db.write() as db:
            return db.execute(sql, [after, result, call_id, before]).rowcount > 0


def _to_call(row: sqlite3.Row) -> ToolCall:
    values: dict[str, Any] = {**row, "arguments": json.loads(row["arguments"]), "dictated": bool(row["dictated"])}
    return ToolCall(**values)
