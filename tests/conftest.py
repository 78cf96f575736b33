import shutil
from functools import partial

import pytest
from hypothesis import settings
from jinja2 import FileSystemBytecodeCache
from threadpoolctl import threadpool_limits

from app.accounts import store as accounts
from app.factory import Site
from app.sample import SAMPLE_DUMP
from indexer.build import build_library
from recommender.library import Library

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
# More threads would only spin on the cores that other tests are using.
threadpool_limits(1)

SLOW = ("tests/e2e/", "tests/releases/", "tests/recommender/ranking/test_shipped_ranker.py")


def pytest_collection_modifyitems(items):
    """Long tests first, so that none is left running alone at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


@pytest.fixture(scope="session", autouse=True)
def compile_templates_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    Site.jinja_options["bytecode_cache"] = FileSystemBytecodeCache(folder)


@pytest.fixture(scope="session", autouse=True)
def costly_hash():
    """Gives the site's own way to hash a password, and puts a cheaper one in its place."""
    real = accounts.generate_password_hash
    accounts.generate_password_hash = partial(real, method="scrypt:1024:8:1")
    return real


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sample")
    build_library([SAMPLE_DUMP], folder)
    return folder


@pytest.fixture(scope="session")
def sample(sample_folder):
    """The sample encyclopedia's library."""
    return Library.open(sample_folder)


@pytest.fixture
def data_dir(sample_folder, tmp_path):
    """A fresh data folder that holds the sample encyclopedia."""
    return shutil.copytree(sample_folder, tmp_path / "data")
