"""Keeps a report from giving away one public reader, or the names that pupils searched for."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import chain

from app.classes.names import NameMask, Vocabulary
from app.classes.store import pupils_of
from app.core.database import Database
from app.reports.wording import OTHER_PAGES, OTHER_SEARCHES
from app.translations import lazy_gettext
from evaluation.traffic import Hit
from evaluation.traffic.views import ViewTable
from recommender.library import Library

FEWEST_READERS = 3
NOTE = lazy_gettext(
    "To keep readers private, a page or search from outside your lessons is named only if at least "
    "%(fewest)s readers asked for it, and only when you choose whole days. The rest are "
    "counted under “other”. Other teachers’ pupils are left out.",
    fewest=FEWEST_READERS,
)


def shared_by_many(
    views: ViewTable, hits: Iterable[Hit], pupils: Container[str]
) -> set[tuple[str, str]]:
    """The addresses and queries that enough of the public asked for."""
    readers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for hit in chain(views.askers(FEWEST_READERS, besides=pupils), hits):
        if hit.visitor not in pupils and len(askers := readers[_asked(hit)]) < FEWEST_READERS:
            askers.add(hit.visitor)
    return {asked for asked, askers in readers.items() if len(askers) == FEWEST_READERS}


def blurred(
    hits: Iterable[Hit], pupils: Container[str], shared: Container[tuple[str, str]]
) -> Iterator[Hit]:
    """The same hits, so the same totals, without the name of anything that few asked for."""
    for hit in hits:
        if hit.visitor in pupils or _asked(hit) in shared:
            yield hit
        elif hit.query:
            yield hit._replace(query=OTHER_SEARCHES)
        else:
            yield hit._replace(address=OTHER_PAGES, title=None)


def blurred_views(
    views: ViewTable, pupils: Container[str], shared: Container[tuple[str, str]]
) -> ViewTable:
    rare = {address for address, _ in views.pages if (address, "") not in shared}
    return views.renamed(rare, OTHER_PAGES, besides=pupils)


def _asked(hit: Hit) -> tuple[str, str]:
    return hit.address, " ".join((hit.query or "").lower().split())


def without_names(
    hits: Iterable[Hit], database: Database, library: Library | None
) -> Iterator[Hit]:
    """The address of a page that was not found is typed text too."""
    vocabulary = Vocabulary(library)

    @cache
    def class_of(reader: str) -> int | None:
        sql = (
            "SELECT class FROM pupils WHERE id = (SELECT pupil FROM pupil_readers WHERE reader = ?)"
        )
        return next((class_id for (class_id,) in database.query(sql, reader)), None)

    @cache
    def mask_for(class_id: int) -> NameMask:
        return NameMask((pupil.name for pupil in pupils_of(database, class_id)), vocabulary)

    @cache
    def masked(class_id: int, text: str) -> str:
        return mask_for(class_id).in_search(text)

    for hit in hits:
        class_id = class_of(hit.visitor) if hit.query or hit.status >= 400 else None
        if class_id and hit.query:
            query = masked(class_id, hit.query)
            yield hit if query == hit.query else hit._replace(query=query)
        elif class_id and hit.status >= 400:
            steps = (masked(class_id, step) for step in hit.address.split("/"))
            yield hit._replace(address="/".join(steps))
        else:
            yield hit
