"""Keeping the best candidate for each view, judged by its thumbnail."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ...bridge.views import View
from ..facts.values import number, vec3
from ..geometry.bodies import corners
from .layouts import Role
from .location import Location, Shot
from .probe import Prober, Thumbnail

_TRIES = 4


@dataclass(frozen=True)
class Take:
    """A shot that has been tried."""

    role: Role
    shot: Shot
    view: View
    thumbnail: Thumbnail


class Selection:
    def __init__(self, location: Location, prober: Prober) -> None:
        self.takes: list[Take] = []
        self._location, self._prober = location, prober

    def count(self, role: Role) -> int:
        return sum(take.role is role for take in self.takes)

    def offer(self, role: Role, shots: Iterable[Shot]) -> None:
        """Keep one of the first few shots, unless each is blank or repeats a view."""
        usable = []
        for shot in islice(shots, _TRIES):
            take = self._try(role, shot)
            if not (take.thumbnail.is_blank or self._is_a_repeat(take)):
                usable.append(take)
                if shot.kind == "wide" or not take.thumbnail.is_dim:  # in poor light, look for a better lit place
                    break
        if usable:
            self._keep(max(usable, key=lambda take: take.thumbnail.contrast))

    def insist(self, role: Role, shots: Iterable[Shot]) -> None:
        """Keep the least bad of the first few shots."""
        takes = [self._try(role, shot) for shot in islice(shots, _TRIES)]
        if takes:
            self._keep(min(takes, key=lambda take: (take.thumbnail.is_blank, self._is_a_repeat(take))))

    def _is_a_repeat(self, take: Take) -> bool:
        return any(take.thumbnail.resembles(kept.thumbnail) for kept in self.takes)

    def _keep(self, take: Take) -> None:
        self.takes.append(take)
        if take.shot.on_kept:
            take.shot.on_kept()

    def _try(self, role: Role, shot: Shot) -> Take:
        name = f"{role}_{self.count(role) + 1}" if role.is_numbered else str(role)
        pose, location = shot.pose, self._location
        farthest = np.linalg.norm(corners(location.bodies.box) - pose.position, axis=1).max()
        near = max(pose.near, 1e-4 * location.product.size, 1e-6)
        clip = number(near), number(2 * max(farthest, near))
        view = View(name, shot.kind, vec3(pose.position), vec3(pose.euler), pose.lens, clip, shot.shows)
        return Take(role, shot, view, self._prober.probe(view))
