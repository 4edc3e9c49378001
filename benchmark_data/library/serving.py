"""A library as upstream's retrieval server. It only reads, and wants no token, as upstream's clients send none."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ...common.errors import InputError
from ...common.reading import decode_text, parse_json
from ...common.schema import validate
from .library import Library
from .protocol import ROUTE, SlotRequest, answer

DEFAULT_PORT = 8081
_MOST_BYTES = 1024**2


class RetrievalServer(ThreadingHTTPServer):
    daemon_threads, request_queue_size = True, 128

    def __init__(self, library: Library, host: str, port: int) -> None:
        library.search("warm", 1)  # upstream's client waits for five seconds only
        self.library = library
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            raise InputError(
                f"{host}:{port} cannot be listened on ({error.strerror}). Choose another --port."
            ) from None
        self.url = f"http://{host}:{self.server_port}"


class _Handler(BaseHTTPRequestHandler):
    server: RetrievalServer
    timeout = 30

    def do_GET(self) -> None:
        library = self.server.library
        vectors = getattr(library.meanings, "vectors", None)
        info = {"n_assets": len(library.assets), "embedding_dim": 0 if vectors is None else vectors.shape[1]}
        pages = {
            "/health": {"status": "healthy", "service": "worldwright"},
            "/info": info | {"device": "cpu" if vectors is None else "auto", "ready": True, "library": library.name},
        }
        found = pages.get(self.path.partition("?")[0])
        self._send(200 if found else 404, found or {"detail": "Not Found"})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > _MOST_BYTES:
            return self._send(413, {"detail": f"State a Content-Length of up to {_MOST_BYTES} bytes."})
        content = self.rfile.read(int(length))
        if self.path.partition("?")[0] != ROUTE:
            return self._send(404, {"detail": f"Only {ROUTE} is served."})
        try:
            request = validate(
                SlotRequest, parse_json(decode_text(content, "The request"), "The request"), "The request"
            )
        except InputError as error:
            return self._send(422, {"detail": str(error)})
        return self._send(200, answer(self.server.library, request))

    def _send(self, status: int, content: Any) -> None:
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """A training run asks thousands of times."""
