import random
import shutil
from types import SimpleNamespace

import pytest

from app.books.catalogue import books_in, find_book, open_library
from app.books.managing import work_on
from app.box.building import build
from app.core.database import Database
from app.core.jobs import JobQueue, State, unwatched
from app.core.settings import Settings
from app.factory import create_app
from tests.dumps import dump_of, library_from

archives = pytest.importorskip("tests.archives", reason="needs the zim extra")


@pytest.fixture(autouse=True)
def _no_runners(monkeypatch):
    monkeypatch.setattr(JobQueue, "_wake", lambda *_: None)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "box"


@pytest.fixture
def archive(tmp_path):
    def write(name, title="Sun", flavour="maxi", date="2024-01-01"):
        path = tmp_path / f"{name}_{flavour}_{date[:7]}.zim"
        fields = {"Name": name, "Flavour": flavour, "Date": date, "Language": "eng", "Title": name}
        return archives.write_zim(path, {title: f"<p>All about {title}.</p>"}, **fields)

    return write


def ids(data):
    return [book.id for book in books_in(data)]


def test_only_an_edition_of_the_same_wiki_replaces_a_book(run, refusal, archive, data):
    run("index", archive("wiki_en-simple"), "--workers", 1, "--data", data)
    (data / "book.json").unlink()  # As a release left it.
    others = archive("wiki_en_simple", flavour="mini"), archive("wiki_en_100")
    run("books", "add", *others, "--data", data)
    newer = archive("wiki_en_simple", "Moon", date="2025-01-01")
    assert "Updated the book main" in run("index", newer, "--workers", 1, "--data", data).stdout
    assert ids(data) == ["main", "wiki-en-simple-mini", "wiki-en-100-maxi"]
    assert open_library(data).find("Moon")
    assert "older" in refusal("index", archive("wiki_en_simple", date="2020-01-01"), "--data", data)


def test_parts_are_one_book_and_languages_are_two(run, refusal, tmp_path, data):
    dumps = {"Sun": "en", "Lune": "fr", "Moon": "en"}
    for title, language in dumps.items():
        (tmp_path / title).write_text(dump_of({title: "In the sky."}, language))
    run("index", *(tmp_path / title for title in dumps), "--workers", 1, "--data", data)
    assert run("books", "--data", data, "list").stdout.splitlines() == [
        "main\tTest wiki\ten\t2\tready",
        "test-wiki-fr\tTest wiki\tfr\t1\tready",
    ]
    assert run("recommend", "Lune", "--book", "test-wiki-fr", "--data", data).exit_code == 0
    assert "main, test-wiki-fr" in refusal("recommend", "Lune", "--book", "fr", "--data", data)


def test_a_removed_books_id_is_kept_for_its_own_wiki(run, archive, data):
    first = archive("first")
    run("books", "add", first, "--data", data)
    run("books", "remove", "main", "--data", data)
    assert work_on(Database(data), "main").state is State.CANCELLED
    run("books", "add", archive("second"), "--data", data)
    assert ids(data) == ["second-maxi"]
    run("books", "add", first, "--data", data)
    assert ids(data) == ["main", "second-maxi"]


def test_a_site_starts_empty_and_its_first_book_outlives_the_stick(run, archive, data):
    client = create_app(Settings(data_dir=data)).test_client()
    assert "wikitrail books add" in client.get("/").text
    assert client.get("/healthz").json == {"status": "ok", "articles": 0, "library": None}
    assert client.get("/teacher/sign-in").status_code == 200

    run("books", "add", stick := archive("wiki"), "--data", data)
    stick.unlink()
    assert "All about Sun" in client.get("/wiki/Sun").text
    build(Database(data), unwatched, "main")
    assert client.get("/healthz").json["library"] == open_library(data).version
    assert "sources" not in find_book(data).description()


def test_a_book_that_would_not_fit_changes_nothing(refusal, archive, data, monkeypatch):
    leave_free(monkeypatch, 1)
    assert "only 1 MB is free" in refusal("books", "add", archive("wiki"), "--data", data)
    assert ids(data) == []


def leave_free(monkeypatch, megabytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))


def test_short_articles_need_far_more_room_than_their_file(refusal, tmp_path, data, monkeypatch):
    pages = {f"Page_{number}": "<p>Short.</p>" for number in range(2_000)}
    path = archives.write_zim(tmp_path / "short.zim", pages, Name="short")
    leave_free(monkeypatch, 80)
    assert path.stat().st_size < 10**6
    assert "only 80 MB is free" in refusal("books", "add", path, "--data", data)


def test_redirects_are_not_counted_as_articles(run, tmp_path, data, monkeypatch):
    redirects = [(f"Name_{number}", "Sun") for number in range(2_000)]
    path = archives.write_zim(tmp_path / "sun.zim", {"Sun": "<p>Hot.</p>"}, redirects, Name="sun")
    leave_free(monkeypatch, 80)
    run("books", "add", path, "--data", data)
    assert "\t1\t" in run("books", "--data", data).stdout
    assert create_app(Settings(data)).test_client().get("/healthz").json["articles"] == 1


def test_an_archive_that_is_read_in_place_needs_no_room_for_a_copy(
    run, refusal, tmp_path, data, monkeypatch
):
    entries = {"Sun": "<p>Hot.</p>", "sun.png": random.Random(0).randbytes(3 * 10**6)}
    path = archives.write_zim(tmp_path / "sun.zim", entries, Name="sun")
    leave_free(monkeypatch, 51)
    assert "needs 53 MB" in refusal("books", "add", path, "--data", data)
    assert "Indexed 1 article" in run("index", path, "--workers", 1, "--data", data).stdout


def test_a_dump_does_not_replace_an_undescribed_library_of_another_wiki(run, tmp_path, data):
    library_from(data, {"Sun": "A star."})
    (dump := tmp_path / "dump").write_text(dump_of({"Lune": "Un astre."}, "fr"))
    run("books", "add", dump, "--data", data)
    assert ids(data) == ["main", "test-wiki-fr"]


def test_dumps_without_a_host_differ_by_their_database(run, tmp_path, data):
    for name in ("onewiki", "twowiki"):
        dump = dump_of({"Sun": "A star."}).replace(
            "<sitename>", f"<dbname>{name}</dbname><sitename>"
        )
        (tmp_path / name).write_text(dump)
        run("books", "add", tmp_path / name, "--data", data)
    assert ids(data) == ["main", "test-wiki-en-twowiki"]
