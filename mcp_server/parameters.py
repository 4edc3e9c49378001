"""A recipe's parameters: the constants at its top whose comments state their bounds."""

import ast
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

_LINE = re.compile(
    r"^([A-Z][A-Z_0-9]*) = (.+?)  # (colour|flag|one of [\w, -]+|-?[\d.]+ to -?[\d.]+): (.+)$", re.MULTILINE
)


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    bounds: str
    meaning: str

    def __str__(self) -> str:
        bounds = {"colour": "[r, g, b] from 0 to 1", "flag": "true or false"}.get(self.bounds, self.bounds)
        return f"{self.name} ({bounds}; usually {self.default}): {self.meaning}"

    def bounded(self, value: Any) -> Any:
        """A number past a bound is taken as that bound. A ValueError says what else is wrong."""
        if self.bounds == "flag" and isinstance(value, bool):
            return value
        if (
            self.bounds == "colour"
            and isinstance(value, list | tuple)
            and len(value) == 3
            and all(map(_is_number, value))
        ):
            return tuple(min(max(each / (255 if max(value) > 2 else 1), 0.0), 1.0) for each in value)
        if self.bounds.startswith("one of ") and (word := str(value).strip().lower()) in self.bounds[7:].split(", "):
            return word
        if self.bounds[-1].isdecimal() and " to " in self.bounds and _is_number(value):
            low, high = map(float, self.bounds.split(" to "))
            return (
                round(min(max(value, low), high))
                if isinstance(self.default, int)
                else float(min(max(value, low), high))
            )
        raise ValueError(f"{str(value)[:40]} does not fit {self}")


def parameters_of(code: str) -> Iterator[Parameter]:
    return (
        Parameter(name, ast.literal_eval(default), bounds, meaning)
        for name, default, bounds, meaning in _LINE.findall(code)
    )


def filled(code: str, values: Mapping[str, Any]) -> str:
    """Only bounded values get in, so a model's text never becomes code."""
    known, given = (
        {each.name: each for each in parameters_of(code)},
        {str(key).upper(): value for key, value in values.items()},
    )
    if unknown := sorted(given.keys() - known.keys()):
        raise ValueError(f"there is no parameter {unknown[0][:40]}, only {', '.join(known)}")

    def line(found: re.Match[str]) -> str:
        name, default, bounds, meaning = found.groups()
        value = default if given.get(name) is None else repr(known[name].bounded(given[name]))
        return f"{name} = {value}  # {bounds}: {meaning}"

    return _LINE.sub(line, code)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf
