"""What the editing tools advertise. They take upstream's other spellings too."""

from typing import Any

_TEXT, _VECTOR = {"type": "string"}, {"type": "array", "items": {"type": "number"}}


def entry(*optional: str, also: tuple[str, ...] = ()) -> dict[str, Any]:
    required = ["name", *also, "pos", "Extend"]
    kinds = {name: _VECTOR if name in ("pos", "Extend", "rotate") else _TEXT for name in (*required, *optional)}
    return {"type": "object", "properties": kinds, "required": required}


def fields(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def list_of(items: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": items}
