"""A world: its map, and all else that it takes to place the map's entries."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...common.files import fingerprint
from ..library.library import Library
from ..rotations import quaternion_of
from .maps import Entry, Map, entries_of, fault_of, in_brief, is_nested, type_id_of
from .scatter import cache_key, instances_of, shift_between

Palette = dict[str, dict[str, Any]]
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Actor:
    """One object to be placed."""

    key: str
    """It stays the same for as long as its entry does."""
    entry: Entry
    instance: Entry
    """The entry itself, unless that is a scatter."""
    template: dict[str, Any]

    @property
    def size(self) -> list[float]:
        extend = self.instance["Extend"]
        return list(extend[0] if is_nested(extend) else extend)

    @property
    def scale(self) -> list[float]:
        return [100 * side / box if box else 1.0 for side, box in zip(self.size, self.template["box"], strict=True)]

    @property
    def rotation(self) -> list[float]:
        if (degrees := self.entry.get("rotate")) is None or self.instance is not self.entry:
            return list(self.template["rot"])
        return [round(each, 4) for each in quaternion_of(degrees)]

    def to_json(self) -> dict[str, Any]:
        """As in `pcg_scene.json`."""
        copied = {key: self.template.get(key) for key in ("c", "name", "m", "col", "typeId", "gname", "id")}
        return copied | {"pos": [100 * each for each in self.instance["pos"]], "rot": self.rotation, "sca": self.scale}


@dataclass(frozen=True)
class World:
    """It is stored with an attempt's scene."""

    map: Map
    """Without its header."""
    palette: Palette = field(default_factory=dict)
    is_construction: bool = False
    """Then the palette comes from the library, and `Extend` is a half size."""
    is_exact: bool = False
    """Whether edits and scatters behave exactly as upstream's."""
    scatters: dict[str, list[Entry]] = field(default_factory=dict)
    shipped_scatters: list[Entry] = field(default_factory=list)
    """The entries that the case's own cache was made for."""
    cameras: dict[str, Any] | None = None
    notes: list[str] = field(default_factory=list)
    """On files of its case that could not be used."""
    format_version: int = FORMAT_VERSION

    def full_palette(self, library: Library) -> Palette:
        """With a template for each other name whose id the library knows."""
        palette = dict(self.palette)
        for entry in entries_of(self.map):
            if isinstance(name := entry.get("name"), str) and name not in palette:
                is_closed = self.is_exact and not self.is_construction
                if not is_closed and (asset := library.get(type_id_of(entry))):
                    share = 50 if self.is_construction else 100
                    palette[name] = template_for(
                        name, asset.type_id, [share * side for side in asset.size], len(palette)
                    )
        return palette

    def actors(self, library: Library) -> list[Actor]:
        palette, actors = self.full_palette(library), []
        twins: Counter[str] = Counter()
        for entry in entries_of(self.map):
            if not fault_of(entry) and entry["name"] in palette:
                twins[key := fingerprint(entry)[:12]] += 1
                numbered = enumerate(self._instances(entry))
                actors += [
                    Actor(f"{key}-{twins[key]}-{n}", entry, each, palette[entry["name"]]) for n, each in numbered
                ]
        return actors

    def unplaced(self, library: Library) -> Iterator[str]:
        palette = self.full_palette(library)
        for entry in entries_of(self.map):
            if fault := fault_of(entry) or "is neither in the palette nor in the library" * (
                entry["name"] not in palette
            ):
                yield f"{in_brief(entry)} {fault}, so it is not shown."
            elif "num" in entry and (placed := len(self._instances(entry))) < entry["num"]:
                yield f"{in_brief(entry)} has room for only {placed} of its {entry['num']} instances."

    def _instances(self, entry: Entry) -> list[Entry]:
        if "num" not in entry:
            return [entry]
        if not self.is_exact and cache_key(entry) not in self.scatters:
            for shipped in (each for each in self.shipped_scatters if not fault_of(each)):
                if (shift := shift_between(shipped, entry)) is not None:
                    found = instances_of(shipped, self.scatters, by_count=True, key_first=True)
                    return (
                        [
                            each | {"pos": [round(a + b, 6) for a, b in zip(each["pos"], shift, strict=True)]}
                            for each in found
                        ]
                        if any(shift)
                        else found
                    )
        return instances_of(entry, self.scatters, by_count=self.is_exact, key_first=not self.is_exact)


def template_for(name: str, type_id: str, box: list[float], number: int) -> dict[str, Any]:
    """An entry of `component_info.json`. `box` is in centimetres."""
    usual = {"col": [], "scores": 1.0, "c": 1, "m": 0, "rot": [0, 0, 0, 1], "size_range": []}
    return {"name": name, "typeId": type_id, "box": box, "gname": f"asset{number}", "id": number, **usual}
