"""The site's report counts in bulk. It must agree with counting one event at a time."""

import json
import random
from datetime import date

import pytest
from filelock import lock_descriptor
from werkzeug.exceptions import ServiceUnavailable

from app.core.database import Database
from app.core.locks import lock_file
from app.reports import anonymity, from_site
from app.reports.filters import Filters
from app.reports.records import click_rates, hits_in
from app.reports.wording import OTHER_PAGES
from app.tracking.records import Records, pupils_by_reader
from benchmarks.large_store import START, simulate
from evaluation.kpis import Pick, Shown, click_through
from evaluation.traffic import tally
from evaluation.traffic.views import ViewTable

DAY = date.fromtimestamp(START).isoformat()
NO_VIEWS = ViewTable.read([], str, tuple)


@pytest.fixture
def database(tmp_path):
    simulate(tmp_path, 10)
    return Database(tmp_path)


def add_disorder(database, seed):
    """Repeats, ties, a clock that jumps about, and pages that outlive their visit."""
    choose = random.Random(seed).choice
    for reader in "abc":
        database.insert("visits", reader=reader, started_at=START, last_at=START)
    visits = database.query("SELECT id, reader FROM visits")
    with database.transaction() as connection:
        for _ in range(500):
            kind = choose(["view", "reload", "shown", "shown", "click", "click", "search"])
            visit, reader = choose(visits)
            row = {
                "at": START + choose([0, -86400, 86400]) + 450 * choose(range(12)),
                "visit": visit,
                "reader": reader,
                "kind": kind,
                "page": str(choose(range(15))),
                "book": choose(["main", "main", "other"]),
                "title": choose(["A", "B", "AC/DC", *[None] * (kind == "shown")]),
                "bytes": choose(range(999)),
                "method": choose(["trail", "links"]),
                "suggestions": json.dumps([choose("AB") for _ in range(choose(range(5)))]),
                "position": choose(range(1, 5)),
                "query": choose(["mars", "Mars ", "moon"]),
                "results": choose([0, 3]),
            }
            sql = f"INSERT OR IGNORE INTO events ({','.join(row)}) VALUES ({','.join('?' * 13)})"
            connection.execute(sql, list(row.values()))


@pytest.mark.parametrize(("seed", "day", "timeout"), [(1, "", "30"), (2, DAY, "7.5"), (3, "", "1")])
def test_bulk_counting_agrees_with_counting_each_event(database, seed, day, timeout):
    add_disorder(database, seed)
    filters = Filters.typed(day, day, timeout=timeout)
    records, pupils = Records.of_site(database, 1, *filters.timestamps), pupils_by_reader(database)
    hits = list(hits_in(records, visitors=pupils))
    shared = anonymity.shared_by_many(NO_VIEWS, hits, pupils)
    whole = from_site.site_report(database, filters, None, named=True)
    teachers = from_site.teachers_site_report(database, filters, 1, None, named=True)
    assert whole.traffic == tally(hits, filters.timeout)
    assert teachers.traffic == tally(anonymity.blurred(hits, pupils, shared), filters.timeout)
    assert OTHER_PAGES in {page.address for page in teachers.traffic.pages}

    panel, home = [], []
    for kind, page, title, method, titles, position in database.query(
        "SELECT kind, page, title, method, suggestions, position FROM events"
        " WHERE at >= ? AND at < ? ORDER BY seq",
        *filters.timestamps,
    ):
        if kind == "shown":
            (panel if title else home).append(Shown(page, method, json.loads(titles)))
        elif kind == "click":
            for events in (panel, home):
                events.append(Pick(page, title, position))
    assert click_rates(records) == (click_through(panel), click_through(home))
    assert all(method.clicks for method in whole.click_through)


def test_a_pupil_is_one_visitor_in_and_out_of_lessons(database):
    def summary():
        return from_site.site_report(database, Filters(), None).traffic.summary

    before = summary()
    database.execute("UPDATE events SET reader = 'pupil-own-2' WHERE visit = 2 AND seq % 4 = 1")
    assert database.query("SELECT count(DISTINCT reader) FROM events WHERE visit = 2") == [(2,)]
    assert summary() == before


def test_a_days_report_reads_only_that_day(database):
    def steps():
        taken = []
        database.connection.set_progress_handler(lambda: taken.append(1), 100)
        from_site.teachers_site_report(database, Filters.typed(DAY, DAY), 1, None, named=True)
        database.connection.set_progress_handler(None, 0)
        return len(taken)

    before = steps()
    for _ in range(5):
        [(last,)] = database.query("SELECT max(id) FROM visits")
        database.execute(
            "INSERT INTO visits SELECT id + ?, reader, started_at - 1e6, last_at - 1e6 FROM visits",
            last,
        )
        database.execute(
            "INSERT INTO events (at, visit, reader, kind, page, title, bytes)"
            " SELECT at - 1e6, visit + ?, reader, 'view', seq, 'A', 1 FROM events",
            last,
        )
        database.execute(
            "INSERT INTO requests SELECT pool, number + (SELECT max(number) FROM requests),"
            " at + 1e6, reader, address, status, bytes, is_page FROM requests"
        )
    assert steps() < 1.05 * before


def test_a_second_heavy_report_is_refused_but_a_light_one_is_made(database, monkeypatch):
    def pages(filters):
        report = from_site.teachers_site_report(database, filters, 1, None, named=True)
        return report.traffic.summary.pages

    monkeypatch.setattr(from_site, "HEAVY_EVENTS", 100)
    assert pages(Filters()) == pages(Filters()) == 100
    with lock_file(database.path.with_name("report.lock")) as file:
        assert lock_descriptor(file, blocking=False)
        with pytest.raises(ServiceUnavailable, match="Another large report"):
            pages(Filters())
        assert pages(Filters.typed("2020-01-01", "2020-01-01")) == 0
