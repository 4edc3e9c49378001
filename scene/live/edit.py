"""An edit is all or nothing: one undo step, or no trace."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import bpy
import numpy as np

from ..windows import main_window, showing
from .census import Census, take_census
from .history import history, undo_switched_on
from .keeping import keep_safe


class Edit:
    def __init__(self, label: str) -> None:
        self._label = label
        self.before = take_census()
        self._pixels = {image.session_uid: _pixels_of(image) for image in bpy.data.images if _is_unsaved(image)}
        if self.before != history.top:
            history.push(f"Before {label}")
            history.top, history.own_steps = self.before, 0

    def commit(self, after: Census, *, is_step: bool = True) -> None:
        if is_step:
            history.push(self._label)
            history.own_steps += 1
        history.top = after
        keep_safe()
        for window in bpy.data.window_managers[0].windows:
            for area in window.screen.areas:
                area.tag_redraw()

    def roll_back(self) -> Census:
        """Returns the file as it then is, which the caller should check."""
        leave_mode()
        history.push(f"Failed {self._label}")  # or the undo would go one step too far
        history.undo()
        for image in bpy.data.images:  # undo does not reach pixels
            if image.session_uid in self._pixels:
                size, pixels = self._pixels[image.session_uid]
                if image.size[:] != size:
                    image.scale(*size)
                image.pixels.foreach_set(pixels)
            elif _is_unsaved(image):
                image.reload()
        history.top = take_census()
        return history.top


@contextmanager
def editing(scene: bpy.types.Scene, label: str) -> Iterator[Edit]:
    """In Object Mode, where alone undo covers the whole file. The artist gets their own mode back."""
    with _in_object_mode(), showing(scene), undo_switched_on():
        leave_mode()
        edit = Edit(label)
        try:
            yield edit
        except BaseException:
            edit.roll_back()
            raise


def leave_mode() -> str | None:
    """Returns the mode that was left, if it was not Object Mode."""
    active = main_window().view_layer.objects.active
    if active is None or (mode := active.mode) == "OBJECT":
        return None
    bpy.ops.object.mode_set(mode="OBJECT")
    return str(mode)


@contextmanager
def _in_object_mode() -> Iterator[None]:
    mode = leave_mode()
    uid = mode and main_window().view_layer.objects.active.session_uid
    try:
        yield
    finally:
        active = main_window().view_layer.objects.active
        if mode and active and active.session_uid == uid:
            with suppress(RuntimeError):  # it may be hidden by now
                bpy.ops.object.mode_set(mode=mode)


def _is_unsaved(image: bpy.types.Image) -> bool:
    return bool(image.is_dirty and image.type not in ("RENDER_RESULT", "COMPOSITING"))


def _pixels_of(image: bpy.types.Image) -> tuple[tuple[int, int], np.ndarray[tuple[int], np.dtype[np.float32]]]:
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return image.size[:], pixels
