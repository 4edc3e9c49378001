"""Readings of the subject that shapes cannot give: by what is parented together, and by what moves."""

import numpy as np

from ...bridge.facts import Part
from ..geometry.bodies import enclose, sizes
from ..geometry.shape import Array
from ..geometry.staging import Staging, has_surface


def lineage(name: str, parts: dict[str, Part]) -> list[str]:
    """From the topmost parent down to the object itself."""
    line = [name]
    while (part := parts.get(line[-1])) and part.parent:
        line.append(part.parent)
    return line[::-1]


def find_kin(staging: Staging, parts: dict[str, Part]) -> Array:
    """The product with all that hangs from the same parents, such as a lid that has come loose and left the frame."""
    bodies = staging.bodies
    roots = np.unique([lineage(name, parts)[0] for name in bodies.names], return_inverse=True)[1][bodies.owner_of]
    has_parent = np.array([name in parts and parts[name].parent is not None for name in bodies.names])[bodies.owner_of]
    families = np.setdiff1d(roots[staging.product], roots[staging.backdrop])  # a parent of the floor is only a folder
    return staging.product | (np.isin(roots, families) & has_parent & has_surface(bodies))


def all_readings(staging: Staging, parts: dict[str, Part]) -> dict[str, Array]:
    readings, bodies = staging.readings(), staging.bodies
    moves = np.array([name in parts and parts[name].motion is not None for name in bodies.names])[bodies.owner_of]
    extra = {"with all that shares its parent": staging.subject | find_kin(staging, parts)}
    if _turns_on_a_stand(bodies.boxes, staging.product, moves):
        extra["the part that moves"] = staging.product & moves
    for name, chosen in extra.items():
        if not any(np.array_equal(chosen, known) for known in readings.values()):
            readings[name] = chosen
    return readings


def _turns_on_a_stand(boxes: Array, group: Array, moves: Array) -> bool:
    """Whether all that stands still lies below all that moves, and is not the greater part."""
    if not ((group & moves).any() and (group & ~moves).any()):
        return False
    moving, still = enclose(boxes[group & moves]), enclose(boxes[group & ~moves])
    height = sizes(moving)[2]
    return bool(still[1, 2] <= moving[0, 2] + 0.05 * height and sizes(still)[2] <= 2 * height)
