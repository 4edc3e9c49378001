"""The objects among which a model finds the players of roles: a bounded list, each with a short id."""

from collections.abc import Iterable

from ...bridge.facts import Extent, Part
from ..checks.recognising import stem
from ..checks.schema import Role
from ..checks.selection import Selectable, bulk, pieces_of
from .digest import quoted

MOST_OBJECTS = 250
_MOST_NAMESAKES = 12
_MOST_PIECES = 6


class Lineup:
    def __init__(self, scene: Selectable, roles: Iterable[Role]) -> None:
        self._scene = scene
        parents = {part.parent for part in scene.parts.values()}
        candidates = [part for part in scene.parts.values() if part.extent or part.name in parents]
        ranked = _likeliest_first(candidates, {stem(name) for role in roles for name in role.names} - {""})
        self._shown = sorted(ranked[:MOST_OBJECTS], key=lambda part: part.name)
        self._ids = {part.name: f"o{number}" for number, part in enumerate(self._shown, 1)}
        self.unlisted = ranked[MOST_OBJECTS:]
        self._by_reference = {part.name: part for part in self._shown}
        for part in self._shown:
            self._by_reference |= {self._ids[part.name]: part, **self._pieces(part)}

    def __len__(self) -> int:
        return len(self._shown)

    def __str__(self) -> str:
        lines = [line for part in self._shown for line in self._lines(part)]
        return "\n".join([*lines, f"{len(self.unlisted):,} more objects are not listed."] if self.unlisted else lines)

    def find(self, reference: str) -> list[Part]:
        """The geometry that an id or an exact name stands for. Empty if it is none of the list's."""
        if (part := self._by_reference.get(reference)) is None:
            return []
        return [part] if part.extent else [member for member in self._scene.family(part) if member.extent]

    def _pieces(self, part: Part) -> dict[str, Part]:
        pieces = pieces_of(part)[:_MOST_PIECES] if len(part.surfaces) > 1 else []
        return {f"{self._ids[part.name]}.{number}": piece for number, piece in enumerate(pieces, 1)}

    def _lines(self, part: Part) -> list[str]:
        pieces = self._pieces(part)
        traits = [
            _place(part.extent) if part.extent else "a group of all that is below it",
            _material(part) if len(part.surfaces) == 1 else "",
            f"{part.instances:,} instances" if part.instances else "",
            f"below {self._ids[part.parent]}" if part.parent in self._ids else "",
            "moves" if part.motion else "",
        ]
        return [
            f"{self._ids[part.name]} {quoted(part.name)}: {', '.join(filter(None, traits))}",
            *(f"  {key}: {_place(piece.surfaces[0].extent)}, {_material(piece)}" for key, piece in pieces.items()),
        ]


def _likeliest_first(parts: list[Part], hints: set[str]) -> list[Part]:
    """Suggestive names, then groups and large things. A thousand pebbles wait until all else has had its turn."""
    seen: dict[str, int] = {}
    ranks: dict[str, tuple[bool, bool, int]] = {}
    for part in sorted(parts, key=lambda part: (-bulk(part.extent.bounds_m) if part.extent else -1e30, part.name)):
        name = stem(part.name)
        seen[name] = seen.get(name, 0) + 1
        ranks[part.name] = (seen[name] > _MOST_NAMESAKES, not any(hint in name for hint in hints), len(ranks))
    return sorted(parts, key=lambda part: ranks[part.name])


def _place(extent: Extent) -> str:
    spans = zip("xyz", *extent.bounds_m, strict=True)
    return " ".join(f"{axis} {round(low, 4) + 0:.4g}..{round(high, 4) + 0:.4g}" for axis, low, high in spans)


def _material(part: Part) -> str:
    return f"material {quoted(name)}" if (name := part.surfaces[0].material) else "no material"
