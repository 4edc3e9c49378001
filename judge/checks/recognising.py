"""Finding a role's players without a model, where names and geometry leave no doubt."""

import math
import re
from collections.abc import Sequence

from ...benchmark_data.names import fold
from ...bridge.facts import Part
from .cast import Players
from .measure import Unknown
from .of_objects import OBJECT_MEASURES
from .outcome import all_of, compare
from .schema import Role
from .selection import Selectable

_LIKENESS = 0.1


def recognise(role: Role, scene: Selectable) -> Players | Unknown:
    """Stricter than a selector's `name`: a "Pump base" beside the "Pump" may or may not belong to it."""
    hints = {stem(name) for name in role.names} - {""}
    things = _named_things(hints, scene)
    if not things:
        return Unknown(f"nothing is named {' or '.join(map(repr, role.names))}" if hints else "it has no likely names")
    if len(things) > 1 and not role.several:
        return Unknown(f"{len(things)} objects have its name")
    members = [part for parts in things for part in parts]
    taken = {part.name for part in members}
    others = [part for part in scene.parts.values() if part.extent and part.name not in taken]
    if doubtful := _loose_child(hints, things) or next((part for part in others if _holds(hints, part)), None):
        return Unknown(f"“{doubtful.name}” may or may not belong to it")
    if role.several and (twin := _twin(members, others)):
        return Unknown(f"“{twin.name}” has the shape of one, but not the name")
    if role.several and any(part.instances for part in members):
        return Unknown("an object of its name holds instances, which may be several")
    likeness = all_of(compare(scene.group(parts), role.filters, OBJECT_MEASURES) for parts in things)
    if likeness.ruling != "pass":
        return Unknown(f"what has its name is not like it, as {likeness.evidence}")
    return Players(things, "by name and shape" if role.filters else "by name")


def stem(name: str) -> str:
    """Without case, numbers and punctuation, so that `Pod_2.001` is a `pod`."""
    return re.sub(r"[\d\W_]", "", fold(name))


def _holds(hints: set[str], part: Part) -> bool:
    return any(hint in stem(part.name) for hint in hints)


def _named_things(hints: set[str], scene: Selectable) -> list[list[Part]]:
    """Each object of exactly such a name, with the geometry below it. An empty that holds namesakes is a folder."""
    named = [part for part in scene.parts.values() if stem(part.name) in hints]
    folders = {part.parent for part in named}
    roots = [part for part in named if part.extent or part.name not in folders]
    families = ([member for member in scene.family(root) if member.extent] for root in roots)
    return [family for family in families if family]


def _loose_child(hints: set[str], things: Sequence[Sequence[Part]]) -> Part | None:
    """An empty gathers the parts of one thing, but a "Body" may be the parent of the pump only to carry it along."""
    below_solids = (part for first, *rest in things if stem(first.name) in hints for part in rest)
    return next((part for part in below_solids if not _holds(hints, part)), None)


def _twin(members: Sequence[Part], others: Sequence[Part]) -> Part | None:
    shapes = {_shape(part) for part in members}
    for part in others:
        triangles, *sides = _shape(part)
        for known, *known_sides in shapes:
            pairs = zip(sides, known_sides, strict=True)
            if triangles == known and all(math.isclose(*pair, rel_tol=_LIKENESS) for pair in pairs):
                return part
    return None


def _shape(part: Part) -> tuple[float, ...]:
    """Rounded, so that a thousand copies are one shape."""
    if (extent := part.extent) is None:
        return (0, 0, 0, 0)
    sides = (extent.length_m, extent.breadth_m, extent.bounds_m[1][2] - extent.bounds_m[0][2])
    return (extent.triangles, *(float(f"{side:.2g}") for side in sides))
