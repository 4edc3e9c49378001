"""The names that scripts leave for each other, kept usable when Blender swaps the data beneath them."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import is_not
from types import BuiltinMethodType, CellType, FunctionType, MethodType, SimpleNamespace
from typing import Any

import bmesh
import bpy
import mathutils

from . import deadline
from .census import Census, all_blocks

_DEEPEST = 12
_SIMPLE = frozenset({int, float, str, bool, bytes, type(None)})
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
    blocks = list(all_blocks())
    by_uid = {block.session_uid: block for _, block in blocks}
    by_name = {(collection, block.name): block for collection, block in blocks}
    # Each data-block has one Python object, so that object's identity tells which it was.
    heirs = {
        id(entry.block): by_uid.get(uid) or by_name.get((entry.collection, entry.name))
        for uid, entry in earlier.items()
    } | {id(block): block for _, block in blocks}

    def heir_of(value: Any) -> Any:
        if type(value) is bpy.types.BlendData:
            return bpy.data
        return value if value is bpy.context else heirs.get(id(value))

    return _Walk(heir_of).through(names)


def drop_edit_bones(names: dict[str, Any]) -> list[str]:
    """Leaving Edit Mode frees them, and Blender does not tell their Python objects."""
    return _Walk(lambda value: None if type(value) is bpy.types.EditBone else value).through(names)


class _Walk:
    """Through all that scripts keep references in: containers, their own classes and instances, and functions."""

    def __init__(self, heir_of: Callable[[Any], Any]) -> None:
        self._heir_of = heir_of
        self._seen: dict[int, tuple[Any, Any]] = {}
        self._dropped: list[str] = []

    def through(self, names: dict[str, Any]) -> list[str]:
        self._seen[id(names)] = names, names
        for name in [name for name in names if not name.startswith("__")]:
            try:
                names[name] = self._mended(names[name], name, _DEEPEST)
            except _LostError:
                del names[name]
                self._dropped.append(name)
        return self._dropped

    def _mended(self, value: Any, name: str, depth: int) -> Any:
        if type(value) in _SIMPLE or not depth:
            return value
        if id(value) not in self._seen:
            self._seen[id(value)] = value, value  # holding it keeps its id its own
            try:
                self._seen[id(value)] = value, self._mend(value, name, depth - 1)
            except _LostError:
                self._seen[id(value)] = value, None
        if (mended := self._seen[id(value)][1]) is None:
            raise _LostError
        return mended

    def _mend(self, value: Any, name: str, depth: int) -> Any:
        """By type alone, as even `isinstance` would read from a freed struct. None if it is lost."""
        kind, inner = type(value), partial(self._mended, name=name, depth=depth)
        if issubclass(kind, _PARTS) or kind.__name__ == "bpy_func":
            return self._heir_of(value)
        if issubclass(kind, _WRAPPERS) and value.owner is not None:
            return self._heir_of(value)  # such as `obj.location`, which reads through to its object
        if kind in (MethodType, BuiltinMethodType):
            return value if inner(value.__self__) is value.__self__ else None
        if issubclass(kind, tuple):
            items = _if_changed(value, inner)
            return value if items is None else tuple.__new__(kind, items)
        if issubclass(kind, list | deque | set | dict):
            if (items := _if_changed(value.items() if issubclass(kind, dict) else value, inner)) is not None:
                _refill(value, items)
        elif kind is partial:
            return partial(inner(value.func), *inner(value.args), **inner(value.keywords))
        elif kind is FunctionType and value.__module__ == "__main__":
            value.__defaults__, value.__kwdefaults__ = inner(value.__defaults__), inner(value.__kwdefaults__)
            for cell in value.__closure__ or ():
                inner(cell)
        elif kind is CellType:
            with suppress(ValueError):  # it is empty
                value.cell_contents = inner(value.cell_contents)
        its_class = value if issubclass(kind, type) else kind
        if kind is SimpleNamespace or (its_class.__module__ == "__main__" and not issubclass(its_class, _PARTS)):
            self._mend_attributes(value, name, depth)
        return value

    def _mend_attributes(self, owner: Any, name: str, depth: int) -> None:
        base = type if isinstance(owner, type) else object  # these get past a frozen dataclass
        slots = {key: getattr(owner, key, None) for key in getattr(type(owner), "__slots__", ())}
        for key, value in {**getattr(owner, "__dict__", {}), **slots}.items():
            try:
                if (mended := self._mended(value, f"{name}.{key}", depth)) is not value:
                    base.__setattr__(owner, key, mended)
            except _LostError:
                base.__delattr__(owner, key)
                self._dropped.append(f"{name}.{key}")


def _if_changed(items: Iterable[Any], mend: Callable[[Any], Any]) -> list[Any] | None:
    old = list(items)
    new = list(map(mend, old))
    return new if any(map(is_not, new, old)) else None


def _refill(container: Any, items: list[Any]) -> None:
    container.clear()
    if isinstance(container, dict):
        container.update(dict(items))
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)
