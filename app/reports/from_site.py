"""A report on the whole site, from its own records."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from filelock import lock_descriptor, unlock_descriptor
from werkzeug.exceptions import ServiceUnavailable

from app.books.catalogue import BookId
from app.core.database import Database
from app.core.locks import lock_file
from app.reports import anonymity, learning
from app.reports.anonymity import without_names
from app.reports.filters import FilterError, Filters
from app.reports.records import (
    article_views,
    click_rates,
    hits_besides_articles,
    hits_in,
    other_books_note,
)
from app.reports.report import Report
from app.tracking.records import Records, has_more_events, pupils_by_reader
from app.translations import _, lazy_gettext
from evaluation.traffic import Traffic, tally_with_visits
from evaluation.traffic.tally import tally_with_table
from recommender.library import Library

# A report on more events than this is heavy, and the server makes one such at a time.
HEAVY_EVENTS = 20_000
_LOCK_NAME = "report.lock"
_RETRY_SECONDS = 10
_SIMULATED = lazy_gettext("Simulated lessons are left out; each has its own report.")


def site_report(
    database: Database,
    filters: Filters,
    library: Library | None,
    *,
    named: bool = False,
    book: BookId | None = None,
) -> Report:
    """For whoever keeps the data folder. A topic needs the library of `book`, or the main one."""
    records = _records(database, filters, teacher=None)
    pupils = pupils_by_reader(database)
    hits = hits_besides_articles(records, pupils)
    hits = hits if named else without_names(hits, database, library)
    traffic = tally_with_table(article_views(records, pupils), hits, filters.timeout)
    report = _report(records, filters, traffic)
    if not (library and filters.topics):
        return report
    topic = learning.chosen_topic(library, filters.topics)
    book = book or records.main_book
    notes = (*report.notes, *other_books_note(records, book))
    visits = tally_with_visits(hits_in(records, moves_in=book, visitors=pupils), filters.timeout)[1]
    return replace(report, notes=notes, learning=learning.of_visitors(library, topic, visits))


def teachers_site_report(
    database: Database, filters: Filters, teacher: int, library: Library | None, *, named: bool
) -> Report:
    """The teacher's own pupils, and the public as a crowd."""
    if filters.topics:
        raise FilterError(_("Choose a lesson to judge its reading against a topic."))
    records = _records(database, filters, teacher)
    with _alone_if_heavy(database, filters):
        pupils = pupils_by_reader(database, teacher)
        views = article_views(records, pupils)
        shared: set[tuple[str, str]] = set()
        # Moving a time filter minute by minute would show what was opened when.
        if filters.is_whole_days:
            public = hits_besides_articles(records.of_the_public(), {})
            shared = anonymity.shared_by_many(views, public, pupils)
        hits = hits_besides_articles(records, pupils)
        hits = hits if named else without_names(hits, database, library)
        traffic = tally_with_table(
            anonymity.blurred_views(views, pupils, shared),
            anonymity.blurred(hits, pupils, shared),
            filters.timeout,
        )
        return _report(records, filters, traffic, anonymity.NOTE)


@contextmanager
def _alone_if_heavy(database: Database, filters: Filters) -> Iterator[None]:
    """Refuses rather than waits: a waiting request would hold a thread that a save needs."""
    if not has_more_events(database, HEAVY_EVENTS, *filters.timestamps):
        yield
        return
    with lock_file(database.path.with_name(_LOCK_NAME)) as file:
        if not lock_descriptor(file, blocking=False):
            raise ServiceUnavailable(
                _("Another large report is being made. Try again soon, or choose fewer days."),
                retry_after=_RETRY_SECONDS,
            )
        try:
            yield
        finally:
            unlock_descriptor(file)


def _records(database: Database, filters: Filters, teacher: int | None) -> Records:
    if filters.group or filters.pupil:
        raise FilterError(_("Groups and pupils belong to a study, so name the study too."))
    return Records.of_site(database, teacher, *filters.timestamps)


def _report(records: Records, filters: Filters, traffic: Traffic, *notes: str) -> Report:
    if records.database.query("SELECT 1 FROM classes WHERE is_simulated"):
        notes = (*notes, _SIMULATED)
    panel, home = click_rates(records)
    return Report(
        lazy_gettext("The whole site"),
        "site",
        filters,
        traffic,
        notes,
        click_through=panel,
        home_click_through=home,
    )
