"""A measured scene, as the rules need it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...bridge.facts import Facts, Part
from ..facts.kinship import find_kin
from ..geometry.bodies import Bodies, diagonals, enclose
from ..geometry.contact import Solid
from ..geometry.frustum import Frustum
from ..geometry.shape import Array
from ..geometry.staging import Staging, has_surface


@dataclass(eq=False)
class Survey:
    staging: Staging
    frustum: Frustum | None
    facts: Facts
    _solids: dict[int, Solid] = field(default_factory=dict)

    @property
    def bodies(self) -> Bodies:
        return self.staging.bodies

    @property
    def metres(self) -> float:
        return self.facts.units.metres_per_unit

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.name: part for part in self.facts.parts}

    @cached_property
    def foreground(self) -> Array:
        return ~self.staging.backdrop & has_surface(self.bodies)

    @cached_property
    def box(self) -> Array:
        """Of what the scene shows before its backdrop."""
        return enclose(self.bodies.boxes[self.staging.setting])

    @property
    def size(self) -> float:
        return float(diagonals(self.box))

    @cached_property
    def in_motion(self) -> Array:
        """Bodies of which one frame says little. What only rides a turntable with the subject is not among them."""
        lead = self.lead
        carrier = self._carrier(lead) if lead and not self.lead_travels else None
        return self._of_parts(
            {
                name
                for name, part in self.parts.items()
                if part.deforms or _is_simulated(part) or (part.motion and self._carrier(part) is not carrier)
            }
        )

    @cached_property
    def lead(self) -> Part | None:
        """The largest part of the main group."""
        return self.parts.get(self.names(self.staging.main)[0])

    @property
    def lead_travels(self) -> bool:
        motion = self.lead.motion if self.lead else None
        size = float(diagonals(enclose(self.bodies.boxes[self.staging.main]))) * self.metres
        return motion is not None and motion.travel_m > 2 * size

    @cached_property
    def kin(self) -> Array:
        return find_kin(self.staging, self.parts)

    @cached_property
    def glowing(self) -> Array:
        materials = {material.name for material in self.facts.material_details if material.emits}
        return self._of_parts(
            {name for name, part in self.parts.items() if part.surfaces and part.surfaces[0].material in materials}
        )

    def solid(self, body: int) -> Solid:
        if body not in self._solids:
            self._solids[body] = Solid(self.bodies, body)
        return self._solids[body]

    def names(self, chosen: Array | list[int]) -> list[str]:
        """The owners of some bodies, the largest first."""
        some = self.bodies[chosen]
        owners = some.owner_of[np.argsort(-diagonals(some.boxes), kind="stable")]
        return [some.names[owner] for owner in dict.fromkeys(owners.tolist())]

    def _carrier(self, part: Part) -> Part:
        """The part itself or the nearest parent that has a motion of its own."""
        while not (part.animated or part.constraints or part.physics) and part.parent in self.parts:
            part = self.parts[part.parent]
        return part

    def _of_parts(self, names: set[str]) -> Array:
        return np.array([name in names for name in self.bodies.names], bool)[self.bodies.owner_of]


def _is_simulated(part: Part) -> bool:
    return any(kind in ("RIGID_BODY_ACTIVE", "CLOTH", "SOFT_BODY") for kind in part.physics)
