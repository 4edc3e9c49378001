"""This Blender's workshop, and the work that the panel has under way in it.

A *place* names the part of the panel that shows an activity's progress, and afterwards what came of it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import bpy

from ..common.errors import explain
from .preferences import blaming_the_work_folder, current_setup

if TYPE_CHECKING:
    from ..bridge.local import LocalBlender
    from ..mcp_server.call import Call
    from ..mcp_server.workshop import Workshop
    from ..scene.pump import Pump

CLIENT = "Worldwright panel"
_WATCH_SECONDS = 0.1
T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False


@dataclass
class _Activity:
    call: "Call"
    finish: Callable[[], object]
    is_live: bool
    stopped_for: str = ""


@dataclass(frozen=True)
class _Running:
    workshop: "Workshop"
    blender: "LocalBlender"
    pump: "Pump"


notices: dict[str, Notice] = {}
watchers: list[Callable[[], object]] = []
"""Called ten times a second while the workshop is open. The panel is redrawn when what they return changes."""
_activities: dict[str, _Activity] = {}
_running: list[_Running] = []
_last_seen: list[object] = []
_last_steps: dict[str, object] = {}


def workshop() -> "Workshop":
    """Opened when first needed, which loads most of Worldwright."""
    if not _running:
        from ..batch.hearings import Hearings
        from ..bridge.local import LocalBlender
        from ..mcp_server.workshop import Workshop
        from ..scene.handlers import HANDLERS
        from ..scene.language import english_names
        from ..scene.pump import Pump

        blender = LocalBlender(HANDLERS, english_names)
        _running.append(_Running(Workshop(current_setup(), Hearings(), blender), blender, Pump(blender)))
        _running[0].pump.start()
        bpy.app.timers.register(_watch, persistent=True)
    return _running[0].workshop


def is_open() -> bool:
    return bool(_running)


def run(
    place: str,
    label: str,
    work: Callable[["Call"], T],
    then: Callable[[T], object] = lambda _: None,
    *,
    is_live: bool = False,
) -> None:
    """Do `work` on a thread, where it must not touch bpy, and `then` on this one. An error becomes the place's notice.

    It replaces whatever runs at that place. A Blender without a window has no event loop, so there this waits.
    Work that `is_live` counts on the open scene from start to end, so an undo or another file stops it.
    """
    from ..common.progress import Progress
    from ..mcp_server.reply import Reply

    answers: list[T] = []

    def keep_answer(call: "Call") -> Reply:
        call.is_by_hand = True
        call.report(Progress(label))
        with blaming_the_work_folder(call.workshop.setup.output):
            answers.append(work(call))
        return Reply("")

    cancel(place)
    notices.pop(place, None)
    workshop().setup = current_setup()
    call = workshop().begin(label, CLIENT, keep_answer)
    _activities[place] = _Activity(call, lambda: then(answers[0]), is_live)
    if bpy.app.background:
        while not call.outcome.done():
            _running[0].blender.step(block=True, timeout=0.01)
        _finish(place)


def outcome(operator: bpy.types.Operator, place: str) -> set[str]:
    """For an operator to return after `run`, so that a script with no panel to read hears of a failure."""
    if (notice := notices.get(place)) and notice.is_error:
        operator.report({"ERROR"}, notice.text)
        return {"CANCELLED"}
    return {"FINISHED"}


def activity(place: str) -> "Call | None":
    return _activities[place].call if place in _activities else None


def activities() -> list["Call"]:
    return [each.call for each in _activities.values()]


def cancel(place: str) -> None:
    if call := activity(place):
        call.cancel()


def interrupt(reason: str) -> None:
    """End whatever counts on the file's data, which is about to be swapped."""
    for running in _running:
        running.blender.interrupt(reason)
    for each in _activities.values():
        if each.is_live:
            each.stopped_for = reason
            each.call.cancel()


def redraw() -> None:
    for window in bpy.data.window_managers[0].windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI" and region.width > 1:
                    region.tag_redraw()


def _finish(place: str) -> None:
    finished = _activities.pop(place)
    if (reply := finished.call.outcome.result()).is_error:
        notices[place] = Notice(finished.stopped_for or reply.text, is_error=not finished.call.cancelled)
        return
    try:
        finished.finish()
    except Exception as error:  # noqa: BLE001 - one that escapes a timer ends that timer
        notices[place] = Notice(explain(error), is_error=True)


def _watch() -> float:
    workshop().setup = current_setup()
    for place in [place for place, each in _activities.items() if each.call.outcome.done()]:
        _finish(place)
        _last_seen.clear()
    steps = {place: (each.call.step, each.call.cancelled) for place, each in _activities.items()}
    if steps != _last_steps and bpy.context.workspace:
        bpy.context.workspace.status_text_set_internal(None)  # the one way to have the status bar redrawn
    _last_steps.clear()
    _last_steps.update(steps)
    if (seen := [steps, dict(notices), workshop().judgements, *(watcher() for watcher in watchers)]) != _last_seen:
        _last_seen[:] = seen
        redraw()
    return _WATCH_SECONDS


def unregister() -> None:
    if _running:
        from ..bridge.attempts import Focus
        from ..scene.live.history import history
        from ..scene.live.workspace import focus

        running = _running.pop()
        bpy.app.timers.unregister(_watch)
        running.pump.stop()
        running.workshop.close()
        running.blender.close()
        running.workshop.wait_for_calls()
        history.forget()
        focus(Focus(None))
    for state in (notices, _activities, _last_seen):
        state.clear()
