"""Reading and writing what readers do."""

import json
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from app.books.catalogue import FIRST, BookId
from app.core.database import Database, if_possible
from app.core.store_files import room_needed
from app.tracking.erasing import remove_reading
from app.tracking.events import (
    CARRIED_MOVES,
    CARRIED_PAGES,
    IDLE_SECONDS,
    RECENT_MOVES,
    RECENT_QUERIES,
    RECENT_VISITS,
    Event,
    Visit,
)
from recommender.graph.navigation import Move
from recommender.titles import Title

Reader = str
_Read = TypeVar("_Read", bound=Callable[..., Any])
# Begins a pupil's readers, so that one who has been deleted is never taken for the public.
PUPIL_PREFIX = "pupil-"

# A page retracts its view on arrival. The limit keeps a pupil from unsaying a lesson's reading.
_RETRACTABLE_SECONDS = 10
_AMONG = "reader IN (SELECT value FROM json_each(?))"
_VISITS_WITH_READING = (
    f"SELECT id FROM visits WHERE {_AMONG}"
    " AND EXISTS (SELECT 1 FROM events WHERE visit = visits.id AND kind = 'view' AND book = ?)"
)


class EarlierVisit(NamedTuple):
    last_read_at: float
    # Each once, in the order first read.
    titles: list[Title]


def own_reader(pupil: int) -> Reader:
    """For what she reads outside lessons, as the view `pupil_readers` spells it."""
    return f"{PUPIL_PREFIX}own-{pupil}"


def readers_of(database: Database, pupil: int) -> tuple[Reader, ...]:
    rows = database.query("SELECT reader FROM pupil_readers WHERE pupil = ?", pupil)
    return tuple(reader for (reader,) in rows)


def may_record(database: Database, reader: Reader) -> bool:
    """Ask inside the transaction: a teacher may have erased the pupil since the request began."""
    sql = (
        "SELECT 1 FROM pupils"
        " WHERE id = (SELECT pupil FROM pupil_readers WHERE reader = ?) AND consent"
    )
    return not reader.startswith(PUPIL_PREFIX) or bool(database.query(sql, reader))


def _if_damaged(nothing: Callable[[], object]) -> Callable[[_Read], _Read]:
    """Reading goes on without the reader's past, if that cannot be read."""

    def decorate(read: _Read) -> _Read:
        @wraps(read)
        def tolerant(self: "Activity", *args: object, **options: object) -> object:
            with self.database.damage.tolerated():
                return read(self, *args, **options)
            return nothing()

        return cast(_Read, tolerant)

    return decorate


class Activity:
    """A visit and its searches span the books. What was read or dismissed is one book's.

    `carried` names all of a pupil's readers whose history and dismissals count as one.
    """

    def __init__(
        self, database: Database, book: BookId = FIRST, carried: Sequence[Reader] = ()
    ) -> None:
        self.database = database
        self.book = book
        self._carried = carried

    @_if_damaged(Visit)
    def visit(self, reader: Reader) -> Visit:
        """The reader's visit in progress, which is empty after a long pause."""
        connection = self.database.connection
        visit = _open_visit(connection, reader, self.database.clock())
        current = _reading(
            connection,
            self._names(reader),
            self.book,
            [] if visit is None else [visit],
            _queries(connection, visit),
        )
        if not self._carried or len(current.moves) >= CARRIED_MOVES:
            return current
        latest = connection.execute(
            f"SELECT title FROM events WHERE visit = ({_VISITS_WITH_READING} AND id IS NOT ?"
            " ORDER BY id DESC LIMIT 1) AND kind = 'view' AND book = ?"
            " GROUP BY title ORDER BY max(seq) DESC LIMIT ?",
            [self._names(reader), self.book, visit, self.book, CARRIED_PAGES],
        ).fetchall()
        return replace(current, carried=tuple(title for (title,) in latest))

    @_if_damaged(Visit)
    def history(self, reader: Reader) -> Visit:
        """The latest visits in which the reader read something, however long ago, as one."""
        connection, names = self.database.connection, self._names(reader)
        visits = connection.execute(
            f"{_VISITS_WITH_READING} ORDER BY id DESC LIMIT ?", [names, self.book, RECENT_VISITS]
        )
        return _reading(
            connection, names, self.book, [visit for (visit,) in visits], self.queries(reader)
        )

    @_if_damaged(list)
    def earlier_visits(self, reader: Reader, limit: int) -> list[EarlierVisit]:
        """The finished visits in which the reader read something, latest first."""
        connection = self.database.connection
        current = _open_visit(connection, reader, self.database.clock())
        visits = connection.execute(
            f"{_VISITS_WITH_READING} AND id IS NOT ? ORDER BY id DESC LIMIT ?",
            [self._names(reader), self.book, current, limit],
        ).fetchall()
        return [_earlier_visit(connection, visit, self.book) for (visit,) in visits]

    @_if_damaged(lambda: None)
    def latest_book(self, reader: Reader) -> BookId | None:
        """The book of the last article that the reader opened."""
        rows = self.database.query(
            "SELECT book FROM visits JOIN events ON visit = visits.id"
            f" WHERE visits.{_AMONG} AND kind = 'view' ORDER BY visits.id DESC, seq DESC LIMIT 1",
            self._names(reader),
        )
        return rows[0][0] if rows else None

    @_if_damaged(tuple)
    def queries(self, reader: Reader) -> tuple[str, ...]:
        """What the reader last searched for in this visit, oldest first."""
        connection = self.database.connection
        return _queries(connection, _open_visit(connection, reader, self.database.clock()))

    @_if_damaged(bool)
    def has_just_moved(self, reader: Reader, seconds: float) -> bool:
        """Whether the reader opened an article this recently, and no other page since."""
        now = self.database.clock()
        latest = self.database.query(
            "SELECT kind, at FROM events WHERE visit = ? AND kind IN ('view', 'search')"
            " ORDER BY seq DESC LIMIT 1",
            _open_visit(self.database.connection, reader, now),
        )
        # A search that is repeated leaves no event, only a request.
        since = "SELECT 1 FROM requests WHERE reader = ? AND is_page AND at > ? LIMIT 1"
        return any(
            kind == "view"
            and abs(now - at) < seconds
            and not self.database.query(since, reader, at)
            for kind, at in latest
        )

    @_if_damaged(bool)
    def has_room_for(self, reader: Reader) -> bool:
        """Anyone can make readers and events without end, so the last of the disk is for pupils."""
        store = self.database.path
        if shutil.disk_usage(store).free >= room_needed(store.stat().st_size):
            return True
        return bool(self.database.query("SELECT 1 FROM pupil_readers WHERE reader = ?", reader))

    def record(self, reader: Reader, events: Iterable[Event]) -> None:
        """Append events to the reader's visit, starting one if need be."""
        if not self.has_room_for(reader):
            return
        # Not synced one by one: a power cut may cost the last few views, and nothing else.
        with if_possible(), self.database.transaction(durable=False) as connection:
            if not may_record(self.database, reader):
                return
            now = self.database.clock()
            visit = _open_visit(connection, reader, now)
            if visit is None:
                visit = connection.execute(
                    "INSERT INTO visits (reader, started_at, last_at) VALUES (?, ?, ?)",
                    [reader, now, now],
                ).lastrowid
            else:
                connection.execute("UPDATE visits SET last_at = ? WHERE id = ?", [now, visit])
            for event in events:
                row = {"at": now, "visit": visit, "reader": reader, "kind": event.kind}
                _append(connection, row | vars(event) | {"book": self.book})

    def relabel_as_reload(self, reader: Reader, page: str) -> None:
        """Take back a view that turned out to be the browser fetching a page of its history."""
        with if_possible(), self.database.transaction() as connection:
            connection.execute(
                "UPDATE events SET kind = 'reload', arrival = NULL, source = NULL"
                " WHERE visit = ? AND kind = 'view' AND page = ?",
                [_open_visit(connection, reader, self.database.clock()), page],
            )

    def dismiss(self, reader: Reader, title: Title) -> None:
        with self.database.transaction():
            if may_record(self.database, reader):
                sql = "INSERT OR IGNORE INTO dismissals VALUES (?, ?, ?)"
                self.database.execute(sql, reader, title, self.book)

    def restore(self, reader: Reader, title: Title) -> None:
        """Undo a dismissal."""
        with self.database.transaction() as connection:
            connection.execute(
                f"DELETE FROM dismissals WHERE {_AMONG} AND book = ? AND title = ?",
                [self._names(reader), self.book, title],
            )

    def forget(self, reader: Reader) -> None:
        """Delete everything about the reader, from the tables and from the files."""
        if remove_reading(self.database, "SELECT ?", reader):
            self.database.erase_deleted()

    def _names(self, reader: Reader) -> str:
        return json.dumps(self._carried or [reader])


def retract_since(database: Database, reader: Reader, since: float) -> None:
    """Delete what was recorded in the last few seconds, from `since` on."""
    now = database.clock()
    recent = (reader, max(now - _RETRACTABLE_SECONDS, since), now)
    visits = "SELECT id FROM visits WHERE reader = ?"
    with database.transaction():
        database.execute(
            f"DELETE FROM events WHERE visit IN ({visits}) AND at BETWEEN ? AND ?", *recent
        )
        database.execute("DELETE FROM requests WHERE reader = ? AND at BETWEEN ? AND ?", *recent)
        database.execute(
            "DELETE FROM visits WHERE reader = ?"
            " AND NOT EXISTS (SELECT 1 FROM events WHERE visit = visits.id)",
            reader,
        )
        database.erase_deleted()


def _open_visit(connection: sqlite3.Connection, reader: Reader, now: float) -> int | None:
    latest = connection.execute(
        "SELECT id, last_at FROM visits WHERE reader = ? ORDER BY id DESC LIMIT 1", [reader]
    ).fetchone()
    # A clock that was set back gives a negative pause, and the visit carries on.
    return latest[0] if latest and now - latest[1] < IDLE_SECONDS else None


def _queries(connection: sqlite3.Connection, visit: int | None) -> tuple[str, ...]:
    latest = connection.execute(
        "SELECT query FROM events WHERE visit = ? AND kind = 'search' ORDER BY seq DESC LIMIT ?",
        [visit, RECENT_QUERIES],
    ).fetchall()
    return tuple(query for (query,) in reversed(latest))


def _reading(
    connection: sqlite3.Connection,
    names: str,
    book: BookId,
    latest_first: list[int],
    queries: tuple[str, ...],
) -> Visit:
    dismissals = connection.execute(
        f"SELECT title FROM dismissals WHERE {_AMONG} AND book = ?", [names, book]
    )
    dismissed = frozenset(title for (title,) in dismissals)
    moves: list[Move] = []
    read: set[Title] = set()
    for visit in latest_first:
        latest = connection.execute(
            "SELECT title, source FROM events WHERE visit = ? AND kind = 'view' AND book = ?"
            " ORDER BY seq DESC LIMIT ?",
            [visit, book, RECENT_MOVES - len(moves)],
        ).fetchall()
        moves += map(Move._make, latest)
        if len(moves) < RECENT_MOVES:
            read.update(title for title, _ in latest)
        else:
            read.update(_all_titles(connection, visit, book))
    return Visit(tuple(reversed(moves)), frozenset(read), dismissed, queries)


def _earlier_visit(connection: sqlite3.Connection, visit: int, book: BookId) -> EarlierVisit:
    pages = connection.execute(
        "SELECT title, max(at) FROM events WHERE visit = ? AND kind = 'view' AND book = ?"
        " GROUP BY title ORDER BY min(seq)",
        [visit, book],
    ).fetchall()
    return EarlierVisit(max((at for _, at in pages), default=0), [title for title, _ in pages])


def _all_titles(connection: sqlite3.Connection, visit: int, book: BookId) -> set[Title]:
    # One row, not one per title: every row fetched is a chance to lose the interpreter lock.
    (titles,) = connection.execute(
        "SELECT json_group_array(title) FROM events WHERE visit = ? AND kind = 'view' AND book = ?",
        [visit, book],
    ).fetchone()
    return set(json.loads(titles))


def _append(connection: sqlite3.Connection, row: dict[str, object]) -> None:
    values = [
        json.dumps(value, ensure_ascii=False) if isinstance(value, tuple) else value
        for value in row.values()
    ]
    # The conflict is a second click on the same suggestion, as when its address is reloaded.
    connection.execute(
        f"INSERT INTO events ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        " ON CONFLICT DO NOTHING",
        values,
    )
