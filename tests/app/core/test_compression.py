import gzip
import re
import time

import pytest

from app.core.compression import Effort
from app.core.services import database
from app.core.static_files import BUNDLES
from app.core.templating import asset_path

BROWSER = {"Accept-Encoding": "gzip, deflate", "User-Agent": "Mozilla/5.0 Firefox/128.0"}
FROM_HERE = BROWSER | {"Referer": "http://localhost/wiki/Sun"}


@pytest.fixture
def client(app):
    return app.test_client()


def test_a_page_is_compressed_and_its_length_varies(client):
    plain = client.get("/subjects", headers=FROM_HERE | {"Accept-Encoding": "identity"})
    replies = [client.get("/subjects", headers=FROM_HERE) for _ in range(8)]
    for reply in replies:
        assert reply.content_encoding == "gzip"
        assert gzip.decompress(reply.data).endswith(plain.data[-200:])
        assert reply.content_length == len(reply.data) < len(plain.data) / 2
        assert "Accept-Encoding" in reply.vary
    assert len({reply.data.index(b"\0", 10) for reply in replies}) > 1


@pytest.mark.parametrize(
    "headers",
    [
        BROWSER,
        BROWSER | {"Referer": "http://elsewhere.example/"},
        BROWSER | {"Referer": "http://localhost.elsewhere.example/"},
        BROWSER | {"Referer": "http://localhost:81/"},
        BROWSER | {"Referer": "http://localhost/search?q=mars"},
        FROM_HERE | {"Sec-Fetch-Site": "cross-site"},
        FROM_HERE | {"Sec-Fetch-Site": "same-site"},
        FROM_HERE | {"Accept-Encoding": "gzip;q=0"},
    ],
)
def test_a_page_is_plain_if_gzip_is_refused_or_another_site_may_have_asked(client, headers):
    reply = client.get("/search?q=mars", headers=headers)
    assert reply.content_encoding is None
    assert "Mars" in reply.text
    assert "Accept-Encoding" in reply.vary


@pytest.mark.parametrize("name", ["core/base.css", "core/outbox.js"])
def test_a_static_file_is_compressed_kept_and_revalidated(client, name):
    address = f"/static/{name}?v=1"
    reply = client.get(address, headers=BROWSER)
    assert gzip.decompress(reply.data) == asset_path(name).read_bytes()
    assert reply.content_length == len(reply.data)
    assert reply.cache_control.immutable
    assert reply.headers["Vary"] == "Accept-Encoding"
    etag = reply.headers["ETag"]
    with client.get(address, headers=BROWSER | {"If-None-Match": etag}) as again:
        assert (again.status_code, again.headers["ETag"]) == (304, etag)
        assert again.headers["Vary"] == "Accept-Encoding"
    with client.get(address) as plain:
        assert plain.data == asset_path(name).read_bytes()
        assert plain.headers["ETag"] != etag
    with client.get(address, headers=BROWSER | {"Range": "bytes=0-9"}) as part:
        assert (part.data, part.content_encoding) == (plain.data[:10], None)


def test_only_a_busy_process_compresses_less(monkeypatch):
    monkeypatch.setattr("time.perf_counter", iter([0, 1, 2, 3]).__next__)
    monkeypatch.setattr("time.process_time", iter([0, 0.1, 1, 1.4]).__next__)
    effort = Effort()
    idle, busy, idle_again = [effort.level() for _ in range(3)]
    monkeypatch.undo()
    assert busy < idle == idle_again


def test_events_record_the_bytes_that_were_sent(app, client):
    replies = [client.get(path, headers=FROM_HERE) for path in ("/wiki/Mars", "/search?q=moon")]
    with app.app_context():
        rows = database().query("SELECT bytes FROM events WHERE bytes IS NOT NULL ORDER BY seq")
    assert [reply.content_encoding for reply in replies] == ["gzip", "gzip"]
    assert [size for (size,) in rows] == [len(reply.data) for reply in replies]


def test_an_article_is_compressed_whoever_asks_because_it_repeats_nothing(client):
    names = ("via", "from", "pick", "rank", "passage", "dismissed", "q", "book", "language")
    headers = BROWSER | {
        "Referer": "http://elsewhere.example/guess",
        "Sec-Fetch-Site": "cross-site",
    }
    reply = client.get("/wiki/Mars", query_string=dict.fromkeys(names, "guess"), headers=headers)
    assert b"guess" not in gzip.decompress(reply.data)
    assert client.get("/wiki/guess", headers=headers).content_encoding is None


def test_a_forms_token_changes_every_minute_and_old_ones_still_work(client, monkeypatch):
    def token_at(seconds):
        monkeypatch.setattr("time.time", lambda: now + seconds)
        monkeypatch.setattr("time.monotonic", lambda: now + seconds)
        return re.search('data-token="([^"]+)"', client.get("/wiki/Mars").text)[1]

    now = time.time()
    tokens = [token_at(seconds) for seconds in (0, 60, 120)]
    assert len(set(tokens)) == 3
    for token in tokens:
        form = {"csrf_token": token, "title": "Venus", "article": "Mars"}
        assert client.post("/trail/dismiss", data=form).status_code == 303


def test_a_bundle_holds_its_files_and_no_other_file_is_served(client):
    for name, parts in BUNDLES.items():
        whole = b"".join(asset_path(part).read_bytes() for part in parts)
        assert client.get(f"/static/{name}").data == whole
    for name in ("core/..", "all/base.css", "core/%2E%2E%2Fsessions.py", "core/..%5Csessions.py"):
        assert client.get(f"/static/{name}").status_code == 404
