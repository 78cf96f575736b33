"""A real server that is killed, or whose disk fails, while pupils save their work."""

import resource
import sys

import psutil
import pytest

from app.core.settings import Settings
from app.core.store_files import FILE_NAME, inspecting
from app.factory import create_app
from tests.app.browser import Browser
from tests.app.kills import kill_during_saves, seat_pupils, serving
from tests.app.school import database_of


@pytest.fixture
def pupils(data_dir):
    return seat_pupils(data_dir)


def test_every_acknowledged_save_outlives_twenty_kills(data_dir, pupils):
    tally = kill_during_saves(data_dir, pupils, 20)
    assert tally.acknowledged >= 60
    assert tally.lost == 0


def limit_files(leader, size):
    server = psutil.Process(leader)
    for process in (server, *server.children(recursive=True)):
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process")
def test_when_files_cannot_grow_pupils_read_on_and_no_save_is_acknowledged(data_dir, pupils):
    pupil = pupils[0]
    with serving(data_dir) as (leader, port):
        assert (pupil.save_answers(port), pupil.save_essay(port)) == (200, 200)
        # At its present size, the log could be checkpointed and then written again from the start.
        limit_files(leader, 0)
        assert (pupil.save_answers(port), pupil.save_essay(port)) == (503, 503)
        assert pupil.save_quotation(port) == 503
        for address in ("/", "/wiki/Mars", "/search?q=moon", "/trail", "/lesson", "/lesson/state"):
            assert pupil.ask(port, address)[0] == 200, address
        limit_files(leader, resource.RLIM_INFINITY)
        assert pupil.save_essay(port) == 200
    with inspecting(data_dir / FILE_NAME) as connection:
        assert pupil.stored(connection) == (1, 2, 0)


def test_a_server_starts_where_files_cannot_grow(data_dir, pupils):
    with serving(data_dir, largest_file=0) as (_, port):
        assert pupils[0].ask(port, "/wiki/Mars")[0] == 200
        assert pupils[0].save_essay(port) == 503


def test_a_read_only_store_serves_pages_and_gives_an_unsaved_essay_back(data_dir, pupils):
    app = create_app(Settings(data_dir))
    database_of(app).connection.execute("PRAGMA query_only = ON")
    assert Browser(app).read("Earth", "Mars").suggestions
    client = app.test_client()
    client.set_cookie(*pupils[0].cookie.split("=", 1))
    response = client.post("/lesson/writing/essay", data=pupils[0].form | {"text": "My own words"})
    assert response.status_code == 503
    assert "My own words" in response.text
