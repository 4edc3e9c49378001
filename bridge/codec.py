"""Dataclasses to and from JSON values.

pydantic would do this, but a worker is any Blender with nothing installed in it.
"""

import dataclasses
import json
import math
import types
import typing
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")
_Decoder = Callable[[Any], Any]
_STORED_AS: dict[Any, Any] = {str: str, typing.Literal: str, bool: int, int: int | float, float: int | float | None}
_STORED_AS |= {list: list, tuple: list, dict: dict}
_hints: Callable[[Any], dict[str, Any]] = cache(typing.get_type_hints)


def encode(value: Any) -> Any:
    """Plain JSON values. A number that is not finite becomes null, as JSON has no word for it."""
    return json.loads(json.dumps(value, default=vars), parse_constant=lambda _: None)  # in C, so faster than a walk


def decode(kind: type[T], value: Any) -> T:
    """The inverse of `encode`. Unknown keys are ignored and absent ones take their defaults."""
    return typing.cast(T, _decoder(typing.cast(Any, kind))(value))


def decode_stored(kind: type[T], value: Any) -> T:
    """For a file, which anything may have happened to. A value of the wrong type raises TypeError."""
    _check(kind, value)
    return decode(kind, value)


def _check(kind: Any, value: Any) -> None:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        if value is not None and len(arguments) == 2 and type(None) in arguments:
            _check(arguments[0], value)
    elif not isinstance(value, _STORED_AS.get(origin or kind, dict if dataclasses.is_dataclass(kind) else object)):
        raise TypeError(f"{value!r:.40} is no {kind}")
    elif origin in (list, tuple, dict) and arguments[-1] is not Any:
        for each in value.values() if origin is dict else value:
            _check(arguments[origin is dict], each)
    elif dataclasses.is_dataclass(kind):
        for name, inner in _hints(kind).items():
            if name in value:
                _check(inner, value[name])


def _unchanged(value: Any) -> Any:
    return value


@cache
def _decoder(kind: Any) -> _Decoder:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        present = _decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin in (list, tuple):  # our tuples hold one type
        item = _decoder(arguments[0])
        if arguments[0] is float:
            return lambda value: origin(map(item, value) if None in value else value)
        return origin if item is _unchanged else lambda value: origin(map(item, value))
    if origin is dict:
        item = _decoder(arguments[1])
        return lambda value: {key: item(entry) for key, entry in value.items()}
    if kind is float:
        return lambda value: math.nan if value is None else value
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = _hints(kind)
        fields = [(field.name, _decoder(hints[field.name])) for field in dataclasses.fields(kind)]
        return lambda value: kind(**{name: read(value[name]) for name, read in fields if name in value})
    return _unchanged
