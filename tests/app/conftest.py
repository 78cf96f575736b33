import pytest

from app.core.settings import Settings
from app.factory import create_app
from tests.app.browser import Browser


@pytest.fixture
def app(data_dir):
    return create_app(Settings(data_dir))


@pytest.fixture
def browser(app):
    return Browser(app)
