"""One embedding an article, and finding the nearest among a million without keeping them in memory."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from catchup.store.database import Database, json_list

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

    Vector = NDArray[float32]

BLOCK = 512


class Vectors:
    """Vectors are stored and read under their model's name, since those of two models cannot be compared."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def exist(self) -> bool:
        return bool(self._db.value("select 1 from vector_signs"))

    def get(self, model: str, ids: Iterable[int]) -> dict[int, "Vector"]:
        import numpy as np

        sql = (
            "select article_id, vector from vectors where model = ? and article_id in (select value from json_each(?))"
        )
        rows = self._db.read(sql, [_number(model), json_list(ids)]).fetchall()
        if not rows:
            return {}
        matrix = np.frombuffer(b"".join(row[1] for row in rows), np.int8).reshape(len(rows), -1).astype(np.float32)
        matrix /= np.linalg.norm(matrix, axis=1, keepdims=True)
        return dict(zip((row[0] for row in rows), matrix, strict=True))

    def put(self, model: str, vectors: Mapping[int, "Vector"]) -> None:
        blocks: defaultdict[int, dict[int, bytes]] = defaultdict(dict)
        for article_id, vector in vectors.items():
            blocks[article_id // BLOCK][article_id % BLOCK] = _signs(vector)
        rows = [(_number(model), _quantised(vector), article_id) for article_id, vector in vectors.items()]
        with self._db.write() as db:
            db.conn.executemany("replace into vectors select id, ?, ? from articles where id = ?", rows)
            for block, changes in blocks.items():
                self._change_block(model, block, changes)

    def drop_signs(self, ids: Iterable[int]) -> None:
        """For deleted articles, which would go on taking places in every short list."""
        blocks: defaultdict[int, list[int]] = defaultdict(list)
        for article_id in ids:
            blocks[article_id // BLOCK].append(article_id % BLOCK)
        with self._db.write() as db:
            for block, places in blocks.items():
                signs = bytearray(self._db.value("select signs from vector_signs where block = ?", [block]) or b"")
                width = len(signs) // BLOCK
                for place in places:
                    signs[place * width : (place + 1) * width] = bytes(width)
                if any(signs):
                    db.conn.execute("update vector_signs set signs = ? where block = ?", [signs, block])
                else:
                    db.conn.execute("delete from vector_signs where block = ?", [block])

    def near(self, model: str, vector: "Vector", limit: int) -> list[int]:
        """The articles whose signs agree best with the vector's: a short list, to be measured properly."""
        import numpy as np

        wanted = np.frombuffer(_signs(vector), np.uint64)
        cursor = self._db.read("select block, signs from vector_signs where model = ?", [_number(model)])
        ids, distances = [], []
        while rows := cursor.fetchmany(32):
            signs = np.frombuffer(b"".join(row[1] for row in rows), np.uint64).reshape(-1, len(wanted))
            distance = np.zeros(len(signs), np.uint16)
            for column, word in zip(signs.T, wanted, strict=True):
                distance += np.bitwise_count(column ^ word)
            present = signs[:, 0] != 0
            ids.append((np.array([[row[0]] for row in rows]) * BLOCK + np.arange(BLOCK)).ravel()[present])
            distances.append(distance[present])
        if not ids:
            return []
        nearest: list[int] = np.concatenate(ids)[np.argsort(np.concatenate(distances), kind="stable")[:limit]].tolist()
        return nearest

    def _change_block(self, model: str, block: int, changes: Mapping[int, bytes]) -> None:
        width = len(next(iter(changes.values())))
        stored = self._db.value("select signs from vector_signs where block = ? and model = ?", [block, _number(model)])
        signs = bytearray(stored or BLOCK * width)
        for place, changed in changes.items():
            signs[place * width : (place + 1) * width] = changed
        with self._db.write() as db:
            db.conn.execute("replace into vector_signs values (?, ?, ?)", [block, _number(model), signs])


def _number(model: str) -> int:
    return zlib.crc32(model.encode())


def _quantised(vector: "Vector") -> bytes:
    return bytes((vector * (127 / abs(vector).max())).round().astype("int8").tobytes())


def _signs(vector: "Vector") -> bytes:
    """Padded to whole 64-bit words. The first bit is always set, which tells a vector from an empty place."""
    import numpy as np

    bits = np.pad(vector > 0, (0, -len(vector) % 64))
    bits[0] = True
    return np.packbits(bits).tobytes()
