"""What reports read from the store. A query for a few readers never scans the others' rows."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

from app.books.built import main_book_id
from app.books.catalogue import BookId
from app.core.database import Database
from app.core.store_files import FILE_NAME, StoreError
from app.tracking.store import PUPIL_PREFIX, Reader, own_reader
from recommender.graph.navigation import Move

_ANALYSED = """
    SELECT reader, pupil FROM pupil_readers WHERE pupil IN (
        SELECT pupils.id FROM classes CROSS JOIN pupils ON classes.id = class
        WHERE consent AND NOT is_preview AND NOT is_simulated AND teacher = coalesce(:who, teacher)
    )
"""
_PUBLIC = f"coalesce(reader, '') NOT GLOB '{PUPIL_PREFIX}*'"
_DURING = "at >= :start AND at < :end"
# With a plus, SQLite passes over the index of times, for the visits' or for a plain scan.
_DURING_UNINDEXED = "+at >= :start AND +at < :end"
_LISTED = "reader IN (SELECT value FROM json_each(:who))"
# Going back can leave two events for one page: the fetch, and the script's report.
_ARTICLES = "kind IN ('view', 'reload') GROUP BY +visit, page, book, title"
_BATCH = 500

Rows = Iterator[Any]


@dataclass(frozen=True)
class Records:
    """The events and requests of some readers, from `start` up to but excluding `end`."""

    database: Database
    events_wanted: str
    requests_wanted: str
    values: dict[str, object]

    @classmethod
    def of_readers(
        cls, database: Database, readers: Iterable[Reader], start: float, end: float
    ) -> Self:
        values = {"who": json.dumps(list(readers)), "start": start, "end": end}
        events = f"visit IN (SELECT id FROM visits WHERE {_LISTED}) AND {_DURING_UNINDEXED}"
        return cls(database, events, f"{_LISTED} AND {_DURING_UNINDEXED}", values)

    @classmethod
    def of_site(cls, database: Database, teacher: int | None, start: float, end: float) -> Self:
        """Robots, the public, and the real pupils of this teacher or, given None, of any."""
        values: dict[str, object] = {"who": teacher, "start": start, "end": end}
        has_period = (start, end) != (-math.inf, math.inf)
        whose = f"({_PUBLIC} OR reader IN (SELECT reader FROM ({_ANALYSED})))"
        wanted = f"{whose} AND {_DURING if has_period else _DURING_UNINDEXED}"
        if teacher is None:
            return cls(database, wanted, wanted, values)
        # The visits are found once, so that a report's queries do not each sift other classes'.
        sql = f"SELECT json_group_array(id) FROM visits WHERE {whose}"
        if has_period:
            sql += f" AND id IN (SELECT visit FROM events WHERE {_DURING})"
        [(values["visits"],)] = database.connection.execute(sql, values)
        events = f"visit IN (SELECT value FROM json_each(:visits)) AND {_DURING_UNINDEXED}"
        return cls(database, events, wanted, values)

    def of_the_public(self) -> Self:
        """Those of these records that are no pupil's."""
        public = f" AND {_PUBLIC}"
        return replace(
            self,
            events_wanted=self.events_wanted + public,
            requests_wanted=self.requests_wanted + public,
        )

    @property
    def main_book(self) -> BookId:
        return main_book_id(self.database.path.parent)

    def articles(self) -> Rows:
        """Time, reader, book, title, bytes, and whether it was a move rather than a reload."""
        return self._events(
            "min(at), reader, book, title, max(bytes), max(kind = 'view')", _ARTICLES
        )

    def article_batches(self) -> Iterator[list[Any]]:
        """Time, reader, "book/title" and bytes."""
        rows = self._events("min(at), reader, book || '/' || title, max(bytes)", _ARTICLES)
        while batch := list(islice(rows, _BATCH)):
            yield batch

    def moves(self, book: BookId) -> Rows:
        """Visit, title and source, a visit at a time and in order."""
        return self._events(
            "visit, title, source", "kind = 'view' AND book = :book ORDER BY visit, seq", book=book
        )

    def books(self) -> set[BookId]:
        return {book for (book,) in self._events("DISTINCT book", "kind = 'view'")}

    def searches(self) -> Rows:
        return self._events("at, reader, query, results, bytes", "kind = 'search'")

    def suggestions(self) -> Rows:
        """Whether lists were beside an article, their history, and how many pages had that one.

        A history has a line for each list and each later click that fits it: the list's method,
        its length, and the position chosen or 0. Several lines each begin with the list's `seq`.
        """
        wanted = self.events_wanted
        # The offset keeps SQLite from sorting the lists' whole text, and parsing it twice.
        return self.database.connection.execute(
            f"""WITH lists AS (
                SELECT seq AS list, page AS shown_on, method AS way, suggestions AS titles,
                    coalesce(title, '') != '' AS is_panel
                FROM events WHERE kind = 'shown' AND {wanted}
            ), lines AS (
                SELECT list, shown_on, is_panel,
                    way || ' ' || json_array_length(titles) || ' ' || coalesce(position, 0) AS line
                FROM lists LEFT JOIN events INDEXED BY one_click
                ON kind = 'click' AND page = shown_on AND seq > list AND {wanted}
                    AND title = json_extract(titles, printf('$[%d]', max(position - 1, 0)))
                LIMIT -1 OFFSET 0
            ), pages AS (
                SELECT is_panel,
                    iif(count(*) = 1, line, group_concat(list || ' ' || line, char(10))) AS history
                FROM lines GROUP BY shown_on, is_panel
            ) SELECT is_panel, history, count(*) FROM pages GROUP BY is_panel, history""",
            self.values,
        )

    def requests(self) -> Rows:
        return self.database.connection.execute(
            "SELECT at, reader, address, status, bytes, is_page FROM requests"
            f" WHERE {self.requests_wanted}",
            self.values,
        )

    def _events(self, columns: str, rest: str, **values: object) -> Rows:
        return self.database.connection.execute(
            f"SELECT {columns} FROM events WHERE {self.events_wanted} AND {rest}",
            self.values | values,
        )


def pupils_by_reader(database: Database, teacher: int | None = None) -> dict[Reader, Reader]:
    """One name for each pupil in `Records.of_site`, who has another reader in every lesson."""
    rows = database.connection.execute(_ANALYSED, {"who": teacher})
    return {reader: own_reader(pupil) for reader, pupil in rows}


def has_more_events(database: Database, limit: int, start: float, end: float) -> bool:
    sql = "SELECT 1 FROM events WHERE at >= ? AND at < ? LIMIT 1 OFFSET ?"
    return bool(database.query(sql, start, end, limit))


def stored_visits(data_dir: Path, book: BookId | None = None) -> list[tuple[str, list[Move]]]:
    """Each real visit's moves in one book, by default the main one.

    A visit's name never changes, and does not identify the reader.
    """
    if not (data_dir / FILE_NAME).is_file():
        raise StoreError(
            f"There is no activity in {data_dir} yet. Name a file of trails, or let readers use "
            "the site first."
        )
    database = Database(data_dir)
    try:
        views = Records.of_site(database, None, -math.inf, math.inf).moves(
            book or main_book_id(data_dir)
        )
        return [
            (f"visit {visit}", [Move(title, source) for _, title, source in rows])
            for visit, rows in groupby(views, itemgetter(0))
        ]
    finally:
        database.disconnect()
