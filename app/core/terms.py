"""The terms on which a request reads. Lessons set them, and the features below obey them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from flask import Flask, current_app

from app.core.services import per_request
from app.translations import _
from recommender.titles import Title


class LevelChoice(StrEnum):
    """Whether easier articles come first. Only `AUTOMATIC` leaves it to a guess."""

    AUTOMATIC = "automatic"
    EASIER = "easier"
    STANDARD = "standard"

    @property
    def label(self) -> str:
        return {
            LevelChoice.AUTOMATIC: _("Automatic"),
            LevelChoice.EASIER: _("Easier first"),
            LevelChoice.STANDARD: _("Standard"),
        }[self]


@dataclass(frozen=True)
class ReadingTerms:
    """The defaults are those of a public reader."""

    # False for a pupil without consent, and for a browser that has lost its seat.
    is_recorded: bool = True
    # The browser joined a lesson, but its seat has since been deleted or freed, or has lapsed.
    has_lost_seat: bool = False
    lesson_id: int | None = None
    # What is read is recorded under this name, in place of the cookie's.
    reader: str | None = None
    # The names whose reading carries over into this visit, if any does. `reader` is among them.
    carried_readers: tuple[str, ...] = ()
    # The ranking method, if the reader has no say in it.
    method: str | None = None
    topic: tuple[Title, ...] = ()
    # The id of the book that has the topic's articles.
    topic_book: str | None = None
    # The ids of the books that may be read. With none, all may.
    books: tuple[str, ...] = ()
    level: LevelChoice = LevelChoice.AUTOMATIC
    # A reader's own choice of level lapses when this changes.
    level_stamp: str | None = None
    may_guess_level: bool = True


def set_terms_with(app: Flask, decide: Callable[[], ReadingTerms]) -> None:
    app.extensions["reading_terms"] = decide


@per_request
def reading_terms() -> ReadingTerms:
    return cast(ReadingTerms, current_app.extensions["reading_terms"]())
