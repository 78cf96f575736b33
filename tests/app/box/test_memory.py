import subprocess
import sys

from app.box.memory import prepare_to_fork
from app.core.settings import Settings
from app.factory import create_app
from recommender.search import Searcher
from tests.app.school import database_of


def test_warming_up_searches_and_leaves_no_record(data_dir, monkeypatch, caplog):
    log = data_dir / "access.log"
    app = create_app(Settings(data_dir, access_log=log, url_prefix="/library"))
    asked, search = [], Searcher.search
    monkeypatch.setattr(Searcher, "search", lambda *a, **k: asked.append(a[1]) or search(*a, **k))
    changes = database_of(app).connection.total_changes
    prepare_to_fork(app)
    assert asked
    assert database_of(app).connection.total_changes == changes
    assert (log.read_text(), caplog.text) == ("", "")
    assert app.test_client().get("/library/wiki/Mars").status_code == 200


def test_a_site_of_built_books_loads_no_renderer(data_dir):
    script = """
import pathlib, sys
from app.core.settings import Settings
from app.factory import create_app
assert create_app(Settings(pathlib.Path(sys.argv[1]))).test_client().get("/wiki/Mars").text
print(*[name for name in sys.modules if name.startswith("indexer.wikitext")], end="")
"""
    assert subprocess.check_output([sys.executable, "-c", script, data_dir]) == b""
