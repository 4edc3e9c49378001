import pytest
from support.panel import open_window


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("artist")


@pytest.fixture(scope="module")
def window(home, display):
    """A Blender with the extension enabled and its tab open, for all the tests of a module."""
    with open_window(home, display) as opened:
        opened.open_sidebar()
        yield opened
