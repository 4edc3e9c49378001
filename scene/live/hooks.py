"""The Python functions that scripts hang on Blender's handlers and drivers. Neither undo nor a file holds them."""

from typing import Any

import bpy

_NOT_SAVED = (
    "Handlers and driver_namespace functions are not saved, so render, submit and evaluate go without them. "
    "Use keyframes, or drivers with simple expressions."
)


class Hooks:
    """As they are before a script."""

    def __init__(self) -> None:
        lists = (each for each in bpy.app.handlers if isinstance(each, list))
        self._handlers = [(handlers, list(handlers)) for handlers in lists]
        self._functions = dict(bpy.app.driver_namespace)

    def settle(self) -> list[str]:
        """Scripts clear a list to be rid of their own last handler, so those of add-ons are put back."""
        added = [each for name, each in bpy.app.driver_namespace.items() if name not in self._functions]
        for handlers, before in self._handlers:
            added += [each for each in handlers if each not in before]
            handlers[:0] = [each for each in before if each not in handlers and not _is_a_scripts(each)]
        return [_NOT_SAVED] if any(map(_is_a_scripts, added)) else []

    def roll_back(self) -> None:
        for handlers, before in self._handlers:
            handlers[:] = before + [each for each in handlers if each not in before and not _is_a_scripts(each)]
        namespace = bpy.app.driver_namespace
        for name in [name for name, each in namespace.items() if _is_a_scripts(each)]:
            del namespace[name]
        namespace.update(self._functions)


def _is_a_scripts(function: Any) -> bool:
    code = getattr(function, "__code__", None)
    return code is not None and str(code.co_filename).startswith("<script ")
