"""`make test-blender` runs these inside Blender, without tests/conftest.py, so they rely on nothing in it."""

import pytest
from support.panel import open_window
from support.windows import virtual_screen

_SMALL_VIEWS = """
import dataclasses
profiles = importlib.import_module(f"{PACKAGE}.judge.profiles")
profiles.PROFILES["draft"] = dataclasses.replace(profiles.PROFILES["draft"], resolution=128, samples=2)
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("artist")


@pytest.fixture(scope="module")
def display():
    with virtual_screen() as name:
        yield name


@pytest.fixture(scope="module")
def window(home, display):
    """A Blender with the extension enabled and its tab open, for all the tests of a module."""
    with open_window(home, display) as opened:
        opened.open_sidebar()
        opened.run(_SMALL_VIEWS)
        yield opened
