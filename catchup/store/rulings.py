"""What the user's rules have done to articles."""

from collections.abc import Mapping, Set

from catchup.store.database import Database


class Rulings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def apply(self, actions: Mapping[int, Set[str]]) -> None:
        """Muting follows the rules as they are now. Starring and marking as read happen once to an article."""
        sql = """update articles set muted = :mute,
            starred = starred or :star > starred_by_rule, starred_by_rule = max(starred_by_rule, :star),
            read = read or :read > read_by_rule, read_by_rule = max(read_by_rule, :read)
            where id = :id and (muted != :mute or :star > starred_by_rule or :read > read_by_rule)"""
        rows = [
            {"id": article_id, **{action: action in taken for action in ("mute", "star", "read")}}
            for article_id, taken in actions.items()
        ]
        with self._db.write() as db:
            db.conn.executemany(sql, rows)

    def open_to_review(self, newest: int) -> list[int]:
        """The articles that a change of rules reaches: the newest, and all that are muted."""
        sql = """select * from (select id from articles order by date desc limit ?)
            union select id from articles where muted order by 1 desc"""
        return self._db.column(sql, [newest])
