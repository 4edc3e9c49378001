"""What a measure is. The tables of them are in `of_scene`, `of_objects` and `of_outputs`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

ValueType = Literal["number", "flag", "text", "list"]


@dataclass(frozen=True)
class Unknown:
    """In place of a value that could not be measured. It leaves a check unjudged."""

    reason: str


@dataclass(frozen=True)
class Absent:
    """In place of a value of something that is certainly not there. It fails a check."""

    reason: str


@dataclass(frozen=True)
class Several:
    """One value for each of several things, by name. All have to meet the expectation."""

    values: list[tuple[str, Any]]


@dataclass(frozen=True)
class Measure:
    read: Callable[[Any], Any]
    type: ValueType = "number"
    unit: str = ""
    choices: tuple[str, ...] = ()
    """For a text, all the values that it can have, if they are few."""


def known(value: Any, reason: str) -> Any:
    return Unknown(reason) if value is None else value
