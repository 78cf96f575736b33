"""The manual's table of what is stored, against the schema."""

import re
from pathlib import Path

from app.core.database import Database
from app.privacy.pupil_export import stored_about
from app.tracking.erasing import READER_TABLES

MANUAL = Path(__file__).parents[3] / "docs" / "privacy.md"
NOT_ABOUT_PUPILS = {
    *(
        "_sqlite_migrations",
        "sqlite_sequence",
        "secret_key",
        "rewrites",
        "clock_readings",
        "clock_run",
        "clock_overlaps",
        "redatings",
        "jobs",
    ),
    *("teachers", "teacher_sessions", "account_links", "guesses", "second_markers", "classes"),
    *("keepers", "site_settings"),
    *("studies", "hidden", "hidden_changes", "accuracies", "estimated_studies"),
    # A message in it may name a pupil, but the form that deletes her takes its place.
    "sent_forms",
}


def test_the_manual_lists_every_table_about_pupils_and_whether_it_expires(tmp_path):
    rows = re.findall(r"^\| (`.*?) \|.*\| (Yes|No)\b", MANUAL.read_text("utf-8"), re.MULTILINE)
    listed = {name: expires for names, expires in rows for name in re.findall(r"\w+", names)}
    database = Database(tmp_path)
    tables = database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    assert listed.keys() == {name for (name,) in tables} - NOT_ABOUT_PUPILS
    assert listed.keys() >= stored_about(database, 1).keys()
    assert {name for name in listed if listed[name] == "Yes"} == {*READER_TABLES, "events"}
