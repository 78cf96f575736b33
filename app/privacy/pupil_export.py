"""A pupil's work for a parent to read, and everything that is stored about the pupil."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict

import sqlite_utils
from flask import render_template
from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser

from app.classes.store import Pupil
from app.core.database import Database
from app.core.store_files import SPARE_PREFIX
from app.core.templating import asset_path
from app.lessons.seats import seats_of
from app.lessons.store import lessons_of
from app.marking.rubric import CRITERIA
from app.notebook.store import quotations_of
from app.results.sheets import Sheet
from app.translations import ENGLISH, speaking

Row = dict[str, object]

_STYLES = ("core/base.css", "notebook/notebook.css", "results/sheet.css")
# These let a browser in, and say nothing about the pupil.
_SECRET_COLUMN = re.compile("token|hash|secret")


def pupil_html(database: Database, pupil: Pupil, teacher: int) -> bytes:
    """The pupil's page for each lesson, oldest first, and then her own notebook."""
    sheets = [
        Sheet.for_home(database, lesson, seat)
        for lesson in reversed(lessons_of(database, teacher))
        if lesson.class_id == pupil.class_id
        for seat in seats_of(database, lesson.id)
        if seat.pupil.id == pupil.id
    ]
    kept = quotations_of(database, pupil.id)
    styles = Markup("".join(asset_path(name).read_text("utf-8") for name in _STYLES))
    html = render_template(
        "privacy/readable.html", pupil=pupil, sheets=sheets, kept=kept, styles=styles
    )
    page = LexborHTMLParser(html)
    # The articles are on the school's network, which a parent cannot reach.
    page.unwrap_tags(["a"])
    page.strip_tags(["link"])
    return (page.html or "").encode()


def pupil_json(database: Database, pupil: Pupil, teacher: int) -> bytes:
    """With the plans of the pupil's lessons, which give the stored answers their meaning."""
    tables = stored_about(database, pupil.id)
    joined = {seat["study"] for seat in tables["seats"]}
    with speaking(ENGLISH):
        rubric = [str(criterion.name) for criterion in CRITERIA]
    document = {
        "about": (
            "Everything that Wikitrail stores about this pupil, table by table. Times are seconds "
            "since 1970 (UTC). Questions, choices and criteria are numbered from 0."
        ),
        **tables,
        "rubric": rubric,
        "studies": [
            {"id": lesson.id, "class": lesson.class_name, **asdict(lesson.plan)}
            for lesson in lessons_of(database, teacher)
            if lesson.id in joined
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def stored_about(database: Database, pupil: int) -> dict[str, list[Row]]:
    """By table: the rows that depend on the pupil, and those recorded under their readers.

    They are found from the schema, so that no new table is missed.
    """
    db = sqlite_utils.Database(database.connection, execute_plugins=False, recursive_triggers=False)
    conditions: dict[str, list[str]] = {}
    for name, condition in _dependants(db, "pupils", "id = :pupil"):
        conditions.setdefault(name, []).append(condition)
    for table in db.tables:
        if not table.name.startswith(SPARE_PREFIX) and "reader" in table.columns_dict:
            condition = "reader IN (SELECT reader FROM pupil_readers WHERE pupil = :pupil)"
            # Events are indexed by their visit, and not by their reader.
            if table.name == "events":
                condition = f"visit IN (SELECT id FROM visits WHERE {condition})"
            conditions.setdefault(table.name, []).append(condition)
    return {
        name: [
            {column: value for column, value in row.items() if not _SECRET_COLUMN.search(column)}
            for row in db.table(name).rows_where(" OR ".join(alternatives), {"pupil": pupil})
        ]
        for name, alternatives in conditions.items()
    }


def _dependants(db: sqlite_utils.Database, name: str, condition: str) -> Iterator[tuple[str, str]]:
    yield name, condition
    for table in db.tables:
        keys = db.execute(
            """SELECT "from", coalesce("to", 'rowid') FROM pragma_foreign_key_list(?)
               WHERE "table" = ?""",
            [table.name, name],
        )
        for column, target in keys.fetchall():
            inner = f'"{column}" IN (SELECT {target} FROM {name} WHERE {condition})'
            yield from _dependants(db, table.name, inner)
