"""Long-term memory: the preferences that the user has asked CatchUp to keep."""

from dataclasses import dataclass

from catchup.errors import BadInput
from catchup.store.database import Database

LONGEST_MEMORY = 200
MOST_MEMORIES = 30  # every prompt carries them all


@dataclass(frozen=True)
class Memory:
    id: int
    text: str


class Memories:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Memory]:
        """The oldest first."""
        return [Memory(*row) for row in self._db.read("select id, text from memories order by id")]

    def add(self, text: str) -> None:
        """Saying a thing again makes it the newest, and the newest of two that disagree wins."""
        with self._db.write() as db:
            db.execute("replace into memories (text) values (?)", [_tidied(text)])
            if len(self.all()) > MOST_MEMORIES:
                raise BadInput("The memory is full. Erase something first.")

    def edit(self, memory_id: int, text: str) -> None:
        with self._db.write() as db:
            if not db.execute(
                "update or replace memories set text = ? where id = ?", [_tidied(text), memory_id]
            ).rowcount:
                self.add(text)  # erased meanwhile, in another tab

    def erase(self, memory_id: int | None = None) -> None:
        """One, or all."""
        with self._db.write() as db:
            db.execute("delete from memories where id = coalesce(?, id)", [memory_id])


def _tidied(text: str) -> str:
    line = " ".join(text.split())
    if not line:
        raise BadInput("Say what to remember.")
    if len(line) > LONGEST_MEMORY:
        raise BadInput("A preference may have 200 characters at most.")
    return line
