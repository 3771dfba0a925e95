"""Conversations with the assistant, turn by turn."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from catchup.clock import from_seconds, to_seconds
from catchup.store.database import Database
from catchup.store.posts import Post
from catchup.store.serialising import from_json, to_json


@dataclass(frozen=True)
class Turn:
    id: int  # its run's
    conversation_id: int
    at: datetime
    text: str
    subject: str
    answer: Post | None


@dataclass(frozen=True)
class Conversation:
    id: int
    title: str
    at: datetime  # of its last turn
    waits: bool  # for the user's yes


class Conversations:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add_turn(self, conversation_id: int | None, run_id: int, text: str, now: datetime) -> Turn:
        """Without a conversation, it opens one."""
        with self._db.write() as db:
            conversation = conversation_id or int(db.execute("insert into conversations default values").lastrowid or 0)
            row = {"id": run_id, "conversation_id": conversation, "at": to_seconds(now), "text": text}
            db.table("turns").insert(row)
        return Turn(run_id, conversation, now, text, "", None)

    def turn(self, run_id: int) -> Turn | None:
        return next(iter(self._turns("id = ?", [run_id])), None)

    def turns(self, conversation_id: int, after: int = 0) -> list[Turn]:
        return self._turns("conversation_id = ? and id > ? order by id", [conversation_id, after])

    def recent(self, limit: int) -> list[Conversation]:
        """The one last spoken in comes first."""
        sql = """select conversation_id, (select text from turns where id = first), at, waits from (
            select conversation_id, min(id) as first, max(id) as last, max(at) as at, max(status = 'waiting') as waits
            from turns join runs using (id) group by conversation_id
        ) order by last desc limit ?"""
        return [Conversation(row[0], row[1], from_seconds(row[2]), bool(row[3])) for row in self._db.read(sql, [limit])]

    def set_subject(self, run_id: int, subject: str) -> None:
        with self._db.write() as db:
            db.execute("update turns set subject = ? where id = ?", [subject, run_id])

    def set_answer(self, answer: Post) -> None:
        with self._db.write() as db:
            db.execute("update turns set answer = ? where id = ?", [to_json(answer), answer.id])

    def summary(self, conversation_id: int) -> tuple[str, int]:
        """What the older turns were about, and the last turn that it covers."""
        row = self._db.read("select summary, summarised_to from conversations where id = ?", [conversation_id])
        return next(((summary, last) for summary, last in row), ("", 0))

    def set_summary(self, last: Turn, summary: str) -> None:
        sql = "update conversations set summary = ?, summarised_to = ? where id = ?"
        with self._db.write() as db:
            db.execute(sql, [summary, last.id, last.conversation_id])

    def erase(self, conversation_id: int, workflows: Sequence[str]) -> None:
        """With the runs of these workflows, and what the model said in them."""
        ours = f"""select runs.id from turns join runs using (id)
            where conversation_id = ? and workflow in ({", ".join("?" * len(workflows))})"""
        with self._db.write() as db:
            # The rows stay, because the day's budget is counted from them.
            forget = f"update calls set key = randomblob(32), answer = '', run_id = null where run_id in ({ours})"
            for sql in (forget, f"delete from runs where id in ({ours})"):
                db.execute(sql, [conversation_id, *workflows])
            db.execute("delete from conversations where id = ?", [conversation_id])

    def _turns(self, test: str, parameters: Sequence[int]) -> list[Turn]:
        return [_to_turn(row) for row in self._db.read(f"select * from turns where {test}", parameters)]


def _to_turn(row: sqlite3.Row) -> Turn:
    answer = from_json(Post, row["answer"]) if row["answer"] else None
    return Turn(row["id"], row["conversation_id"], from_seconds(row["at"]), row["text"], row["subject"], answer)
