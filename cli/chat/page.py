"""The page beside a chat: its scene to orbit, each turn's views and the latest words. It only shows."""

import io
import math
import os
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial
from typing import TYPE_CHECKING

from ...batch.chat.files import Likeness
from ...batch.chat.news import Views
from ...batch.chat.session import Chat, Piece
from ...bridge.facts import Box
from ...common.errors import InputError, explain
from ...mcp_server.call import Call
from ..console import warn
from . import markup

if TYPE_CHECKING:
    import viser

_HOST = "127.0.0.1"
_OWN_ORIGINS = re.compile(r"http://(127\.0\.0\.1|localhost)(:\d+)?")
"""On any port, as SSH may forward it. `None` is a request for the page itself."""
_POLL_SECONDS = 0.15
_LATEST = "Latest"
_PANEL_PIXELS = 440
_Y_UP_TO_Z_UP = (math.sqrt(0.5), math.sqrt(0.5), 0.0, 0.0)
_FIELD_OF_VIEW = math.radians(40)
_TOWARDS_THE_CAMERA = (0.48, -0.72, 0.5)
_FIRST_BOUNDS = ((-5.0, -5.0, 0.0), (5.0, 5.0, 2.0))


class Page:
    def __init__(self, server: "viser.ViserServer", chat: Chat) -> None:
        self._server, self._chat, gui = server, chat, server.gui
        gui.configure_theme(dark_mode=True, show_logo=False, show_share_button=False)
        gui.main_panel.dock_right()
        gui.main_panel.set_width(_PANEL_PIXELS)
        server.scene.configure_environment_map("city", environment_intensity=0.6)  # it is sent from viser's own files
        server.initial_camera.fov = _FIELD_OF_VIEW
        gui.add_html(markup.STYLE)
        self._status = gui.add_html("")
        gui.add_button("Frame the scene", color="gray").on_click(lambda _: self._point_cameras())
        self._choice = gui.add_dropdown("Views", [_LATEST])
        self._gallery = gui.add_html(markup.gallery(None))
        self._transcript = gui.add_html("")

        self._views: Views | None = None
        self._shown: tuple[object, int] | None = None
        self._framed: tuple[object, float] = None, 0.0
        self._trouble = ""
        self._lay_out(_FIRST_BOUNDS)
        self._closing = threading.Event()
        for refresh in (self._refresh_panel, self._refresh_scene):  # apart, as an export may take seconds
            threading.Thread(target=self._repeat, args=(refresh,), name="worldwright-page", daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        with redirect_stdout(io.StringIO()):
            self._server.stop()

    def _repeat(self, refresh: Callable[[], None]) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            try:
                refresh()
            except Exception as error:  # noqa: BLE001 - the page must never cost the chat, nor print into it
                self._trouble = explain(error)

    def _refresh_panel(self) -> None:
        """viser sends only what differs from before."""
        piece = self._chat.piece
        self._status.content = markup.status(self._chat, self._trouble)
        self._transcript.content = markup.transcript(piece)
        known = {each.title: each for each in reversed(piece.views if piece else [])}
        if (options := (_LATEST, *known)) != self._choice.options:
            self._choice.options = options
        if (views := known.get(self._choice.value, next(iter(known.values()), None))) != self._views:
            self._gallery.content, self._views = markup.gallery(views), views

    def _refresh_scene(self) -> None:
        piece = self._chat.piece
        if (state := (piece.folder, piece.revision) if piece else None) == self._shown:
            return
        self._shown, self._trouble = state, ""
        if piece is None or (likeness := self._export(piece)) is None:
            self._server.scene.remove_by_name("/scene")
            return
        self._server.scene.add_glb("/scene", likeness.glb, wxyz=_Y_UP_TO_Z_UP)
        size, (framed, framed_size) = self._lay_out(likeness.bounds), self._framed
        if framed != piece.folder or not 0.6 < size / framed_size < 1.5:  # otherwise the user's own view stays
            self._framed = piece.folder, size
            self._point_cameras()

    def _export(self, piece: Piece) -> Likeness | None:
        found: list[Likeness | None] = [None]

        def export(call: Call) -> str:
            found[0] = self._chat.exporter.likeness(call, is_world=piece.is_world)
            return ""

        if (reply := self._chat.begin("Showing the scene", export).outcome.result()).is_error:
            self._trouble = f"The scene cannot be shown here. {reply.text}"
        return found[0]

    def _lay_out(self, bounds: Box) -> float:
        """Suit the grid and the first view to what has those bounds. Returns its size."""
        (low, high), camera = bounds, self._server.initial_camera
        size = max(math.dist(low, high), 0.001)
        x, y, z = ((a + b) / 2 for a, b in zip(low, high, strict=True))
        right, back, up = (each * size * 0.55 / math.tan(_FIELD_OF_VIEW / 2) for each in _TOWARDS_THE_CAMERA)
        camera.near, camera.far = size / 200, size * 200
        camera.position, camera.look_at = (x + right, y + back, z + up), (x, y, z)
        cell = 10.0 ** math.floor(math.log10(size / 4))
        self._server.scene.add_grid(
            "/grid",
            infinite_grid=True,
            cell_size=cell,
            section_size=10 * cell,
            cell_color=(70, 74, 82),
            section_color=(100, 106, 116),
            fade_distance=size * 4,
            position=(0, 0, min(low[2], 0) - size / 500),
        )
        return size

    def _point_cameras(self) -> None:
        first = self._server.initial_camera
        for client in self._server.get_clients().values():
            with client.atomic():
                client.camera.near, client.camera.far = first.near, first.far
                client.camera.position, client.camera.look_at = first.position, first.look_at


@contextmanager
def showing_page(chat: Chat, port: int | None, *, opens: bool) -> Iterator[str | None]:
    """Yields its address; or None if there is no port, or no viser."""
    if port is None or (server := _serve(port)) is None:
        yield None
        return
    with closing(Page(server, chat)):
        url = f"http://{_HOST}:{server.get_port()}"
        if opens and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        yield url


def _serve(port: int) -> "viser.ViserServer | None":
    try:
        import viser
    except ImportError:
        warn("There is no page without viser. For that and for line editing: pip install 'worldwright[chat]'")
        return None
    try:
        socket.create_server((_HOST, port)).close()  # viser would take another port without a word
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise InputError(f"The page cannot have port {port} ({cause}). Name another, or leave --port out.") from None
    with redirect_stdout(io.StringIO()), _closed_to_other_sites():  # it prints a banner
        server = viser.ViserServer(_HOST, port, label="Worldwright", verbose=False)
    # Hiding the button is not enough, as any client may ask for a public tunnel.
    server.request_share_url = lambda verbose=True: None  # type: ignore[method-assign]
    return server


@contextmanager
def _closed_to_other_sites() -> Iterator[None]:
    """A browser lets any site open a WebSocket to loopback, and viser has no setting that refuses it."""
    from websockets.asyncio import server

    serve = server.serve
    server.serve = partial(serve, origins=[_OWN_ORIGINS, None])  # type: ignore[misc, assignment]
    try:
        yield
    finally:
        server.serve = serve  # type: ignore[misc]


def _has_desktop() -> bool:
    """Without one, Python would start a text browser in this very terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
