import json

import pytest
from worldwright.batch.hearings import Hearings
from worldwright.judge.profiles import render_settings
from worldwright.mcp_server.setup import Setup
from worldwright.mcp_server.workshop import Workshop


class Client:
    """The tools of a real workshop, with no transport between."""

    def __init__(self, workshop):
        self.workshop = workshop

    def answer(self, tool, /, **arguments):
        return self.workshop.start(tool, arguments, "test").outcome.result()

    def call(self, tool, /, **arguments):
        reply = self.answer(tool, **arguments)
        assert not reply.is_error, reply.text
        return reply

    def refusal(self, tool, /, **arguments):
        reply = self.answer(tool, **arguments)
        assert reply.is_error, reply.text
        return reply.text

    def run(self, code):
        return self.call("execute_blender_code", code=code).text

    def value(self, expression):
        return json.loads(self.run(f"import json\nprint(json.dumps({expression}))").splitlines()[0])

    @property
    def map(self):
        return json.loads(self.call("get_world", views=False).text.splitlines()[2])


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    with Workshop(Setup(output=tmp_path_factory.mktemp("work")), Hearings()) as opened:
        yield opened


@pytest.fixture
def client(workshop):
    """Returns a function that sets the workshop up afresh."""

    def set_up(**options):
        workshop.setup = Setup(output=workshop.setup.output, render=render_settings("draft", 48, 1), **options)
        return Client(workshop)

    return set_up


@pytest.fixture(scope="session")
def synthetic(samples):
    return lambda name: list(map(json.loads, (samples / "vwe/synthetic" / f"{name}.jsonl").read_text().splitlines()))
