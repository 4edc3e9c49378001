"""The many ways in which models write an edit's arguments, brought to one."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .maps import Entry, is_number

_LISTS = ("elements", "items", "actors", "data", "objects")
_ALIASES = {
    "pos": (
        "position",
        "Position",
        "Pos",
        "translation",
        "local_translation",
        "local_position",
        "coord",
        "coordinates",
    ),
    "Extend": ("scale", "Scale", "size", "extend", "sca"),
    "rotate": ("rotation", "Rotation", "rot", "local_rotation"),
    "type_id": ("typeid", "TypeId"),
}
ALIASES = {alias: name for name, aliases in _ALIASES.items() for alias in aliases}
_MATRIX_CELLS = 16


def items_in(tool: str, arguments: Mapping[str, Any], *, any_list: bool) -> list[Any]:
    """A list may come as JSON text, as a lone object, or as that object's fields. With `any_list`, by other names."""
    own = "corrections" if tool == "rotation_and_translation" else "modified_data"
    key = next((key for key in (own, *_LISTS * any_list) if arguments.get(key) is not None), None)
    given = _unwrapped(arguments[key]) if key else dict(arguments)
    return given if isinstance(given, list) else [given] if given else []


def respelt(item: Any) -> Any:
    """With upstream's own names for its fields."""
    if not isinstance(item, dict):
        return item
    item = _flattened(dict(item))
    for name, aliases in _ALIASES.items():
        if item.get(name) is None and (alias := next((each for each in aliases if each in item), None)):
            item[name] = item.pop(alias)
    return item


def _flattened(item: Entry) -> Entry:
    match item.get("transform"):
        case dict(fields):
            pass
        case list(cells) if len(cells) == _MATRIX_CELLS and all(map(is_number, cells)):
            fields = {"pos": cells[12:15], "Extend": [abs(cells[index]) for index in (0, 5, 10)]}
        case _:
            return item
    del item["transform"]
    return item | {key: value for key, value in fields.items() if key not in item}


def _unwrapped(value: Any) -> Any:
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value
