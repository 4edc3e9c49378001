import json

import pytest
from support.workshops import small_setup, tools_of


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    with tools_of(tmp_path_factory.mktemp("work")) as opened:
        yield opened


@pytest.fixture
def client(tools):
    """Returns a function that sets the workshop up afresh."""

    def set_up(**options):
        tools.workshop.setup = small_setup(tools.workshop.setup.output, **options)
        return tools

    return set_up


@pytest.fixture(scope="session")
def synthetic(samples):
    return lambda name: list(map(json.loads, (samples / "vwe/synthetic" / f"{name}.jsonl").read_text().splitlines()))
