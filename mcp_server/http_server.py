"""Streamable HTTP on loopback, behind a bearer token, on a thread of its own."""

import asyncio
import errno
import secrets
import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress

import uvicorn
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..common import hush
from ..common.errors import InputError
from .access import registered, url_of
from .server import make_server
from .setup import DEFAULT_PORT
from .workshop import Workshop

_SPARE_PORTS = 20
_STOP_SECONDS = 3


class HttpServer:
    """With no port named, it takes the first free one from the default on. Port 0 is any that is free."""

    def __init__(self, workshop: Workshop, token: str, port: int | None = None) -> None:
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.url = url_of(self.port)
        try:
            # For a loopback host, the SDK's app refuses a foreign Host or Origin.
            app = _TokenGate(make_server(workshop).streamable_http_app(host="127.0.0.1"), token)
        except BaseException:
            self._socket.close()
            raise
        quiet = {"log_config": None, "log_level": "critical", "access_log": False}
        self._server = _Server(uvicorn.Config(app, ws="none", timeout_graceful_shutdown=1, **quiet))  # type: ignore[arg-type]
        self._thread = threading.Thread(target=self._serve, name="worldwright-http", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        while self._thread.is_alive():
            self._thread.join(0.5)  # on Windows, an endless wait ignores Ctrl+C

    def stop(self) -> None:
        self._server.stopping.set_result(None)
        self._thread.join(_STOP_SECONDS)

    def _serve(self) -> None:
        with self._socket, registered(self.port):
            self._server.run([self._socket])


class _Server(uvicorn.Server):
    """Sleeps while nobody calls, where uvicorn's own would wake ten times a second beside Blender's operators."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stopping: Future[None] = Future()

    async def main_loop(self) -> None:
        schedule = asyncio.get_running_loop().call_soon_threadsafe
        hush.schedulers.add(schedule)
        try:
            await asyncio.wrap_future(self.stopping)
        finally:
            hush.schedulers.remove(schedule)


class _TokenGate:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, token = dict(scope.get("headers", ())).get(b"authorization", b"").partition(b" ")
        if scope["type"] == "lifespan" or (scheme.lower() == b"bearer" and secrets.compare_digest(token, self._token)):
            await self._app(scope, receive, send)
        else:
            advice = "Send the header `Authorization: Bearer <token>`. Worldwright shows the token when it starts."
            await PlainTextResponse(advice, 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _SPARE_PORTS):
            with suppress(InputError):
                return _listen(candidate)
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, which costs every call 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # On Windows, SO_REUSEADDR would let two programs share the port.
        option = socket.SO_EXCLUSIVEADDRUSE if sys.platform == "win32" else socket.SO_REUSEADDR  # type: ignore[attr-defined]
        listener.setsockopt(socket.SOL_SOCKET, option, 1)
        listener.bind(("127.0.0.1", DEFAULT_PORT if port is None else port))
        listener.listen()
    except OSError as error:
        listener.close()
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise InputError(f"Port {port or DEFAULT_PORT} {cause}. Choose another port, or close that program.") from None
    return listener
