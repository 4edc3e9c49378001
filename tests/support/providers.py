"""A local server that speaks the three APIs' wire formats, holds requests to their rules, and answers from a script."""

import json
import select
import threading
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from . import provider_rules, provider_streams
from .provider_requests import ROUTES, Seen

KEY = "sk-test-0123456789"
APIS = ("anthropic", "openai", "chat")


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, which are sent as they are if they are text."""
    ending: str = "finished"
    thinking: str = "Let me see."
    dies: bool = False
    """Half-way through the stream."""


@dataclass
class Status:
    code: int
    message: str = "Something is wrong."
    retry_after: str | None = "0"


@dataclass
class Stall:
    seconds: float = 60


class Provider(ThreadingHTTPServer):
    """`script` turns what was `Seen` into a Say, a Status, a Stall, text, or a value to be said as JSON."""

    daemon_threads = True

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.key = script, KEY
        self.seen, self.checks, self.violations, self.issued = [], [], [], {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.closing = threading.Event()

    @property
    def environment(self):
        urls = {"ANTHROPIC_BASE_URL": self.url, "OPENAI_BASE_URL": f"{self.url}/v1"}
        return urls | {"ANTHROPIC_API_KEY": KEY, "OPENAI_API_KEY": KEY}

    def handle_error(self, request, client_address):
        if "ConnectionResetError" not in (error := traceback.format_exc()) and "BrokenPipeError" not in error:
            self.violations.append(error)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, raw = self.server, self.rfile.read(int(self.headers["content-length"]))
        if (api := ROUTES.get(self.path.partition("?")[0])) is None:
            return self._refuse(Status(404, "No such route."))
        key = self.headers["x-api-key"] or self.headers["authorization"].removeprefix("Bearer ")
        if server.key and key != server.key:
            return self._refuse(Status(401, f"Incorrect API key: {key}"))
        seen = Seen(api, json.loads(raw))
        if violation := provider_rules.violation(seen, len(raw), server.issued):
            server.violations.append(violation)
            return self._refuse(Status(400, violation))
        (server.checks if seen.is_check else server.seen).append(seen)
        match reply := "OK" if seen.is_check else server.script(seen):
            case Status():
                return self._refuse(reply)
            case Stall():
                return self._stall(reply.seconds)
        say = reply if isinstance(reply, Say) else Say(reply if isinstance(reply, str) else json.dumps(reply))
        events = list(provider_streams.events(seen, say, server.issued))
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        return self.wfile.write("".join(events[: len(events) // 2] if say.dies else events).encode())

    def _stall(self, seconds):
        for _ in range(int(seconds * 20)):
            if self.server.closing.is_set() or select.select([self.connection], [], [], 0.05)[0]:
                return

    def _refuse(self, status):
        body = json.dumps({"type": "error", "error": {"type": "error", "message": status.message}}).encode()
        self.send_response(status.code)
        self.send_header("content-type", "text/html" if status.message.startswith("<html") else "application/json")
        self.send_header("content-length", str(len(body)))
        if status.retry_after:
            self.send_header("retry-after", status.retry_after)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def in_turn(*replies):
    """A script that gives these one after another, and then the last for ever. Any may be a script itself."""
    left = list(replies)

    def script(seen):
        reply = left.pop(0) if len(left) > 1 else left[0]
        return reply(seen) if callable(reply) else reply

    return script


@contextmanager
def provider_server(script=lambda _: "Hello."):
    with Provider(script) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
    assert not server.violations, server.violations
