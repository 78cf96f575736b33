"""Essays as a marker may see them. In a study they have no name, no group and no telling order."""

import hmac
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from app.books.catalogue import BookId
from app.books.registry import OpenBook, open_books
from app.classes.names import NameMask, Vocabulary
from app.core.services import database
from app.lessons.seats import Seat, seats_of
from app.lessons.store import Lesson
from app.lessons.work import writings_of
from app.marking.store import Marking, essay_numbers, markings_by
from app.notebook.store import quotations_in
from app.translations import _
from evaluation.studies.quoting import mask_quotations
from recommender.titles import Title


class Source(NamedTuple):
    book: BookId
    title: Title


class Copied(NamedTuple):
    # The whole text, each piece with its source if it was copied.
    pieces: list[tuple[str, Source | None]]
    share: float


@dataclass(frozen=True)
class Essay:
    # Stands for the seat in addresses, since seat numbers show who joined when.
    key: str
    number: int
    # None in a study.
    name: str | None
    seat_id: int
    # Whether the pupil has consent, without which only the owner sees the essay.
    is_shared: bool
    written: str
    mask: NameMask
    saved_at: float
    # The present marker's own.
    marking: Marking | None

    @cached_property
    def text(self) -> str:
        return self.shown(self.written)

    @property
    def label(self) -> str:
        return self.name or _("Essay %(number)s", number=self.number)

    def shown(self, text: str) -> str:
        return text if self.name else self.mask.in_writing(text)

    @property
    def levels(self) -> dict[int, int]:
        return self.marking.levels if self.marking else {}

    @property
    def changed_since_marked(self) -> bool:
        return self.marking is not None and self.saved_at > self.marking.at

    @property
    def is_marked(self) -> bool:
        return self.marking is not None and self.marking.is_complete

    @cached_property
    def copying(self) -> Copied:
        """The book that explains most goes first, and each later one is asked about the rest."""
        kept = [quotation.text for quotation in quotations_in(database(), self.seat_id)]
        rest, share = mask_quotations(self.text, kept), 0.0
        books = sorted(built_books().values(), key=lambda b: -b.copy_finder.find(rest).share)
        sources: list[Source | None] = [None] * len(self.text)
        for book in books:
            found = book.copy_finder.find(rest)
            share += (1 - share) * found.share
            for start, end, title in found.passages:
                sources[start:end] = [old or Source(book.id, title) for old in sources[start:end]]
                rest = rest[:start] + " " * (end - start) + rest[end:]
        runs = groupby(zip(sources, self.text, strict=True), itemgetter(0))
        return Copied([("".join(c for _, c in run), source) for source, run in runs], share)


def essays_for(lesson: Lesson, teacher: int) -> list[Essay]:
    """The owner gets every essay; a second marker, those of pupils who consent."""
    writings = writings_of(database(), lesson.id, "essay")
    markings = markings_by(database(), lesson.id, teacher)
    seats = [
        seat
        for seat in seats_of(database(), lesson.id)
        if seat.id in writings and writings[seat.id].text.strip()
    ]
    plan = lesson.plan
    book = built_books().get(plan.book)
    vocabulary = Vocabulary(
        book.library if book else None, " ".join([plan.title, plan.task, *plan.topic])
    )
    # Numbered before any is left out, so that both markers mean the same by "essay 7".
    if plan.is_study:
        numbers = essay_numbers(database(), lesson.id, [s.id for s in sorted(seats, key=_key)])
        seats.sort(key=lambda seat: numbers[seat.id])
    else:
        numbers = {seat.id: number for number, seat in enumerate(seats, start=1)}
    return [
        Essay(
            _key(seat),
            numbers[seat.id],
            None if plan.is_study else seat.pupil.name,
            seat.id,
            bool(seat.pupil.consent),
            writings[seat.id].text,
            NameMask([seat.pupil.name], vocabulary),
            writings[seat.id].saved_at,
            markings.get(seat.id),
        )
        for seat in seats
        if seat.pupil.consent or teacher == lesson.teacher
    ]


def built_books() -> dict[BookId, OpenBook]:
    return {name: book for name, book in open_books().items() if book.is_built}


def _key(seat: Seat) -> str:
    message = f"essay {seat.reader}".encode()
    return hmac.new(database().secret_key.encode(), message, "sha256").hexdigest()[:12]
