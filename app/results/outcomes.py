"""What each pupil did in a lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, Self

from app.core.database import Database
from app.lessons import work
from app.lessons.plans import Phase, Question, group_name
from app.lessons.seats import Seat, seats_of, unrecorded_seats
from app.lessons.store import Lesson
from app.lessons.versions import versions_of
from app.marking.store import excluded_seats, marks_of

TESTS = (Phase.PRETEST, Phase.POSTTEST)
QUIZZES = (*TESTS, Phase.QUESTIONNAIRE)

EssayState = Literal["marked", "excluded", "not_marked", "not_written", "being_marked"]


@dataclass(frozen=True)
class Outcome:
    lesson: Lesson
    seat: Seat
    # For each of QUIZZES, the chosen option by question.
    answers: Mapping[Phase, Mapping[int, int]]
    # Likewise, the options that arrived after the step had closed. They are in no score.
    late_answers: Mapping[Phase, Mapping[int, int]]
    # The steps in which the pupil did anything.
    done: frozenset[Phase]
    late: frozenset[Phase]
    # None if the pupil's reading was not recorded, or only part of it.
    articles: int | None
    essay: str
    # Texts of the essay that could not become the current one.
    versions: tuple[str, ...]
    markings: tuple[tuple[int, ...], ...]
    is_excluded: bool
    # The essay and its marks have been taken out, to keep the marking blind.
    is_withheld: bool = False

    @property
    def group(self) -> str:
        return group_name(self.seat.method)

    @property
    def levels(self) -> tuple[float, ...]:
        """The markers' mean on each criterion; empty unless the essay is marked and counts."""
        return () if self.is_excluded else tuple(map(fmean, zip(*self.markings, strict=True)))

    @property
    def essay_total(self) -> float | None:
        return sum(self.levels) if self.levels else None

    @property
    def essay_state(self) -> EssayState:
        if self.is_withheld:
            return "being_marked"
        if self.is_excluded:
            return "excluded"
        if self.markings:
            return "marked"
        return "not_marked" if self.essay.strip() else "not_written"

    @property
    def pretest(self) -> float | None:
        return self._percent_right(Phase.PRETEST, self.answers[Phase.PRETEST])

    @property
    def posttest(self) -> float | None:
        return self._percent_right(Phase.POSTTEST, self.answers[Phase.POSTTEST])

    @property
    def gain(self) -> float | None:
        return _gain(self.pretest, self.posttest)

    @property
    def opinion(self) -> float | None:
        """The mean answer from 1 to 4, over the questions that every group is asked."""
        groups = self.lesson.plan.groups
        ratings = [
            choice + 1
            for question, choice in self.choices(Phase.QUESTIONNAIRE)
            if choice is not None and all(map(question.is_for, groups))
        ]
        return fmean(ratings) if ratings else None

    @property
    def steps(self) -> list[Phase]:
        """The steps in which this pupil had something to do, and it would be on record."""
        plan = self.lesson.plan
        idle = {Phase.WAITING, Phase.ENDED}
        if not any(question.is_for(self.seat.method) for question in plan.questionnaire):
            idle.add(Phase.QUESTIONNAIRE)
        if self.articles is None:
            idle.add(Phase.READING)
        return [step for step in plan.steps if step not in idle]

    def choices(self, phase: Phase) -> list[tuple[Question, int | None]]:
        questions = self.lesson.plan.questions(phase)
        return [(question, self.answers[phase].get(at)) for at, question in enumerate(questions)]

    def right_answers(self, test: Phase) -> int:
        return sum(choice == question.correct for question, choice in self.choices(test))

    def withheld(self) -> Self:
        return replace(
            self, essay="", versions=(), markings=(), is_excluded=False, is_withheld=True
        )

    def with_late_answers(self, test: Phase) -> float | None:
        """What the score would be if they counted."""
        return self._percent_right(test, {**self.answers[test], **self.late_answers[test]})

    def _percent_right(self, test: Phase, chosen: Mapping[int, int]) -> float | None:
        return _percent_right(self.lesson.plan.questions(test), chosen)


def _percent_right(questions: Sequence[Question], chosen: Mapping[int, int]) -> float | None:
    """A blank counts as wrong, but a test with no answer at all was not taken."""
    if not chosen:
        return None
    return 100 * fmean([chosen.get(at) == each.correct for at, each in enumerate(questions)])


def _gain(before: float | None, after: float | None) -> float | None:
    return None if before is None or after is None else after - before


def gains_of(database: Database, lesson: Lesson) -> list[tuple[Seat, float]]:
    """Those of `outcomes_of` that have a gain, without the work of finding all the rest."""
    answers, test = work.answers_of(database, lesson.id), lesson.plan.test
    gains = [
        (seat, _gain(*(_percent_right(test, answers.get((seat.id, step), {})) for step in TESTS)))
        for seat in seats_of(database, lesson.id)
    ]
    return [(seat, gain) for seat, gain in gains if seat.pupil.consent and gain is not None]


def outcomes_of(database: Database, lesson: Lesson) -> list[Outcome]:
    """For research and models: only the pupils with consent, by name."""
    seats = seats_of(database, lesson.id)
    return mark_book(database, lesson, [seat for seat in seats if seat.pupil.consent])


def mark_book(database: Database, lesson: Lesson, seats: Sequence[Seat]) -> list[Outcome]:
    """With or without consent."""
    answers = work.answers_of(database, lesson.id)
    essays = work.writings_of(database, lesson.id, "essay")
    notes = work.writings_of(database, lesson.id, "notes")
    submissions = work.submissions_of(database, lesson.id)
    markings = marks_of(database, lesson.id)
    excluded = excluded_seats(database, lesson.id)
    unrecorded = unrecorded_seats(database, lesson.id)
    unscored = work.late_answers_of(database, lesson.id)
    overdue = work.answered_late(database, lesson.id)

    def outcome(seat: Seat) -> Outcome:
        chosen = {phase: answers.get((seat.id, phase), {}) for phase in QUIZZES}
        late_answers = {phase: unscored.get((seat.id, phase), {}) for phase in QUIZZES}
        essay = essays[seat.id].text if seat.id in essays else ""
        is_recorded = seat.pupil.consent and seat.id not in unrecorded
        articles = _articles_read(database, seat) if is_recorded else None
        evidence = {
            **{phase: chosen[phase] or late_answers[phase] for phase in QUIZZES},
            Phase.READING: articles or seat.id in notes,
            Phase.ESSAY: essay.strip(),
        }
        late = {phase for (at, phase), given in submissions.items() if at == seat.id and given.late}
        late |= {phase for phase in QUIZZES if late_answers[phase] or (seat.id, phase) in overdue}
        if essay and essays[seat.id].late:
            late.add(Phase.ESSAY)
        return Outcome(
            lesson,
            seat,
            chosen,
            late_answers,
            done=frozenset(step for step, found in evidence.items() if found),
            late=frozenset(late),
            articles=articles,
            essay=essay,
            versions=tuple(kept.text for kept in versions_of(database, seat.id, "essay")),
            markings=tuple(markings.get(seat.id, {}).values()),
            is_excluded=seat.id in excluded,
        )

    return [outcome(seat) for seat in seats]


def _articles_read(database: Database, seat: Seat) -> int:
    sql = """SELECT count(DISTINCT book || '/' || title)
             FROM visits JOIN events ON visit = visits.id
             WHERE visits.reader = ? AND kind = 'view'"""
    return int(database.query(sql, seat.reader)[0][0])
