"""A real `serve` process, and the SDK's client in a form that plain tests can call."""

import base64
import getpass
import io
import json
import os
import subprocess
import tempfile
import threading
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from PIL import Image

from .cli import COMMAND

TOKEN = "a-token-for-tests"


def environment(home):
    """With a home of its own, so that no test reads or writes the developer's token."""
    folders = {"HOME": home, "XDG_CONFIG_HOME": home / ".config", "XDG_DATA_HOME": home / ".local/share"}
    # Software OpenGL would compile Blender's shaders again for each new home, which takes ten seconds.
    folders["MESA_SHADER_CACHE_DIR"] = Path(tempfile.gettempdir()) / f"worldwright-test-shaders-{getpass.getuser()}"
    return os.environ | {name: str(path) for name, path in folders.items()} | {"WORLDWRIGHT_TOKEN": TOKEN}


@dataclass
class Answer:
    text: str
    pictures: list
    is_error: bool


class Session:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def answer(self, tool, /, on_progress=None, **arguments):
        result = self.portal.call(partial(self.client.call_tool, tool, arguments, progress_callback=on_progress))
        assert result.structured_content is None
        assert len(result.model_dump_json().encode()) < 2**20
        images = [block.data for block in result.content if block.type == "image"]
        pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in images]
        return Answer(result.content[0].text, pictures, result.is_error)

    def call(self, tool, /, **arguments):
        """The tool's final answer, which has to be a success."""
        answer = self.answer(tool, **arguments)
        while job_id := job_in(answer.text):
            answer = self.answer("job", job_id=job_id)
        assert not answer.is_error, answer.text
        return answer

    def refusal(self, tool, /, **arguments):
        answer = self.answer(tool, **arguments)
        assert answer.is_error, answer.text
        return answer.text

    def run(self, code, **arguments):
        return self.call("execute_blender_code", code=code, **arguments).text

    def fail(self, code, **arguments):
        return self.refusal("execute_blender_code", code=code, **arguments)

    def value(self, expression):
        return json.loads(self.run(f"import json\nprint(json.dumps({expression}))").splitlines()[0])

    def tools(self):
        return self.portal.call(self.client.list_tools).tools


def job_in(text):
    return text.partition(" is running as ")[2].partition(":")[0]


@contextmanager
def _session(opening):
    with start_blocking_portal() as portal, ExitStack() as stack:
        try:
            yield Session(portal, stack.enter_context(portal.wrap_async_context_manager(opening)))
        finally:
            stack.close()  # or a failed assertion would come wrapped in the client's exception groups


def over_stdio(home, *arguments, mode="auto"):
    return over_command([*COMMAND, "serve", "--stdio", *map(str, arguments)], environment(home), mode)


def over_command(command, env, mode="auto"):
    return _session(Client(StdioServerParameters(command=command[0], args=command[1:], env=env), mode=mode))


def over_http(url, mode="auto", token=TOKEN):
    @asynccontextmanager
    async def opening():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http), mode=mode) as client,
        ):
            yield client

    return _session(opening())


@dataclass
class Served:
    url: str
    process: subprocess.Popen

    @property
    def port(self):
        return httpx2.URL(self.url).port


@contextmanager
def serving(home, *arguments, command=COMMAND, env=None):
    """`serve` over HTTP, on a free port."""
    words = [*command, "serve", "--port", "0", "--json", *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, env=environment(home) | (env or {}), text=True) as process:
        try:
            line = next(line for line in process.stdout if '"url"' in line)
            threading.Thread(target=process.stdout.read, daemon=True).start()  # a full pipe would stall Blender
            yield Served(line.split('"')[3], process)
        finally:
            process.terminate()
            process.wait(timeout=30)
