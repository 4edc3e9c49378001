"""The names that scripts leave for each other, kept usable when Blender swaps the data beneath them."""

import math
from typing import Any

import bmesh
import bpy
import mathutils

from . import deadline
from .census import Census, all_blocks

_DEEPEST = 4
_PARTS = (bpy.types.bpy_struct, bpy.types.bpy_prop_collection, bpy.types.bpy_prop_array)
_WRAPPERS = (mathutils.Vector, mathutils.Matrix, mathutils.Euler, mathutils.Quaternion, mathutils.Color)


class _LostError(Exception):
    """The value points into memory that may have been freed."""


def new_names() -> dict[str, Any]:
    modules = {"bpy": bpy, "bmesh": bmesh, "math": math, "mathutils": mathutils}
    return {"__name__": "__main__", deadline.CHECK: deadline.check, **modules}


def revive(names: dict[str, Any], earlier: Census) -> list[str]:
    """Point names at the data-blocks that replaced those of `earlier`. Returns the names that had to be dropped.

    A node, a modifier or any other part of a data-block cannot even be asked what it was without risking a crash.
    """
    reviver, dropped = _Reviver(earlier), []
    for name, value in list(names.items()):
        try:
            names[name] = value if name.startswith("__") else reviver.revived(value, _DEEPEST)
        except _LostError:
            del names[name]
            dropped.append(name)
    return dropped


class _Reviver:
    def __init__(self, earlier: Census) -> None:
        blocks = list(all_blocks())
        by_uid = {block.session_uid: block for _, block in blocks}
        by_name = {(collection, block.name): block for collection, block in blocks}
        # Each data-block has one Python object, so that object's identity tells which it was.
        self._heirs = {
            id(entry.block): by_uid.get(uid) or by_name.get((entry.collection, entry.name))
            for uid, entry in earlier.items()
        } | {id(block): block for _, block in blocks}

    def revived(self, value: Any, depth: int) -> Any:
        if issubclass(type(value), _PARTS):
            if (heir := self._heirs.get(id(value))) is None:
                raise _LostError
            return heir
        if issubclass(type(value), _WRAPPERS) and value.owner is not None:
            raise _LostError  # such as `obj.location`, which reads through to its object
        if depth and type(value) is list:
            value[:] = [self.revived(item, depth - 1) for item in value]
        elif depth and type(value) in (tuple, set):
            return type(value)(self.revived(item, depth - 1) for item in value)
        elif depth and type(value) is dict:
            value.update({key: self.revived(item, depth - 1) for key, item in value.items()})
        return value
