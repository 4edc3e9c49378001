"""Telling from its text that a script can only read.

Such a script needs no undo step, so looking around costs no time and pushes none of the artist's steps off the stack.
"""

import ast
from collections.abc import Mapping
from typing import Any

_BUILTINS = frozenset(
    {"abs", "all", "any", "bool", "dict", "dir", "enumerate", "float", "format", "getattr", "hasattr", "int"}
    | {"isinstance", "len", "list", "max", "min", "print", "range", "repr", "reversed", "round", "set", "sorted"}
    | {"str", "sum", "tuple", "type", "zip"}
)
_METHODS = frozenset(
    {"endswith", "format", "get", "items", "keys", "lower", "startswith", "upper", "values", "to_tuple", "to_euler"}
    | {"degrees", "radians", "sqrt", "dumps", "select_get", "hide_get", "visible_get"}
)
_MODULES = frozenset({"bpy", "json", "math", "mathutils"})
_PLAIN = (
    *(ast.Module, ast.Expr, ast.Pass, ast.Assign, ast.If, ast.For, ast.Break, ast.Continue, ast.Assert, ast.alias),
    *(ast.Constant, ast.JoinedStr, ast.FormattedValue, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Slice, ast.Starred),
    *(ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.ListComp, ast.SetComp, ast.DictComp),
    *(ast.GeneratorExp, ast.comprehension, ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop),
)


def only_reads(tree: ast.Module, names: Mapping[str, Any]) -> bool:
    """In doubt, no."""
    return all(_is_harmless(node, names) for node in ast.walk(tree))


def has_loop(tree: ast.Module) -> bool:
    return any(isinstance(node, ast.For | ast.comprehension) for node in ast.walk(tree))


def _is_harmless(node: ast.AST, names: Mapping[str, Any]) -> bool:
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name in _BUILTINS and name not in names
        case ast.Call(func=ast.Attribute(attr=method)):
            return method in _METHODS
        case ast.Attribute(ctx=context) | ast.Subscript(ctx=context):
            return isinstance(context, ast.Load)
        case ast.Name(id=name, ctx=ast.Load()):
            return not _runs_script_code(names.get(name))
        case ast.Name(id=name):
            return name not in _BUILTINS
        case ast.keyword(arg=name):
            return name not in ("key", "default", None)  # `key` calls what it is given
        case ast.Import(names=modules):
            return all(module.name in _MODULES for module in modules)
    return isinstance(node, _PLAIN)


def _runs_script_code(value: Any) -> bool:
    """Merely reading or iterating over it might, if an earlier script made it."""
    return hasattr(type(value), "__next__") or "__main__" in (type(value).__module__, _module_of_class(value))


def _module_of_class(value: Any) -> str | None:
    return value.__module__ if isinstance(value, type) else None
