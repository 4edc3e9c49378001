"""The operators that a script must not run as they are. This guards against accidents, and is no sandbox."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import bpy

from ...bridge.attempts import Focus
from ...bridge.requests import OpenFile
from ...common.hush import hushed
from ..files import open_file
from ..overrides import overridden
from .attempts import empty_working_scene
from .census import take_census
from .edit import leave_mode
from .history import history
from .keeping import home_file
from .workspace import workspace

_FINISHED = {"FINISHED"}
_Operator = Callable[..., set[str]]
_wm = bpy.ops.wm


class Guards:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.undid = False
        self._left: Focus | None = None

    @contextmanager
    def raised(self) -> Iterator[None]:
        groups = {"wm": self._window_manager(), "ed": self._editors()}
        if workspace.focus.attempt_id is not None:  # by default it exports every scene, and changes their frames
            groups["export_scene"] = {"gltf": partial(bpy.ops.export_scene.gltf, use_active_scene=True)}
        for name, replacements in groups.items():
            setattr(bpy.ops, name, _Group(getattr(bpy.ops, name), replacements))
        try:
            with _overrides_hushed():
                yield
        finally:
            for name in groups:
                delattr(bpy.ops, name)

    def reopen(self) -> bool:
        """Go back from a file that the script opened, which undo cannot. Returns whether it had opened one."""
        if (focus := self._left) is None:
            return False
        is_kept = focus.keep_at and Path(focus.keep_at).is_file()
        open_file(OpenFile(focus.keep_at if is_kept else focus.home))
        workspace.focus = focus
        history.forget()
        return True

    def _window_manager(self) -> dict[str, _Operator]:
        loading = ("open_mainfile", "revert_mainfile", "recover_last_session", "recover_auto_save")
        resetting = ("read_userpref", "read_factory_userpref", "save_userpref", "save_homefile")
        no_loading = "it would replace the open file. Append from the file with bpy.data.libraries.load"
        return {
            **{name: _refusal(name, no_loading) for name in loading},
            **{name: _refusal(name, "the user's preferences are not a script's to change") for name in resetting},
            **{
                name: _refusal(name, "Blender has to stay open. Leave it out")
                for name in ("quit_blender", "window_close")
            },
            **({"open_mainfile": self._open} if _is_nobodys() else {}),
            "read_factory_settings": self._reset,
            "read_homefile": self._reset,
            "save_mainfile": self._save,
            "save_as_mainfile": self._save_as,
        }

    def _editors(self) -> dict[str, _Operator]:
        others = ("redo", "undo_history", "undo_redo")
        return {
            **{name: _refusal(name, "use the tools checkpoint and restore") for name in others},
            "undo_push": lambda *_, **__: _FINISHED,  # the whole call is one step
            "undo": self._undo,
        }

    def _reset(self, *_: Any, **__: Any) -> set[str]:
        leave_mode()
        empty_working_scene()
        self.notes.append("The reset gave you an empty scene, with no cube, camera or light. Other scenes were kept.")
        return _FINISHED

    def _open(self, *_: Any, **options: Any) -> set[str]:
        outcome = _wm.open_mainfile(**options | {"use_scripts": False})
        self._left = self._left or workspace.focus
        workspace.focus = Focus(None, workspace.focus.keep_at, home=bpy.data.filepath)
        history.forget()
        return set(outcome)

    def _save(self, *_: Any, **options: Any) -> set[str]:
        return self._save_as(**{name: options[name] for name in options.keys() & {"compress", "filepath"}})

    def _save_as(self, *_: Any, filepath: str = "", **options: Any) -> set[str]:
        home = home_file()
        if not (filepath := filepath or home):
            raise RuntimeError("This file has never been saved. Give a filepath, or use the tool submit.")
        if workspace.focus.attempt_id is not None:
            if home and Path(bpy.path.abspath(filepath)).resolve() == Path(home).resolve():
                raise RuntimeError(
                    "That is the artist's own file, and theirs to save. The tool submit saves your work."
                )
            options["copy"] = True
            self.notes.append("A copy was saved. The tool submit writes the .blend that is handed in.")
        with overridden(bpy.context.preferences.filepaths, file_preview_type="NONE"):
            return set(_wm.save_as_mainfile(filepath=filepath, **options))

    def _undo(self, *_: Any, **__: Any) -> set[str]:
        if not history.own_steps:
            raise RuntimeError("The step before is not a script's, so it is not undone. Use the tool restore.")
        leave_mode()
        history.undo()
        history.top, history.own_steps, self.undid = take_census(), history.own_steps - 1, True
        return _FINISHED


class _Group:
    """Stands in for a module of `bpy.ops`."""

    def __init__(self, real: Any, replacements: dict[str, _Operator]) -> None:
        self._real, self._replacements = real, replacements

    def __getattr__(self, name: str) -> Any:
        return self._replacements.get(name) or getattr(self._real, name)

    def __dir__(self) -> list[str]:
        return dir(self._real)


@contextmanager
def _overrides_hushed() -> Iterator[None]:
    real = bpy.types.Context.temp_override

    @contextmanager
    def temp_override(context: bpy.types.Context, **members: Any) -> Iterator[Any]:
        with nullcontext() if sys.version_info >= (3, 12) else hushed(), real(context, **members) as override:
            yield override

    with overridden(bpy.types.Context, temp_override=temp_override):
        yield


def _refusal(name: str, reason: str) -> _Operator:
    def refuse(*_: Any, **__: Any) -> set[str]:
        raise RuntimeError(f"{name} is not available here: {reason}.")

    return refuse


def _is_nobodys() -> bool:
    """Whether the open file holds neither an attempt nor an artist's unsaved work."""
    return bpy.app.background and workspace.focus.attempt_id is None
