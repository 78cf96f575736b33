"""The class at this moment: who is here, how far they have got, and what they are reading.

It leaves out groups, because the teacher who watches will later mark blind.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.books.catalogue import BookId
from app.classes.store import Pupil, pupils_of
from app.core.database import Database
from app.lessons import devices, progress, work
from app.lessons.plans import Phase
from app.lessons.seats import Seat, seats_of
from app.lessons.store import Lesson
from app.tracking.store import Activity, Reader
from recommender.ranking.relevance import Topic
from recommender.titles import Title

# An open lesson page calls in every few seconds, but in a background tab only once a minute.
AWAY_SECONDS = 90
# Long enough to read an article without touching anything.
IDLE_SECONDS = 5 * 60
_POPULAR_ARTICLES = 12

# For each book, the lesson's topic in it. A book that is not yet built has none.
Topics = Mapping[BookId, Topic | None]


@dataclass(frozen=True)
class PupilStatus:
    seat: Seat
    phase: Phase
    handed_in: bool
    # Whether any step of a self-paced task was handed in after its due date.
    is_late: bool
    answered: int
    questions: int
    words: int
    laptop_changes: int
    has_left: bool
    is_away: bool
    # The rest is known only of pupils who consent.
    read: frozenset[tuple[BookId, Title]]
    # The book that they were last in, and their trail there.
    book: BookId
    trail: list[Title]
    idle_minutes: int
    is_off_topic: bool


class Popular(NamedTuple):
    book: BookId
    title: Title
    readers: int
    readers_now: int
    is_off_topic: bool


@dataclass(frozen=True)
class LiveStatus:
    present: list[PupilStatus]
    absent: list[Pupil]
    popular: list[Popular]


def live_status_of(database: Database, lesson: Lesson, topics: Topics) -> LiveStatus:
    present = _statuses(database, lesson, topics)
    joined = {status.seat.pupil.id for status in present}
    absent = [pupil for pupil in pupils_of(database, lesson.class_id) if pupil.id not in joined]
    return LiveStatus(present, absent, _popular(present, topics))


def _statuses(database: Database, lesson: Lesson, topics: Topics) -> list[PupilStatus]:
    seats = seats_of(database, lesson.id)
    answers = work.answers_of(database, lesson.id)
    essays = work.writings_of(database, lesson.id, "essay")
    submissions = work.submissions_of(database, lesson.id)
    changes = devices.changes_of(database, lesson.id)
    leavers = _leavers(database, lesson)
    books_read = _books_read(database, lesson)
    last_active = progress.last_active(database, lesson)
    now = database.clock()
    late = {seat for (seat, _), submission in submissions.items() if submission.late}
    # Nobody is missed during homework, or between the days of a project.
    is_in_class = not (lesson.plan.is_self_paced or lesson.is_adjourned)

    def status_of(seat: Seat) -> PupilStatus:
        phase = seat.own_phase or lesson.phase
        handed_in = (seat.id, phase) in submissions or seat.own_phase is Phase.ENDED
        trails = {
            book: [move.title for move in Activity(database, book).history(seat.reader).moves]
            for book in (topics if seat.pupil.consent else ())
            if (seat.reader, book) in books_read
        }
        book = Activity(database).latest_book(seat.reader) or lesson.plan.book
        trail, topic = trails.get(book, []), topics.get(book)
        has_strayed = topic is not None and topic.is_left_by(trail)
        is_expected = is_in_class and phase is not Phase.ENDED
        has_left = is_expected and seat.id in leavers
        is_away = is_expected and now - seat.last_seen_at > AWAY_SECONDS
        has_work = phase not in (Phase.WAITING, Phase.ENDED) and not (handed_in or lesson.paused_at)
        is_watched = is_in_class and seat.pupil.consent and has_work and not (is_away or has_left)
        quiet = now - last_active.get(seat.id, now) if is_watched and not seat.own_phase else 0
        return PupilStatus(
            seat=seat,
            phase=phase,
            handed_in=handed_in,
            is_late=lesson.plan.is_self_paced and seat.id in late,
            answered=len(answers.get((seat.id, phase), ())),
            questions=sum(
                question.is_for(seat.method) for question in lesson.plan.questions(phase)
            ),
            words=len(essays[seat.id].text.split()) if seat.id in essays else 0,
            laptop_changes=changes.get(seat.id, 0),
            has_left=has_left,
            is_away=is_away and not has_left,
            read=frozenset((name, title) for name in trails for title in trails[name]),
            book=book,
            trail=trail,
            idle_minutes=int(quiet // 60) if quiet >= IDLE_SECONDS else 0,
            is_off_topic=is_watched and phase is Phase.READING and has_strayed,
        )

    return [status_of(seat) for seat in seats]


def _books_read(database: Database, lesson: Lesson) -> set[tuple[Reader, BookId]]:
    sql = """SELECT DISTINCT seats.reader, book FROM seats JOIN visits USING (reader)
             JOIN events ON visit = visits.id WHERE study = ? AND kind = 'view'"""
    with database.damage.tolerated():
        return set(database.query(sql, lesson.id))
    return set()


def _leavers(database: Database, lesson: Lesson) -> set[int]:
    """The seats whose pupil signed out, and has not been let back in."""
    sql = """SELECT seat FROM devices JOIN seats ON seats.id = seat
             WHERE study = ? AND devices.id > ?
             GROUP BY seat HAVING max(standing = 'left') AND NOT max(standing = 'seated')"""
    return {seat for (seat,) in database.query(sql, lesson.id, lesson.last_signed_out)}


def _popular(present: list[PupilStatus], topics: Topics) -> list[Popular]:
    readers = Counter(article for status in present for article in status.read)
    now = Counter(
        (status.book, status.trail[-1])
        for status in present
        if status.trail and status.phase is Phase.READING
        if not (status.is_away or status.has_left)
    )
    articles = sorted(readers, key=lambda article: (-readers[article], -now[article], article))

    def popular(book: BookId, title: Title) -> Popular:
        is_off_topic = (topic := topics[book]) is not None and topic.covers(title) is False
        return Popular(book, title, readers[book, title], now[book, title], is_off_topic)

    return [popular(*article) for article in articles[:_POPULAR_ARTICLES]]
