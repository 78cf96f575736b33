"""A simulated school at the end of a year, with a lesson under way in every class.

One class is played page by page, on the schools library. The others are copies of it.
"""

import random
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from app.accounts.keepers import appoint
from app.accounts.store import Teacher
from app.books.registry import OpenBook
from app.classes.cards import issue_missing_cards
from app.classes.store import pupils_of
from app.core.database import Database
from app.lessons import progress
from app.lessons.plans import Plan
from app.lessons.seats import seats_of
from app.lessons.store import add_lesson, find_lesson
from app.marking.feedback import save_comment, set_handed_back
from app.notebook.store import Notebook, Quotation, keep
from app.sample.example import PLAN
from app.sample.pupils import IDEAS, browse
from app.sample.simulator import Clock, SimulatedClass
from app.tracking.requests import record_request
from app.tracking.retention import DAY
from app.tracking.store import Activity, Reader, own_reader
from recommender.ranking.methods import DEFAULT_METHOD

USUAL_CLASSES = 4
WEEKS = 36
# Of the first class, in the order made. The year's last lesson is a study.
ORDINARY, STUDY, RUNNING, HOMEWORK, DRAFT = range(WEEKS - 1, WEEKS + 4)
TEACHER = Teacher(1, "Simulated teacher")

_TOPICS = (
    ("Volcano", "Earthquake", "Plate tectonics", "Mount Vesuvius"),
    ("Ancient Egypt", "Nile", "Great Pyramid of Giza"),
    ("Elephant", "Lion", "Africa", "Giraffe", "Zebra"),
    ("Water", "Cloud", "Rain", "River"),
    PLAN.topic,
)
_VISITS_A_WEEK = 8
_PAGES_A_VISIT = 5
_PASSAGES_A_LESSON = 3
# The simulator's essays are short and alike, which would make the search for copying too easy.
_ESSAY_WORDS = 150

# Parents come before their children.
_COPIED = """
    teachers classes pupils studies seats second_markers steps_reached answers writings submissions
    marks exclusions feedback quotations visits events attention requests
"""
_SHIFTED = {"id", "seq", "number", "teacher", "class", "pupil", "study", "seat", "visit"}
_STRIDE = 10**6
_OWN = "pupil-own-"
_RENAMED = {
    "code": "code || :copy",
    "plan": "json_set(plan, '$.title', json_extract(plan, '$.title') || ', class ' || :copy)",
    "page": "page || :copy",
    "reader": f"iif(reader LIKE '{_OWN}%', '{_OWN}' || (substr(reader, {len(_OWN) + 1}) + :shift),"
    " reader || '-' || :copy)",
}


def simulate_class(site: Path) -> None:
    clock, rng, book, now = Clock(), random.Random(0), OpenBook.open(site), time.time()
    clock.now = now - 7 * DAY * (WEEKS + 1)
    database = Database(site, clock)
    with database.transaction():
        for name in (TEACHER.name, "Simulated colleague"):
            database.insert("teachers", name=name, password_hash="")
        appoint(database, TEACHER)
        played = SimulatedClass(database, clock, book, [TEACHER.id], seed=1)
        pupils = [pupil for pupil in pupils_of(database, played.id) if pupil.consent]
        for week, topic in zip(range(1, WEEKS + 1), cycle(_TOPICS)):
            plan = Plan(f"Simulated week {week}", PLAN.task, topic, has_essay=week % 2 == 1)
            if week % 3 == 2:
                plan = replace(plan, test=PLAN.test, has_pretest=True, has_posttest=True)
            start = now - 7 * DAY * (WEEKS + 1 - week)
            _finish(database, played.hold_lesson(PLAN if week == WEEKS else plan, start), rng)
            readers = [own_reader(pupil.id) for pupil in rng.sample(pupils, _VISITS_A_WEEK)]
            for reader in (*readers, *(rng.randbytes(11).hex() for _ in readers)):
                clock.now += 3600
                _visit(database, clock, book, rng, reader)
        _begin_today(database, clock, played, now)
        database.execute("INSERT INTO second_markers VALUES (?, ?)", STUDY, TEACHER.id + 1)
        lengthen_essays(database, book, rng)
        # Reports on the site leave simulated classes out, and would have nothing to do.
        database.execute("UPDATE classes SET is_simulated = 0")
        issue_missing_cards(database, played.id)
    database.disconnect()


def copy_class(site: Path, classes: int) -> None:
    """Each copy has its own teacher and members of the public."""
    database = Database(site)
    with database.transaction() as connection:
        for table in _COPIED.split():
            names = [name for _, name, *_ in database.query(f"PRAGMA table_info({table})")]
            renamed = _RENAMED | ({"name": "name || ' ' || :copy"} if table == "teachers" else {})
            columns = [f"{n} + :shift" if n in _SHIFTED else renamed.get(n, n) for n in names]
            connection.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
            connection.executemany(
                f"INSERT INTO {table} SELECT {', '.join(columns)} FROM original",
                [{"copy": copy, "shift": copy * _STRIDE} for copy in range(1, classes)],
            )
            connection.execute("DROP TABLE original")
    database.disconnect()


def _finish(database: Database, lesson: int, rng: random.Random) -> None:
    seats = seats_of(database, lesson)
    for seat in seats:
        for title in rng.sample(list(IDEAS), _PASSAGES_A_LESSON):
            passage = Quotation("main", title, "", "", rng.choice(IDEAS[title]))
            keep(database, Notebook(seat.pupil.id, seat.id), passage, 1)
        save_comment(database, seat.id, "Tell me why it is so.")
    set_handed_back(database, [seat.id for seat in seats], True)


def lengthen_essays(database: Database, book: OpenBook, rng: random.Random) -> None:
    """With words drawn from an article of the lesson."""
    for seat, lesson in database.query("SELECT id, study FROM seats"):
        title = rng.choice(find_lesson(database, lesson).plan.topic)
        words = rng.sample(book.library.prose(book.library.require(title).id).split(), _ESSAY_WORDS)
        sql = "UPDATE writings SET text = text || ' ' || ? WHERE seat = ? AND kind = 'essay'"
        database.execute(sql, " ".join(words), seat)


def _visit(
    database: Database, clock: Clock, book: OpenBook, rng: random.Random, reader: Reader
) -> None:
    record_request(database, reader, "/", 200, 9000, is_page=True)
    pages = browse(book, rng, rng.choice(rng.choice(_TOPICS)), DEFAULT_METHOD)
    for events in islice(pages, _PAGES_A_VISIT):
        clock.now += rng.uniform(20, 200)
        Activity(database).record(reader, events)
        record_request(database, reader, "/picture", 200, 20_000, is_page=False)


def _begin_today(database: Database, clock: Clock, played: SimulatedClass, now: float) -> None:
    running = played.hold_lesson(Plan("Simulated lesson", PLAN.task, PLAN.topic), now - 1200)
    database.execute("UPDATE studies SET phase = 'reading', ended_at = NULL WHERE id = ?", running)
    clock.now = now
    quiz = Plan("Simulated homework", PLAN.task, PLAN.topic, test=PLAN.test, has_pretest=True)
    homework = add_lesson(database, played.id, replace(quiz, is_self_paced=True))
    progress.advance(database, find_lesson(database, homework))
    add_lesson(database, played.id, Plan("Simulated draft", PLAN.task, _TOPICS[0]))
