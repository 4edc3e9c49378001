"""The server in Blender's own process on Python 3.11, where `temp_override` beside a thread corrupts the heap."""

import sys
import threading

from support.serving import over_http, serving

IN_PROCESS = """
import os, pathlib, bpy
from worldwright.bridge.local import LocalBlender
from worldwright.mcp_server.http_server import HttpServer
from worldwright.mcp_server.setup import Setup
from worldwright.mcp_server.workshop import Workshop
from worldwright.scene.handlers import HANDLERS

blender = LocalBlender(HANDLERS)
server = HttpServer(Workshop(Setup(), None, blender), os.environ["WORLDWRIGHT_TOKEN"], 0)
print(f'"url": "{server.url}"', flush=True)
while True:
    blender.step(block=True)
"""
OVERRIDES = """
for _ in range(2000):
    with bpy.context.temp_override(selected_objects=[]), bpy.context.temp_override(active_object=None):
        bpy.ops.object.select_all(action="DESELECT")
"""


def test_a_script_may_override_the_context_while_another_client_calls(tmp_path):
    calling, done = threading.Event(), threading.Event()

    def keep_calling(url):
        with over_http(url) as session:
            while not done.is_set():
                session.portal.call(session.client.session.list_tools)
                calling.set()

    command = [sys.executable, "-P", "-c", IN_PROCESS]
    # The debug allocator aborts at the first use of the heap without the GIL, where the usual one only sometimes does.
    with serving(tmp_path, command=command, env={"PYTHONMALLOC": "debug"}) as served, over_http(served.url) as session:
        other = threading.Thread(target=keep_calling, args=[served.url])
        other.start()
        try:
            assert calling.wait(30)
            for _ in range(5):
                session.run(OVERRIDES)
        finally:
            done.set()
            other.join()
