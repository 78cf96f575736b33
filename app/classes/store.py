"""Classes: their names, who is in them, and whose consent is recorded."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from app.core.database import Database, if_possible
from app.tracking.erasing import remove_reading, remove_without_consent
from app.translations import _
from app.translations.collation import sort_key
from recommender.errors import WikitrailError

NAME_CHARACTERS = 80
PUPILS = 300

_CLASSES = "SELECT id, teacher, name, is_simulated FROM classes"
_PUPILS = "SELECT id, class, name, pseudonym, consent, is_preview FROM pupils"
_READERS = "SELECT reader FROM pupil_readers WHERE pupil = ?"
_FORGET_LEVEL = """
    UPDATE seats SET reading_level = NULL, level_revision = 0 WHERE level_revision AND pupil = ?
"""


class RosterError(WikitrailError):
    """A change to a class cannot be made."""


@dataclass(frozen=True)
class SchoolClass:
    id: int
    teacher: int
    name: str
    is_simulated: bool


@dataclass(frozen=True)
class Pupil:
    id: int
    class_id: int
    name: str
    pseudonym: str
    # Without it the pupil reads and writes, but is neither tracked nor analysed.
    consent: bool
    is_preview: bool


def add_class(database: Database, teacher: int, name: str, *, is_simulated: bool = False) -> int:
    return database.insert("classes", teacher=teacher, name=name, is_simulated=is_simulated)


def find_class(database: Database, class_id: int) -> SchoolClass | None:
    rows = database.query(f"{_CLASSES} WHERE id = ?", class_id)
    return SchoolClass(*rows[0]) if rows else None


def classes_of(database: Database, teacher: int) -> list[SchoolClass]:
    rows = database.query(f"{_CLASSES} WHERE teacher = ?", teacher)
    return sorted((SchoolClass(*row) for row in rows), key=lambda found: sort_key(found.name))


def add_pupil(
    database: Database, class_id: int, name: str, *, consent: bool, is_preview: bool = False
) -> int:
    columns = {"class": class_id, "name": name, "consent": consent, "is_preview": is_preview}
    return database.insert("pupils", pseudonym=f"P-{secrets.token_hex(3).upper()}", **columns)


def find_pupil(database: Database, pupil: int) -> Pupil | None:
    rows = database.query(f"{_PUPILS} WHERE id = ?", pupil)
    return Pupil(*rows[0]) if rows else None


def pupils_of(database: Database, class_id: int) -> list[Pupil]:
    rows = database.query(f"{_PUPILS} WHERE class = ? AND NOT is_preview", class_id)
    return sorted((Pupil(*row) for row in rows), key=lambda pupil: sort_key(pupil.name))


def tidy_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise RosterError(_("A name cannot be empty."))
    if len(name) > NAME_CHARACTERS:
        raise RosterError(
            _(
                "“%(name)s…” is longer than %(most)s characters.",
                name=name[:20],
                most=NAME_CHARACTERS,
            )
        )
    return name


def check_size(pupils: int) -> None:
    if pupils > PUPILS:
        raise RosterError(
            _("A class can have at most %(most)s pupils, not %(count)s.", most=PUPILS, count=pupils)
        )


def rename_class(database: Database, class_id: int, name: str) -> None:
    database.execute("UPDATE classes SET name = ? WHERE id = ?", tidy_name(name), class_id)


def enrol(database: Database, class_id: int, pupils: Sequence[tuple[str, bool]]) -> None:
    """Add these names, each with its consent: all of them or none. A repeat changes nothing."""
    with database.transaction():
        present = pupils_of(database, class_id)
        wanted = Counter((tidy_name(name), consent) for name, consent in pupils)
        if wanted <= Counter((pupil.name, pupil.consent) for pupil in present):
            return
        check_size(len(present) + len(pupils))
        for name, consent in pupils:
            add_pupil(database, class_id, tidy_name(name), consent=consent)
        _check_distinct(database, class_id)


def update_pupils(database: Database, class_id: int, pupils: Sequence[Pupil]) -> None:
    """Save names and consent, all or none. Whoever is left without consent loses their events."""
    with database.transaction():
        for pupil in pupils:
            if not pupil.consent:
                withdraw_consent(database, pupil.id)
            elif not _has_consent(database, pupil.id):
                # Consent that is given anew does not cover what a withdrawal has yet to erase.
                remove_reading(database, _READERS, pupil.id)
            sql = "UPDATE pupils SET name = ?, consent = ? WHERE id = ?"
            database.execute(sql, tidy_name(pupil.name), pupil.consent, pupil.id)
        _check_distinct(database, class_id)


def withdraw_consent(database: Database, pupil_id: int) -> None:
    """Erase what the pupil read, and the reading level that was learnt from it."""
    with database.transaction():
        if _has_consent(database, pupil_id):
            database.execute(_FORGET_LEVEL, pupil_id)
            database.owe_rewrite()
            database.after_commit(_erase_withdrawn)
        database.execute("UPDATE pupils SET consent = 0, follows_plan = 0 WHERE id = ?", pupil_id)


def _erase_withdrawn(database: Database) -> None:
    with if_possible():
        remove_without_consent(database)
        database.erase_deleted()


def _has_consent(database: Database, pupil_id: int) -> bool:
    return bool(database.query("SELECT 1 FROM pupils WHERE id = ? AND consent", pupil_id))


def has_events(database: Database, pupil: Pupil) -> bool:
    return bool(database.query(f"SELECT 1 FROM visits WHERE reader IN ({_READERS})", pupil.id))


def _check_distinct(database: Database, class_id: int) -> None:
    """Pupils join by picking their name, so no two may look the same."""
    pupils = pupils_of(database, class_id)
    counts = Counter(pupil.name.casefold() for pupil in pupils)
    for pupil in pupils:
        if counts[pupil.name.casefold()] > 1:
            raise RosterError(
                _("Two pupils would be called %(name)s. Add an initial to one.", name=pupil.name)
            )
