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


def encode(value: Any) -> Any:
    """Plain JSON values. A number that is not finite becomes null, as JSON has no word for it."""
    return json.loads(json.dumps(value, default=vars), parse_constant=lambda _: None)  # in C, so faster than a walk


def decode(kind: type[T], value: Any) -> T:
    """The inverse of `encode`. Unknown keys are ignored and absent ones take their defaults."""
    return typing.cast(T, _decoder(typing.cast(Any, kind))(value))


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
        hints = typing.get_type_hints(kind)
        fields = [(field.name, _decoder(hints[field.name])) for field in dataclasses.fields(kind)]
        return lambda value: kind(**{name: read(value[name]) for name, read in fields if name in value})
    return _unchanged
