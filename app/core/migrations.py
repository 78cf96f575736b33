"""The schema, as the steps that build it. Add steps; never edit a released one."""

import json
import secrets
import sqlite3
from pathlib import Path

from sqlite_utils import Database, Migrations

migrations = Migrations("activity")


@migrations()
def create_secret_key(db: Database) -> None:
    db.execute("CREATE TABLE secret_key (value TEXT NOT NULL)")
    db.execute("INSERT INTO secret_key VALUES (?)", [secrets.token_hex(32)])


@migrations()
def create_activity(db: Database) -> None:
    db.execute(
        """CREATE TABLE visits (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            reader TEXT NOT NULL,
            started_at REAL NOT NULL,
            last_at REAL NOT NULL
        )"""
    )
    db.execute("CREATE INDEX visits_by_reader ON visits (reader)")
    db.execute(
        """CREATE TABLE events (
            seq INTEGER PRIMARY KEY AUTOINCREMENT,
            at REAL NOT NULL,
            visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
            reader TEXT NOT NULL,
            kind TEXT NOT NULL,
            page TEXT,
            title TEXT,
            arrival TEXT,
            source TEXT,
            bytes INTEGER,
            method TEXT,
            suggestions TEXT,
            position INTEGER,
            query TEXT,
            results INTEGER
        )"""
    )
    db.execute("CREATE INDEX events_by_visit ON events (visit, kind)")
    db.execute("CREATE INDEX titles_by_visit ON events (visit, kind, title) WHERE kind = 'view'")
    db.execute("CREATE UNIQUE INDEX one_click ON events (page, position) WHERE kind = 'click'")
    db.execute(
        """CREATE TABLE dismissals (
            reader TEXT NOT NULL,
            title TEXT NOT NULL,
            UNIQUE (reader, title)
        )"""
    )


@migrations()
def create_school(db: Database) -> None:
    _run_script(db, "school.sql")


@migrations()
def create_marking(db: Database) -> None:
    _run_script(db, "marking.sql")


@migrations()
def create_accounts(db: Database) -> None:
    _run_script(db, "accounts.sql")


@migrations()
def create_progress(db: Database) -> None:
    _run_script(db, "progress.sql")


@migrations()
def create_lesson(db: Database) -> None:
    _run_script(db, "lesson.sql")


@migrations()
def create_hidden(db: Database) -> None:
    _run_script(db, "hidden.sql")


@migrations()
def create_requests(db: Database) -> None:
    _run_script(db, "requests.sql")


@migrations()
def create_knowledge(db: Database) -> None:
    _run_script(db, "knowledge.sql")


@migrations()
def create_jobs(db: Database) -> None:
    _run_script(db, "jobs.sql")


@migrations()
def create_forecast(db: Database) -> None:
    _run_script(db, "forecast.sql")


@migrations()
def add_reading_levels(db: Database) -> None:
    _run_script(db, "levels.sql")


@migrations()
def create_upkeep(db: Database) -> None:
    _run_script(db, "upkeep.sql")


@migrations()
def keep_versions(db: Database) -> None:
    _run_script(db, "versions.sql")


@migrations()
def keep_seats(db: Database) -> None:
    _run_script(db, "seating.sql")


@migrations()
def close_tests(db: Database) -> None:
    _run_script(db, "closing.sql")


@migrations()
def date_consent(db: Database) -> None:
    _run_script(db, "consent.sql")


@migrations()
def take_orders_once(db: Database) -> None:
    _run_script(db, "orders.sql")


@migrations()
def blind_marking(db: Database) -> None:
    _run_script(db, "blinding.sql")


@migrations()
def queue_jobs(db: Database) -> None:
    _run_script(db, "queue.sql")


@migrations()
def code_forecast_kinds(db: Database) -> None:
    codes = {"Essays handed in": "essays", "Tests passed": "tests"}
    for class_id, text in db.execute("SELECT class, kinds FROM forecasts").fetchall():
        kinds = json.loads(text)
        for each in kinds:
            label = each["kind"]
            each["kind"] = codes.get(label, f"list:{label.removesuffix(' (your list)')}")
        db.execute("UPDATE forecasts SET kinds = ? WHERE class = ?", [json.dumps(kinds), class_id])


@migrations()
def create_answer_sequences(db: Database) -> None:
    _run_script(db, "sequences.sql")


@migrations()
def hide_by_book(db: Database) -> None:
    _run_script(db, "hidden_books.sql")


@migrations()
def name_books_in_records(db: Database) -> None:
    _run_script(db, "book_records.sql")


@migrations()
def correct_clock(db: Database) -> None:
    _run_script(db, "clock.sql")


@migrations()
def appoint_keepers(db: Database) -> None:
    _run_script(db, "keepers.sql")


@migrations()
def name_own_readers(db: Database) -> None:
    _run_script(db, "own_reading.sql")


@migrations()
def create_notebook(db: Database) -> None:
    _run_script(db, "notebook.sql")


@migrations()
def create_feedback(db: Database) -> None:
    _run_script(db, "feedback.sql")


@migrations()
def create_cards(db: Database) -> None:
    _run_script(db, "cards.sql")


@migrations()
def continue_lessons(db: Database) -> None:
    _run_script(db, "projects.sql")


@migrations()
def index_times(db: Database) -> None:
    _run_script(db, "times.sql")


@migrations()
def redate_in_turns(db: Database) -> None:
    _run_script(db, "redating.sql")


@migrations()
def index_open_lessons(db: Database) -> None:
    _run_script(db, "open_lessons.sql")


def _run_script(db: Database, name: str) -> None:
    # Statement by statement, because `executescript` would commit the migration's transaction.
    statement = ""
    for line in (Path(__file__).parent / "schema" / name).read_text("utf-8").splitlines(True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
