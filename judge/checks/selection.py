"""Finding the objects or files that a selector means."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from ...bridge.facts import Box, Facts, Material, Part, Subject
from ..outputs import Output
from .cast import Cast
from .measure import Absent, Unknown
from .of_objects import Group
from .outcome import compare
from .schema import OUTPUT_ROLES, Selector

_MOST_DOUBTFUL = 50
_HELPER_TYPES = ("EMPTY", "ARMATURE", "CAMERA", "LATTICE", "SPEAKER")
_PICKS: dict[str, Callable[[Box], float]] = {
    "largest": lambda box: -bulk(box),
    "smallest": lambda box: bulk(box),
    "highest": lambda box: -box[1][2],
    "lowest": lambda box: box[0][2],
}


@dataclass(frozen=True)
class Item:
    """One selected thing: a file, an object, or a named object with all that is parented to it."""

    name: str
    thing: Any


@dataclass(frozen=True)
class Selection:
    items: list[Item]
    if_empty: Unknown | Absent
    """What to say of any measure but the count, when there are no items."""
    reading: Subject | None = None
    is_whole_subject: bool = False


class Selectable:
    """A scene's facts and a submission's files, indexed for selecting."""

    def __init__(self, facts: Facts, outputs: Sequence[Output], cast: Cast | None = None) -> None:
        self.facts, self._outputs = facts, outputs
        self.cast: Cast = cast or {}

    def select(self, selector: Selector) -> list[Selection] | Unknown:
        """Every selection that the selector could mean. A verdict stands only if it holds for them all."""
        starts = self._start(selector)
        if isinstance(starts, Unknown):
            return starts
        selections = []
        for start in starts:
            narrowed = self._narrow(start, selector)
            if isinstance(narrowed, Unknown):
                return narrowed
            selections += narrowed
        return selections

    def group(self, parts: list[Part], subject: Subject | None = None, at_height: float | None = None) -> Group:
        return Group(parts, self.facts, self._materials, subject, at_height)

    def family(self, root: Part) -> list[Part]:
        """It and all that is parented to it, as far as they count."""
        return [part for part in self._family(root) if part.name in self.parts]

    @cached_property
    def _materials(self) -> dict[str, Material]:
        return {material.name: material for material in self.facts.material_details}

    @cached_property
    def parts(self) -> dict[str, Part]:
        """Those that count: cutters and lamps that do not render are left out, but rigs and cameras never render."""
        return {part.name: part for part in self.facts.parts if part.rendered or part.type in _HELPER_TYPES}

    @cached_property
    def _children(self) -> dict[str | None, list[Part]]:
        children = defaultdict(list)
        for part in self.facts.parts:
            children[part.parent].append(part)
        return children

    def _start(self, selector: Selector) -> list[Selection] | Unknown:
        if selector.plays:
            return self._players(selector.plays)
        role = selector.role
        if role in OUTPUT_ROLES:
            files = [
                Item(file.path, file) for file in self._outputs if file.is_result and role in ("output", file.kind)
            ]
            return [Selection(files, Absent(f"no {'file' if role == 'output' else role} was delivered"))]
        if role == "subject" and self.facts.subjects:
            return [
                Selection(self._items(reading.parts), Absent("the subject is in another scene"), reading, True)
                for reading in self.facts.subjects
            ]
        names = list(self.parts)
        if role == "camera":
            cameras = [name for name in names if self.parts[name].camera]
            names = [self.facts.camera] if self.facts.camera in cameras else cameras
            if len(names) > 1:
                return Unknown("the scene has several cameras, and none is active")
        elif role == "lights":
            names = [name for name in names if self.parts[name].light]
        elif role == "subject":
            names = []
        return [Selection(self._items(names), Absent(f"the scene has no {role}"))]

    def _players(self, role: str) -> list[Selection] | Unknown:
        players = self.cast.get(role, Unknown("nothing was asked to find it"))
        if isinstance(players, Unknown):
            return Unknown(f"“{role}” was not identified: {players.reason}")
        items = [Item(parts[0].name if len(parts) == 1 else role, self.group(parts)) for parts in players.things]
        return [Selection(items, Unknown(f"nothing plays “{role}”"))]

    def _items(self, names: Sequence[str | None]) -> list[Item]:
        return [Item(part.name, self.group([part])) for name in names if (part := self.parts.get(name or ""))]

    def _narrow(self, start: Selection, selector: Selector) -> list[Selection] | Unknown:
        if selector.model_fields_set <= {"role"} or not start.items:
            return [start]
        items = start.items
        if selector.by == "material":
            items = [piece for item in items for part in item.thing.parts for piece in self._by_material(part)]
        if selector.name or selector.material or selector.collection:
            items = self._named(items, selector)
            if not items:  # it may well be there under another name
                wanted = " or ".join(map(repr, (*selector.name, *selector.material, *selector.collection)))
                return Unknown(f"nothing is named like {wanted}")
        if selector.type:
            types = {kind.upper() for kind in selector.type}
            items = [item for item in items if item.thing.parts[0].type in types]
        rulings = [compare(item.thing, selector.filters, selector.measures).ruling for item in items]
        sure = [item for item, ruling in zip(items, rulings, strict=True) if ruling == "pass"]
        doubtful = [item for item, ruling in zip(items, rulings, strict=True) if ruling == "unjudged"]
        # With each doubtful item in turn, and with ever more of them: enough to tell whether they could matter.
        extras = [[], *([item] for item in doubtful[1:_MOST_DOUBTFUL])]
        extras += [doubtful[:count] for count in range(1, len(doubtful) + 1) if count <= _MOST_DOUBTFUL]
        extras += [doubtful] if len(doubtful) > _MOST_DOUBTFUL else []
        unidentified = Unknown("nothing fits the description")
        return [Selection(_picked(sure + extra, selector.pick), unidentified, start.reading) for extra in extras]

    def _by_material(self, part: Part) -> Iterator[Item]:
        for piece in pieces_of(part):
            name = part.name if len(part.surfaces) == 1 else f"{part.name} ({piece.surfaces[0].material})"
            yield Item(name, self.group([piece]))

    def _named(self, items: list[Item], selector: Selector) -> list[Item]:
        if selector.role in OUTPUT_ROLES:
            return [item for item in items if _matches([item.name], selector.name)]
        parts = [(item, item.thing.parts[0]) for item in items]
        items = [
            item
            for item, part in parts
            if _matches([surface.material or "" for surface in part.surfaces], selector.material)
            and _matches(part.collections, selector.collection)
        ]
        if not selector.name:
            return items
        # A name stands for an object with everything below it, and counts once however its children are named.
        members: dict[str, list[Part]] = defaultdict(list)
        for item in items:
            members[item.thing.parts[0].name] += item.thing.parts
        families = ((root, list(self._family(root))) for root in self._topmost_named(selector.name))
        found = (
            (root, [part for member in family for part in members.get(member.name, ())]) for root, family in families
        )
        return [Item(root.name, self.group(parts)) for root, parts in found if parts]

    def _topmost_named(self, patterns: Sequence[str]) -> Iterator[Part]:
        names = {part.name for part in self.facts.parts}
        pending = [part for part in reversed(self.facts.parts) if part.parent not in names]
        while pending:
            part = pending.pop()
            below = self._children.get(part.name, [])
            # An empty called "Pods" that holds "Pod 1" and "Pod 2" is a folder, not a pod.
            is_folder = part.extent is None and len(below) > 1 and _are_copies(below, patterns)
            if _matches([part.name], patterns) and not is_folder:
                yield part
            else:
                pending += reversed(below)

    def _family(self, root: Part) -> Iterator[Part]:
        pending = [root]
        while pending:
            yield (part := pending.pop())
            pending += self._children.get(part.name, ())


def pieces_of(part: Part) -> list[Part]:
    """The faces of each of its materials, as if they were an object."""
    return [replace(part, extent=surface.extent, surfaces=[surface]) for surface in part.surfaces]


def _are_copies(parts: Sequence[Part], patterns: Sequence[str]) -> bool:
    stems = {re.sub(r"[\d\W_]", "", part.name) for part in parts}
    return len(stems) == 1 and _matches([parts[0].name], patterns)


def _matches(names: Sequence[str], patterns: Sequence[str]) -> bool:
    """Whatever the letter case. A pattern without `*` or `?` may stand anywhere in a name."""
    return not patterns or any(
        fnmatchcase(name, pattern.replace("[", "[[]")) if "*" in pattern or "?" in pattern else pattern in name
        for name in map(_folded, names)
        for pattern in map(_folded, patterns)
    )


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _picked(items: list[Item], pick: str | None) -> list[Item]:
    if pick is None:
        return items
    # Ties go by position, never by name.
    ranked = [((_PICKS[pick](box), box), item) for item in items if (box := item.thing.box)]
    return [min(ranked, key=lambda pair: pair[0])[1]] if ranked else []


def bulk(box: Box) -> float:
    """Half the box's surface: neither a long wire nor a flat sheet upsets it."""
    x, y, z = (high - low for low, high in zip(*box, strict=True))
    return math.fsum((x * y, y * z, z * x))
