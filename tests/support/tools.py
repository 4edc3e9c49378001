"""Calling one tool directly, on the shared Blender of the tests."""

import threading
from types import SimpleNamespace

from worldwright.bridge.requests import Describe
from worldwright.mcp_server.call import Call
from worldwright.mcp_server.setup import Setup


def run_tool(tool, blender, /, references=(), **arguments):
    """The tool's reply. What a client would get as `isError` is raised here, as a WorldwrightError."""
    workshop = SimpleNamespace(blender=blender, references=list(references), info=blender.ask(Describe()), device=None)
    workshop.gate, workshop.attempt, workshop.setup = threading.RLock(), None, Setup()
    return tool.run(Call(workshop, "job-1", tool.name, "test"), arguments)
