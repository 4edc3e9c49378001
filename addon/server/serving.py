"""Starting and stopping this window's server."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

import bpy

from ...scene.leftovers import original_of
from ...scene.records import record_of
from .. import session
from ..attempt import current
from ..preferences import preferences

if TYPE_CHECKING:
    from ...mcp_server.call import Call, Logged
    from ...mcp_server.http_server import HttpServer

PLACE, SCENE_PLACE = "server", "server_scene"
_CLIENT_SECONDS = 600
_CALLS_SHOWN = 8


@dataclass(frozen=True)
class Serving:
    server: "HttpServer"
    token: str


@dataclass
class _Log:
    news: object = None
    is_drawn: bool = False


_serving: list[Serving] = []
_log = _Log()


def running() -> Serving | None:
    return _serving[0] if _serving else None


def start() -> None:
    port = preferences().port or None

    def listen(call: "Call") -> None:
        from ...mcp_server.access import find_token
        from ...mcp_server.http_server import HttpServer

        token = find_token()
        _serving.append(Serving(HttpServer(call.workshop, token, port), token))
        if call.cancelled:
            _serving.pop().server.stop()

    if scene_of_clients() is None:  # also if it was in a file that has been closed
        use_scene(bpy.context)
    session.run(PLACE, "Starting the server", listen)


def stop() -> None:
    session.cancel(PLACE)
    while _serving:
        _serving.pop().server.stop()
        session.workshop().dismiss_clients()


def scene_of_clients() -> bpy.types.Scene | None:
    """That of the workshop's attempt. Of two copies, the one that is shown."""
    attempt, shown = session.workshop().attempt, bpy.data.window_managers[0].windows[0].scene
    scenes = map(original_of, (shown, *bpy.data.scenes)) if attempt else ()
    wanted = attempt and attempt.attempt_id
    return next((each for each in scenes if (record := record_of(each)) and record.attempt_id == wanted), None)


def use_scene(context: bpy.types.Context) -> None:
    """Point the clients at the attempt that is shown, or with none at whichever scene is."""
    resume = current.resuming(current.shown_scene(context)) if current.shown_record(context) else None
    session.run(
        SCENE_PLACE, "Loading the attempt", lambda call: call.workshop.work_on(resume(call) if resume else None)
    )


def clients() -> list[str]:
    """Those heard from lately. The protocol keeps no connection open that could tell who has left."""
    heard = session.workshop().clients
    return [name for name in heard if time.monotonic() - heard[name] < _CLIENT_SECONDS]


def calls() -> list["Logged"]:
    """The newest first."""
    from ...agent.site import CLIENT as AGENT

    logged = reversed(list(session.workshop().log))
    return [each for each in logged if each.client not in (session.CLIENT, AGENT)][:_CALLS_SHOWN]


def news() -> object:
    """It changes at most once between two drawings of the panel, so a closed one costs the calls no redraws."""
    now = bool(_serving) and (clients(), [(each.started, each.state) for each in calls()], session.workshop().attempt)
    if _log.is_drawn and now != _log.news:
        _log.news, _log.is_drawn = now, False
    return _log.news


def note_drawing() -> None:
    _log.is_drawn = True
