"""A call of an editing tool: checked and answered, or exactly as upstream would take it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...common.errors import InputError
from ...common.schema import suggest
from ..library.library import Library
from .edits import EDITS, matches
from .maps import (
    Entry,
    checked_map,
    distance,
    entries_of,
    fault_of,
    in_brief,
    is_nested,
    is_number,
    is_vector,
    type_id_of,
)
from .spellings import ALIASES, items_in, respelt
from .world import World

_MOST_ITEMS, _MOST_TOLD = 2_000, 8
_ID_DIGITS = 5


@dataclass(frozen=True)
class Editor:
    world: World
    library: Library

    def edit(self, tool: str, arguments: Mapping[str, Any]) -> tuple[World, str]:
        """The world after it, and what to say. A call that raises InputError has changed nothing."""
        is_exact, is_lenient = self.world.is_exact, self.world.is_construction and tool == "add"
        items = items_in(tool, arguments, any_list=is_lenient or not is_exact)
        if len(items) > _MOST_ITEMS:
            raise InputError(f"That is {len(items):,} items, and one call takes {_MOST_ITEMS:,}.")
        items = self._as_upstream(tool, items, is_lenient=is_lenient) if is_exact else self._checked(tool, items)
        edited = checked_map(EDITS[tool](self.world.map, items), "The map")
        try:
            json.dumps(edited, allow_nan=False)
        except ValueError:
            raise InputError("Nothing was changed: a number is not finite, and a map cannot hold that.") from None
        before, after = (len(entries_of(each)) for each in (self.world.map, edited))
        verb = {"add": "Added", "delete": "Deleted"}.get(tool, "Changed")
        news = f"{verb} {abs(after - before) or len(items)}. The map has {after} entries."
        return replace(self.world, map=edited), "Done." if is_exact else news

    def _as_upstream(self, tool: str, items: list[Any], *, is_lenient: bool) -> list[Any]:
        if not is_lenient:
            return items
        whole = [
            each for each in map(respelt, items) if isinstance(each, dict) and type_id_of(each) and each.get("pos")
        ]
        if not whole:
            raise InputError("Nothing was added: each item needs a type_id and a pos.")
        return list(map(self._with_upstreams_defaults, whole))

    def _with_upstreams_defaults(self, item: Entry) -> Entry:
        asset = self.library.get(type_id := type_id_of(item))
        name, size = (asset.name, asset.half_size) if asset else (f"asset_{type_id}", [1, 1, 1])
        item = {"name": name, "Extend": size, "rotate": [0, 0, 0], "reason": f"Place {name}"} | item
        if is_vector(pos := item["pos"]):
            item["pos"] = [*pos[:2], max(pos[2], 0)]
        return item

    def _checked(self, tool: str, items: list[Any]) -> list[Any]:
        check = {"add": self._new, "delete": self._existing}.get(tool, self._correction)
        checked, faults = [], []
        for number, item in enumerate(items, 1):
            try:
                checked.append(check(respelt(item)))
                if (
                    "original_data" in checked[-1]
                    and sum(each["original_data"] == checked[-1]["original_data"] for each in checked) > 1
                ):
                    raise ValueError("an earlier item changes the same entry. Put both changes in one.")
            except ValueError as error:
                faults.append(f"Item {number}: {error}")
        if faults or not items:
            raise InputError("\n".join(["Nothing was changed.", *(faults[:_MOST_TOLD] or ["The list is empty."])]))
        return checked

    def _new(self, item: Any) -> Entry:
        if not isinstance(item, dict):
            raise ValueError(f"{in_brief(item)} is not a JSON object.")
        name, type_id, size = self._identity(item)
        defaults = {"name": name, "pos": None, "Extend": size}
        entry = defaults | {key: value for key, value in item.items() if value is not None and key != "typeId"}
        entry |= {"name": name, "type_id": type_id}
        if fault := fault_of(entry) or _size_fault(entry):
            raise ValueError(f"{in_brief(entry)} {fault}.")
        return entry

    def _identity(self, item: Entry) -> tuple[str, str, list[float]]:
        """Its name, its id and its native size. In refinement the name selects the asset, in construction the id."""
        name, type_id = item.get("name"), type_id_of(item).zfill(_ID_DIGITS) * bool(type_id_of(item))
        palette = self.world.full_palette(self.library)
        if name is not None and not isinstance(name, str):
            raise ValueError(f"{in_brief(item)} needs text as its name.")
        if not self.world.is_construction:
            name = name or next((key for key, each in palette.items() if each["typeId"] == type_id), "")
            ids = {each["typeId"] for each in palette.values()}
            if name not in palette and type_id not in ids and (other := self.library.get(type_id)):
                return name or other.name + f" {type_id}" * (other.name in palette), type_id, list(other.size)
            if name not in palette:
                raise ValueError(f"{name[:60]!r} is not in this world's palette. {suggest(name, palette, most=30)}")
            return name, palette[name]["typeId"], [round(side / 100, 3) for side in palette[name]["box"]]
        known = palette[name]["typeId"] if name in palette else None
        asset = self.library.get(type_id or known or "") if type_id or known else self.library.named(name or "")
        if asset is None:
            raise ValueError(f"{in_brief(item)} names no asset of the library. Take a type_id from retrieve_assets.")
        name = name or asset.name
        if name in palette and palette[name]["typeId"] != asset.type_id:
            raise ValueError(f"the name {name!r} stands for {palette[name]['typeId']} in this map. Choose another.")
        return name, asset.type_id, asset.half_size

    def _existing(self, wanted: Any) -> Entry:
        entries = entries_of(self.world.map)
        if not isinstance(wanted, dict):
            raise ValueError(f"{in_brief(wanted)} is not a JSON object with a name, a pos and an Extend.")
        if found := next((entry for entry in entries if matches(entry, wanted)), None):
            return found
        pos = _corner(wanted.get("pos"))
        nearest = min(
            entries,
            key=lambda e: (e.get("name") != wanted.get("name"), distance(_corner(e.get("pos")), pos)),
            default=None,
        )
        hint = f"The nearest entry is {in_brief(nearest)}. Copy it exactly." if nearest else "The map is empty."
        raise ValueError(f"{in_brief(wanted)} matches nothing. {hint}")

    def _correction(self, item: Any) -> Entry:
        """What a replacement leaves out is kept, where upstream would lose it."""
        if not (
            isinstance(item, dict) and item.get("modified_data") and isinstance(item["modified_data"], dict | list)
        ):
            raise ValueError("it needs original_data and modified_data. To remove an entry, use delete.")
        old, changes = self._existing(respelt(item.get("original_data"))), item["modified_data"]
        replacements = []
        for change in map(respelt, changes if isinstance(changes, list) else [changes]):
            if not isinstance(change, dict):
                raise ValueError(f"{in_brief(change)} is not a JSON object.")
            change = {key: value for key, value in change.items() if value is not None}
            if fault := _unheeded(old, change):
                raise ValueError(fault)
            if change.get("name", old.get("name")) != old.get("name"):
                entry = self._new({"pos": old.get("pos")} | change)
            else:
                entry = old | {key: value for key, value in change.items() if key not in ("type_id", "typeId")}
            if fault := fault_of(entry) or _size_fault(entry):
                raise ValueError(f"{in_brief(entry)} {fault}.")
            replacements.append(entry)
        return {"original_data": old, "modified_data": replacements}


def _unheeded(old: Entry, change: Entry) -> str:
    """What a replacement asks for, and would not get."""
    if stray := next((key for key in change if key in ALIASES and key not in old), None):
        return f"it has {stray} beside {ALIASES[stray]}. Give only {ALIASES[stray]}."
    if not change.keys() & {"name", "pos", "Extend", "rotate", "num", "Interval"}:
        return f"modified_data has none of pos, Extend and rotate, but {', '.join(change)[:100]}."
    ids = {type_id_of(each).lstrip("0") for each in (old, change) if type_id_of(each)}
    is_swap = len(ids) > 1 and change.get("name", old.get("name")) == old.get("name")
    return "its type_id is another asset's. To swap it, give that asset's name too." * is_swap


def _size_fault(entry: Entry) -> str:
    rows = entry["Extend"] if is_nested(entry["Extend"]) else [entry["Extend"]]
    return "" if all(is_number(side) and side >= 0 for row in rows for side in row) else "has a negative Extend"


def _corner(pos: Any) -> Any:
    return pos[0] if is_nested(pos) else pos if isinstance(pos, list) else []
