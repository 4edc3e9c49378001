"""Lifting Blender's ban on writing, which a render in the window can leave in force.

Blender bans writing during a `draw` with one flag for all threads, which every callback saves and restores. If Cycles
enters a callback while a `draw` has let go of the GIL, as it does to look at a file, Cycles later restores "banned".
No timer or script can then change anything until Blender is restarted.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import bpy

_PATIENCE_SECONDS = 5
_entered, _may_leave = threading.Event(), threading.Event()
_threads: list[threading.Thread] = []


class WORLDWRIGHT_OT_try_writing(bpy.types.Operator):
    """Does nothing, which Blender refuses while writing is banned"""

    bl_idname, bl_label = "worldwright.try_writing", "Try Writing"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if threading.current_thread() is not threading.main_thread():
            _entered.set()
            _may_leave.wait(_PATIENCE_SECONDS)
        return True

    def execute(self, context: bpy.types.Context) -> set[str]:
        return {"CANCELLED"}


@contextmanager
def ban_liftable() -> Iterator[None]:
    """Around renders in the window. What lifts the ban cannot be registered once it is in force."""
    bpy.utils.register_class(WORLDWRIGHT_OT_try_writing)
    bpy.types.WindowManager.worldwright_lift_ban = bpy.props.BoolProperty(options={"HIDDEN"}, update=_enter_on_thread)
    try:
        yield
    finally:
        lift_ban()
        del bpy.types.WindowManager.worldwright_lift_ban
        bpy.utils.unregister_class(WORLDWRIGHT_OT_try_writing)


def lift_ban() -> None:
    """The same accident in reverse: a second thread saves "allowed" during a property's update, and restores it after.

    Python has no other way to the flag. The two threads take turns, so Blender is never used by both at once.
    """
    if not WORLDWRIGHT_OT_try_writing.is_registered:
        return
    try:
        bpy.ops.worldwright.try_writing()
    except RuntimeError:
        _entered.clear()
        _may_leave.clear()
        bpy.data.window_managers[0].worldwright_lift_ban = True
        _may_leave.set()
        _threads.pop().join()


def _enter_on_thread(owner: bpy.types.WindowManager, context: bpy.types.Context) -> None:
    _threads.append(threading.Thread(target=bpy.ops.worldwright.try_writing.poll))
    _threads[-1].start()
    _entered.wait(_PATIENCE_SECONDS)
