"""One pupil's work in one lesson, with as much of its marking as the reader may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import fmean
from typing import NamedTuple, Self

from app.core.database import Database
from app.lessons import work
from app.lessons.plans import Phase
from app.lessons.seats import Seat
from app.lessons.store import Lesson, lessons_not_ended
from app.marking.feedback import feedback_on
from app.marking.rubric import CRITERIA, LEVELS, Criterion
from app.marking.store import awaiting_blind_marks
from app.results.outcomes import TESTS, Outcome, mark_book


class Mark(NamedTuple):
    criterion: Criterion
    # The markers' mean.
    level: float

    @property
    def description(self) -> str:
        """Between two levels, the one that both markers think was reached."""
        return self.criterion.descriptions[LEVELS.index(int(self.level))]


@dataclass(frozen=True)
class Sheet:
    outcome: Outcome
    notes: str
    comment: str
    is_handed_back: bool
    marks: tuple[Mark, ...]
    # The tests whose score is shown.
    scored: tuple[Phase, ...]
    # Whether the right answers are shown, and with them which of the pupil's were right.
    shows_key: bool

    @classmethod
    def whole(cls, database: Database, outcome: Outcome) -> Self:
        seat, levels = outcome.seat, map(fmean, zip(*outcome.markings, strict=True))
        return cls(
            outcome,
            work.draft_of(database, seat.id, "notes").text,
            *feedback_on(database, seat.id),
            marks=tuple(map(Mark, CRITERIA, levels)),
            scored=TESTS,
            shows_key=True,
        )

    @classmethod
    def for_teacher(cls, database: Database, lesson: Lesson, seat: Seat) -> Self:
        sheet = cls.whole(database, *mark_book(database, lesson, [seat]))
        if sheet.outcome.essay.strip() and awaiting_blind_marks(database, lesson):
            return replace(sheet, outcome=sheet.outcome.withheld(), marks=(), comment="")
        return sheet

    @classmethod
    def for_home(cls, database: Database, lesson: Lesson, seat: Seat) -> Self:
        return cls.all_for_home(database, lesson, [seat])[0]

    @classmethod
    def all_for_home(cls, database: Database, lesson: Lesson, seats: Sequence[Seat]) -> list[Self]:
        """Even a score tells of the key, so it waits until the pupil's own last test is over."""

        def is_over(seat: Seat) -> bool:
            return lesson.phase is Phase.ENDED or all(
                work.is_handed_in(database, seat.id, test) for test in tests_of(lesson)[-1:]
            )

        shows_key = not still_testing(database, lesson)
        return [
            replace(
                cls.whole(database, outcome),
                scored=TESTS if is_over(outcome.seat) else (),
                shows_key=shows_key,
            )
            for outcome in mark_book(database, lesson, seats)
        ]

    @classmethod
    def for_pupil(cls, database: Database, lesson: Lesson, seat: Seat) -> Self:
        sheet = cls.for_home(database, lesson, seat)
        if sheet.is_handed_back:
            return sheet
        return replace(sheet, comment="", marks=(), scored=(), shows_key=False)

    @property
    def date(self) -> date:
        return date.fromtimestamp(self.outcome.seat.joined_at)

    @property
    def tests(self) -> list[Phase]:
        """Those that the pupil took. Shown sooner, a pre-test would be a copy of the paper."""
        outcome = self.outcome
        return [t for t in self.scored if outcome.answers[t] or outcome.late_answers[t]]


def tests_of(lesson: Lesson) -> list[Phase]:
    return [test for test in TESTS if test in lesson.plan.steps]


def still_testing(database: Database, lesson: Lesson) -> list[Lesson]:
    """The lessons, such as a copy for another class, where one of its questions can yet be sat."""
    asked = {question.text for question in lesson.plan.test}
    return [
        other
        for other in (lessons_not_ended(database) if asked else ())
        if other.is_simulated == lesson.is_simulated
        and any(question.text in asked for question in other.plan.test)
        and tests_of(other)
    ]
