"""The expression at which a script failed, and the values of its parts."""

import ast
import itertools
import re
from dataclasses import dataclass
from types import FrameType, ModuleType, TracebackType
from typing import Any

import bpy

UNKNOWN: Any = object()
"""The value of an expression that cannot be read without running something."""

_PLAIN_CONTAINERS = (dict, list, tuple)
_BLENDER_MODULES = ("bpy", "_bpy", "mathutils", "bmesh")
_BLENDER_BUILTINS = re.compile(r"bpy_\w+|BM[A-Z]\w+|BMesh|Vector|Matrix|Euler|Quaternion|Color")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Failure:
    error: BaseException
    frame: FrameType
    script: ast.Module
    node: ast.expr | None
    """The call, attribute, subscript or operation that raised."""

    @property
    def message(self) -> str:
        return str(self.error.args[0]) if self.error.args else ""

    def match(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.message)

    @property
    def subject(self) -> ast.expr | None:
        """What was subscripted, asked for an attribute, or had its method called."""
        node = self.node.func if isinstance(self.node, ast.Call) else self.node
        return node.value if isinstance(node, ast.Attribute | ast.Subscript) else None

    def value(self, node: ast.expr | None) -> Any:
        """Reads names, attributes, subscripts and `.get(key)`, and nothing that could run the script's own code."""
        try:
            return self._read(node)
        except (AttributeError, LookupError, ReferenceError, TypeError, ValueError):
            return UNKNOWN

    def origin(self, node: ast.expr) -> ast.expr:
        """What the script last assigned to a variable above the failing line, or else the expression itself."""
        if not isinstance(node, ast.Name):
            return node
        assignments = [
            each
            for each in ast.walk(self.script)
            if isinstance(each, ast.Assign) and each.lineno <= node.lineno
            if any(isinstance(target, ast.Name) and target.id == node.id for target in each.targets)
        ]
        return max(assignments, key=lambda each: each.lineno).value if assignments else node

    def _read(self, node: ast.expr | None) -> Any:
        match node:
            case ast.Name(id=name) if not self._is_gone(node):
                return self.frame.f_locals[name] if name in self.frame.f_locals else self.frame.f_globals[name]
            case ast.Attribute(value=holder, attr=name):
                owner = self._read(holder)
                return getattr(owner, name) if is_blenders(owner) else object.__getattribute__(owner, "__dict__")[name]
            case ast.Subscript(value=holder, slice=key):
                return self._container(holder)[self._key(key)]
            case ast.Call(func=ast.Attribute(value=holder, attr="get"), args=[key], keywords=[]):
                return self._container(holder).get(self._key(key))
            case ast.Constant() | ast.UnaryOp():
                return ast.literal_eval(node)
        raise LookupError

    def _container(self, node: ast.expr) -> Any:
        if type(container := self._read(node)) in _PLAIN_CONTAINERS or is_blenders(container):
            return container
        raise LookupError

    def _key(self, node: ast.expr) -> str | int:
        if type(key := self._read(node)) in (str, int):
            return key
        raise LookupError

    def _is_gone(self, name: ast.Name) -> bool:
        """From Python 3.12 a comprehension has no frame, and its variables are lost when an error leaves it."""
        if self.frame.f_code.co_name.endswith(("comp>", "<genexpr>")):
            return False
        return any(
            isinstance(target, ast.Name) and target.id == name.id
            for each in ast.walk(self.script)
            if isinstance(each, _COMPREHENSIONS) and name in ast.walk(each)
            for loop in each.generators
            for target in ast.walk(loop.target)
        )


def failure_of(error: BaseException, sources: dict[str, str]) -> Failure | None:
    """At the innermost frame that is a script's."""
    step, last = error.__traceback__, None
    while step:
        last = step if step.tb_frame.f_code.co_filename in sources else last
        step = step.tb_next
    if last is None:
        return None
    script = ast.parse(sources[last.tb_frame.f_code.co_filename])
    return Failure(error, last.tb_frame, script, _expression_at(last, script))


def is_blenders(value: Any) -> bool:
    kind = type(value)
    if kind is ModuleType:
        return value is bpy.types or value.__name__.startswith(_BLENDER_MODULES)
    return issubclass(kind, bpy.types.bpy_struct) or bool(
        kind.__module__.startswith(_BLENDER_MODULES)
        or (kind.__module__ == "builtins" and _BLENDER_BUILTINS.fullmatch(kind.__name__))
    )


def quoted(node: ast.expr) -> str:
    text = ast.unparse(node)
    return f"`{text if len(text) <= _LONGEST_QUOTE else '…' + text[-_LONGEST_QUOTE:]}`"


def _expression_at(step: TracebackType, script: ast.Module) -> ast.expr | None:
    positions = step.tb_frame.f_code.co_positions()
    line, end_line, column, end_column = next(itertools.islice(positions, step.tb_lasti // 2, None))
    if line is None or column is None:
        return None
    # In a chain over several lines Python gives a later start than the expression's, but always the same end.
    around = [
        node
        for node in ast.walk(script)
        if isinstance(node, ast.expr) and (node.end_lineno, node.end_col_offset) == (end_line, end_column)
        if (node.lineno, node.col_offset) <= (line, column)
    ]
    return max(around, key=lambda node: (node.lineno, node.col_offset), default=None)
