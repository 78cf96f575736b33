"""What teachers have hidden, for a lesson or the whole site, and what a request may see."""

import json
from functools import lru_cache
from typing import cast

from app.books.catalogue import FIRST, BookId
from app.books.registry import OpenBook, open_book, open_books
from app.core.database import Database
from app.core.services import database, per_request
from app.core.terms import reading_terms
from recommender.library import Library
from recommender.library.library import library_cache
from recommender.library.records import ArticleId
from recommender.library.view import Kind, Selection, View, select_subject
from recommender.titles import Title


def hide(
    database: Database, lesson: int | None, selection: Selection, book: BookId = FIRST
) -> None:
    database.execute(
        "INSERT OR IGNORE INTO hidden (study, book, kind, name, members) VALUES (?, ?, ?, ?, ?)",
        *(lesson, book, selection.kind, selection.name, selection.members),
    )


def unhide(database: Database, lesson: int | None, rule: int) -> None:
    database.execute("DELETE FROM hidden WHERE study IS ? AND id = ?", lesson, rule)


def copy_rules(database: Database, source: int, target: int) -> None:
    database.execute(
        "INSERT INTO hidden (study, book, kind, name, members)"
        " SELECT ?, book, kind, name, members FROM hidden WHERE study = ? ORDER BY id",
        *(target, source),
    )


def record_members(database: Database, library: Library, book: BookId = FIRST) -> None:
    """Before a library is replaced: the next may name its subjects otherwise."""
    with database.transaction():
        sql = "SELECT id, name, members FROM hidden WHERE book = ? AND kind = ?"
        for rule, name, members in database.query(sql, book, Kind.SUBJECT):
            titles = json.loads(members) + json.loads(select_subject(library, name).members)
            together = json.dumps(list(dict.fromkeys(titles)), ensure_ascii=False)
            database.execute("UPDATE hidden SET members = ? WHERE id = ?", together, rule)
        # So that a running server reads the rules again.
        database.execute("UPDATE hidden_changes SET count = count + 1")


def rules_of(
    database: Database, lesson: int | None, book: BookId | None = None
) -> dict[int, Selection]:
    """Newest first, by id. Those of every book, unless one is named."""
    rows = database.query(
        "SELECT id, kind, name, members FROM hidden"
        " WHERE study IS ? AND book = ifnull(?, book) ORDER BY id DESC",
        *(lesson, book),
    )
    return {rule: Selection(Kind(kind), name, members) for rule, kind, name, members in rows}


def in_force(database: Database, lesson: int | None, book: BookId = FIRST) -> frozenset[Selection]:
    """The site's rules and the lesson's. This reads one row unless they have changed."""
    [(changes,)] = database.query("SELECT count FROM hidden_changes")
    return _in_force(database, lesson, book, changes)


def stamp(database: Database, lesson: int | None) -> str:
    """Changes with the site's rules and the lesson's, but not with another lesson's."""
    sql = "SELECT count(*), max(id) FROM hidden WHERE ifnull(study, 0) IN (0, ?)"
    [(rules, newest)] = database.query(sql, lesson)
    return f"{rules}.{newest or 0}"


@lru_cache(maxsize=128)
def _in_force(
    database: Database, lesson: int | None, book: BookId, _changes: int
) -> frozenset[Selection]:
    return frozenset(
        rule for scope in {None, lesson} for rule in rules_of(database, scope, book).values()
    )


def readable_books() -> dict[BookId, OpenBook]:
    """Those that the request's lesson allows: none, if all of them have since been removed."""
    allowed = reading_terms().books
    return {name: book for name, book in open_books().items() if not allowed or name in allowed}


@per_request
def visible_library(book: BookId | None = None) -> View:
    """The request's book, unless another is named."""
    return view_for(reading_terms().lesson_id, book) if book else visible_library(open_book().id)


def view_for(lesson: int | None, book: BookId | None = None) -> View:
    opened = open_book(book)
    view = _view if opened.is_built else _archive_view
    return view(opened.library, in_force(database(), lesson, opened.id))


def hidden_articles(book: BookId | None = None) -> frozenset[ArticleId]:
    return visible_library(book).hidden


def hidden_titles(book: BookId | None = None) -> frozenset[Title]:
    return visible_library(book).hidden_titles


# Lessons that hide nothing of their own share the site's view.
@library_cache(maxsize=16)
def _view(library: Library, rules: frozenset[Selection]) -> View:
    return View(library, (article for rule in rules for article in rule.articles(library)))


@library_cache(maxsize=16)
def _archive_view(library: Library, rules: frozenset[Selection]) -> View:
    # These bring the indexer's renderer, which only a book that is not built yet needs.
    from app.books.archive import ArchiveLibrary
    from app.books.archive_tools import ArchiveView

    return ArchiveView(cast(ArchiveLibrary, library), rules)
