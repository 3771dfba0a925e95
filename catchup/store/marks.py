"""Read and starred marks, and undoing them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from catchup.records import Selection
from catchup.store.database import Database, json_list
from catchup.store.selection import conditions

CHANGES_KEPT = 100


@dataclass(frozen=True, slots=True)
class Change:
    id: int  # what `undo` takes
    articles: int  # how many were not marked that way already


class Marks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def set(self, ids: Iterable[int], *, read: bool | None = None, starred: bool | None = None) -> Change:
        """Reading an article reads its copies in other feeds too; a star stays on the one that was chosen."""
        chosen = json_list(ids)
        undo: dict[str, tuple[bool, list[int]]] = {}
        with self._db.write() as db:
            if read is not None:
                undo["read"] = (not read, self._update(self._with_copies(chosen), "read", read))
            if starred is not None:
                undo["starred"] = (not starred, self._update(chosen, "starred", starred))
            [change_id] = self._db.column("insert into changes (undo) values (?) returning id", [json.dumps(undo)])
            db.execute("delete from changes where id <= ?", [change_id - CHANGES_KEPT])
        return Change(change_id, len({article_id for _, changed in undo.values() for article_id in changed}))

    def set_all(self, selection: Selection, *, read: bool | None = None, starred: bool | None = None) -> Change:
        where, parameters = conditions(selection)
        ids = self._db.column(f"select articles.id from articles where {where}", parameters)
        return self.set(ids, read=read, starred=starred)

    def undo(self, change_id: int) -> bool:
        """Puts back exactly the marks that a change altered. False if it is too old, or undone already."""
        with self._db.write():
            found = self._db.column("delete from changes where id = ? returning undo", [change_id])
            for undo in found:
                for mark, (value, ids) in json.loads(undo).items():
                    self._update(json_list(ids), mark, value)
        return bool(found)

    def _with_copies(self, ids: str) -> str:
        sql = """with originals as (
                     select coalesce(copy_of, id) as id from articles where id in (select value from json_each(?)))
                 select id from originals union select id from articles where copy_of in originals"""
        return json_list(self._db.column(sql, [ids]))

    def _update(self, ids: str, mark: str, value: bool) -> list[int]:
        listed = "id in (select value from json_each(:ids))"
        sql = f"update articles set {mark} = :value where {listed} and {mark} != :value returning id"
        return self._db.column(sql, {"ids": ids, "value": value})
