"""An edit is all or nothing: one undo step, or no trace."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import bpy
import numpy as np

from ..overrides import overridden
from ..windows import main_window, show_again, showing
from .census import Census, take_census
from .history import history, undo_switched_on
from .keeping import keep_safe

_MOST_STRAY_STEPS = 8


class Edit:
    def __init__(self, label: str) -> None:
        self._label = label
        self._shown = main_window().scene.session_uid, main_window().view_layer.name
        self.notes: list[str] = []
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
        try:
            keep_safe()
        except (OSError, RuntimeError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error).strip()
            self.notes.append(f"The output folder cannot be written ({cause}), so a crash would lose this change.")
        for window in bpy.data.window_managers[0].windows:
            for area in window.screen.areas:
                area.tag_redraw()

    def roll_back(self) -> Census:
        """Returns the file as it then is, which the caller should check."""
        leave_mode()
        history.push(f"Failed {self._label}")  # or the undo would go one step too far
        self._undo_to_the_start()
        show_again(*self._shown)  # the window is on another scene if the script removed this one
        for image in bpy.data.images:  # undo does not reach pixels
            if image.session_uid in self._pixels:
                size, pixels = self._pixels[image.session_uid]
                if image.size[:] != size:
                    image.scale(*size)
                image.pixels.foreach_set(pixels)
            elif _is_unsaved(image):
                image.reload()
        history.top = take_census() if bpy.data.images else history.top
        return history.top

    def _undo_to_the_start(self) -> None:
        """Some operators push a step of their own, such as the one that enters Sculpt Mode."""
        steps = 0
        while steps < _MOST_STRAY_STEPS and history.can_undo():
            history.undo()
            steps += 1
            history.top = take_census()
            if _without_images(history.top) == _without_images(self.before):
                return
        for _ in range(steps - 1):
            history.redo()
        history.top = take_census()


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
    objects = main_window().view_layer.objects
    mode = objects.active.mode if objects.active else "OBJECT"
    if mode != "OBJECT":
        _to_object_mode(objects.active)
    for obj in bpy.data.objects:  # a script may have made another one active meanwhile
        if obj.mode == "EDIT" and objects.get(obj.name) == obj:
            with overridden(objects, active=obj):
                _to_object_mode(obj)
    return None if mode == "OBJECT" else str(mode)


def _to_object_mode(active: bpy.types.Object) -> None:
    with overridden(active, hide_viewport=False) if active.hide_viewport else nullcontext():
        bpy.ops.object.mode_set(mode="OBJECT")


@contextmanager
def _in_object_mode() -> Iterator[None]:
    mode = leave_mode()
    if mode:
        history.lose_place()  # the newest step is one of that mode's, and undoing to it would not restore the file
    uid = mode and main_window().view_layer.objects.active.session_uid
    try:
        yield
    finally:
        active = main_window().view_layer.objects.active
        if mode and active and active.session_uid == uid:
            with suppress(RuntimeError):  # it may be hidden by now
                bpy.ops.object.mode_set(mode=mode)


def _without_images(census: Census) -> Census:
    return {uid: entry for uid, entry in census.items() if entry.collection != "images"}


def _is_unsaved(image: bpy.types.Image) -> bool:
    return bool(image.is_dirty and image.type not in ("RENDER_RESULT", "COMPOSITING"))


def _pixels_of(image: bpy.types.Image) -> tuple[tuple[int, int], np.ndarray[tuple[int], np.dtype[np.float32]]]:
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    return image.size[:], pixels
