import json
import subprocess
import sys

from tests.archives import write_zim

SCRIPT = """
import os
import sys

os.environ["WIKITRAIL_DATA"] = sys.argv[1]
from wsgi import app

client = app.test_client()
for address in ("/wiki/Mars", "/search?q=why+do+volcanos+errupting", "/trail", "/"):
    assert client.get(address).status_code == 200
heavy = {"indexer.build", "indexer.stages", "sklearn", "scipy.stats", "nltk", "textblob", "dask"}
print(*heavy & sys.modules.keys())
"""


def test_serving_loads_no_indexing_or_training_library(data_dir):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT, data_dir], text=True) == "\n"


def test_nor_does_serving_an_archive_that_is_not_yet_built(tmp_path):
    zim = write_zim(tmp_path / "a.zim", {"Mars": "<p>Mars has volcanos.</p>"}, Language="eng")
    (tmp_path / "book.json").write_text(json.dumps({"archive": str(zim)}))
    assert subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path], text=True) == "\n"
