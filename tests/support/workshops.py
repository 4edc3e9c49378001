"""A real workshop in this process."""

import json
from contextlib import contextmanager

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


def small_setup(output, **options):
    return Setup(output=output, render=render_settings("draft", 48, 1), **options)


@contextmanager
def tools_of(output, **options):
    with Workshop(small_setup(output, **options), Hearings()) as workshop:
        yield Client(workshop)
