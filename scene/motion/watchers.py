"""What is noted at each frame of things that are no solids: meshes that bend, swarms, and the light."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import bpy
import numpy as np
from mathutils import Vector

from ..compat import shader_tree
from ..nodes import all_nodes
from .kinds import is_a, names_of
from .solids import Array, Mesh

_MOST_EDGES, _MOST_GLIMPSED, _MOST_PARTICLES, _MOST_INSTANCES = 600, 200, 1500, 60_000
_ABOVE = Vector((0, 0, 0.5))
"""An instance is followed here rather than at its origin, so that swaying shows too."""


@dataclass(eq=False)
class Skin:
    """A mesh whose points may move, followed by a sample of its edges."""

    obj: bpy.types.Object
    picked: Array = None
    """The indices of the points that are followed."""
    edges: Array = None
    """Between those."""
    count: int = -1
    is_remade: bool = False
    """Its points are other ones from frame to frame, as a liquid's are."""
    local: list[Array] = field(default_factory=list)
    poses: list[Array] = field(default_factory=list)
    boxes: list[Array] = field(default_factory=list)
    glimpses: dict[int, Array] = field(default_factory=dict)
    """Some of its points in the world, at the frames that were looked at closely."""
    volumes: dict[int, float] = field(default_factory=dict)

    def note(self, depsgraph: bpy.types.Depsgraph, index: int, *, in_full: bool) -> None:
        evaluated = self.obj.evaluated_get(depsgraph)
        self.poses.append(np.array(evaluated.matrix_world))
        self.boxes.append(np.array(evaluated.bound_box)[[0, 6]])
        mesh = evaluated.data if self.obj.type == "MESH" else evaluated.to_mesh()
        points = np.empty(3 * len(mesh.vertices) if mesh else 0, np.float32)
        self.is_remade |= self.count not in (-1, len(points))
        if mesh and (in_full or not self.is_remade):
            mesh.vertices.foreach_get("co", points)
        if in_full:
            some = points.reshape(-1, 3)[:: len(points) // (3 * _MOST_GLIMPSED) + 1]
            self.glimpses[index] = some @ self.poses[-1][:3, :3].T + self.poses[-1][:3, 3]
        if mesh and not self.is_remade:
            if self.count < 0:
                self._pick(mesh, points.reshape(-1, 3))
            self.local.append(points.reshape(-1, 3)[self.picked])
        self.count = len(points)
        if in_full and is_a("liquid", names_of(self.obj)) and (whole := Mesh.of(self.obj)).is_closed:
            self.volumes[index] = abs(whole.volume * np.linalg.det(self.poses[-1]))

    @cached_property
    def points(self) -> Array:
        """In the world, by frame. Of a remade one, two corners of its bounds."""
        local, poses = np.array(self.local if self.has_points else self.boxes, float), np.array(self.poses)
        return local @ poses[:, :3, :3].transpose(0, 2, 1) + poses[:, None, :3, 3]

    @property
    def has_points(self) -> bool:
        return self.count > 0 and not self.is_remade

    @cached_property
    def bends(self) -> bool:
        return self.is_remade or (self.has_points and not np.ptp(self.local, axis=0).max() < 1e-5)

    def _pick(self, mesh: bpy.types.Mesh, points: Array) -> None:
        ends = np.empty(2 * len(mesh.edges), np.int32)
        mesh.edges.foreach_get("vertices", ends)
        chance = np.random.default_rng(0)  # a stride would fall into step with a grid
        edges = chance.permutation(ends.reshape(-1, 2))[:_MOST_EDGES]
        others = [*np.argsort(points[:, 2])[:16], *chance.permutation(len(points))[:100]]
        self.picked = np.unique([*edges.ravel(), *others]).astype(int)
        self.edges = np.searchsorted(self.picked, edges)


@dataclass(eq=False)
class Swarm:
    """Particles, or the points and instances of nodes. A member that is not there is at NaN."""

    obj: bpy.types.Object
    names: list[str]
    system: int | None = None
    """Which of its particle systems."""
    places: dict[int, Array] = field(default_factory=dict)
    """By the index of the frame."""
    lost_at: int | None = None
    """When a living particle was first at no finite place."""

    def note(self, depsgraph: bpy.types.Depsgraph, index: int, frame: int) -> None:
        particles = self.obj.evaluated_get(depsgraph).particle_systems[self.system].particles
        step = len(particles) // _MOST_PARTICLES + 1
        places, births, deaths = (np.empty(width * len(particles), np.float32) for width in (3, 1, 1))
        for name, values in (("location", places), ("birth_time", births), ("die_time", deaths)):
            particles.foreach_get(name, values)
        places, is_alive = places.reshape(-1, 3)[::step], (births[::step] <= frame) & (frame < deaths[::step])
        if self.lost_at is None and not np.isfinite(places[is_alive]).all():
            self.lost_at = index
        self.places[index] = np.where(is_alive[:, None], places, np.nan)

    @cached_property
    def steps(self) -> list[tuple[int, Array, Array]]:
        """Where members were before and after each frame that has a record of both."""
        pairs = ((index, self.places[index - 1], now) for index, now in self.places.items() if index - 1 in self.places)
        cut = ((index, old[: len(new)], new[: len(old)]) for index, old, new in pairs)
        both = ((index, old, new, np.isfinite(old + new).all(axis=1)) for index, old, new in cut)
        return [(index, old[there], new[there]) for index, old, new, there in both if there.any()]

    @cached_property
    def moves(self) -> bool:
        return any(np.abs(new - old).max() > 1e-5 for _, old, new in self.steps)


def particle_swarms(obj: bpy.types.Object) -> Iterator[Swarm]:
    for number, system in enumerate(obj.particle_systems):
        if (settings := system.settings).type == "EMITTER":
            shown = names_of(settings.instance_object) if settings.instance_object else []
            yield Swarm(obj, [system.name, settings.name, *shown, obj.name], number)


def note_instances(depsgraph: bpy.types.Depsgraph, index: int, swarms: dict[str, Swarm]) -> None:
    """`swarms` is by the name of the object whose nodes make them."""
    places: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    for each in islice(depsgraph.object_instances, _MOST_INSTANCES):
        if each.is_instance and (name := each.parent.original.name) in swarms and len(places[name]) < _MOST_PARTICLES:
            if each.object.type == "POINTCLOUD":
                points = each.object.data.points[:_MOST_PARTICLES]
                places[name] += [(each.matrix_world @ point.co)[:] for point in points]
            else:
                places[name].append((each.matrix_world @ _ABOVE)[:])
    for name, found in places.items():
        swarms[name].places[index] = np.array(found, np.float32).reshape(-1, 3)


@dataclass
class Daylight:
    suns: dict[str, list[tuple[float, float]]] = field(default_factory=lambda: defaultdict(list))
    """The elevation and strength of each sun and procedural sky."""
    brightness: list[float] = field(default_factory=list)
    """Roughly how much light falls on level ground."""

    def note(self, scene: bpy.types.Scene, lamps: list[bpy.types.Object]) -> None:
        total = 0.0
        for lamp in lamps:
            elevation = math.asin(max(-1, min(1, lamp.matrix_world.to_quaternion().to_matrix()[2][2])))
            self.suns[lamp.name].append((math.degrees(elevation), strength := lamp.data.energy * lamp.data.color.v))
            total += strength * max(math.sin(elevation), 0)
        nodes = list(all_nodes(tree)) if scene.world and (tree := shader_tree(scene.world)) else []
        backgrounds = [node.inputs for node in nodes if node.type == "BACKGROUND"]
        glow = sum(
            (1 if colour.is_linked else max(colour.default_value[:3])) * strength.default_value
            for colour, strength, *_ in backgrounds
        )
        for sky in (node for node in nodes if node.type == "TEX_SKY"):
            self.suns[scene.world.name].append((math.degrees(sky.sun_elevation), glow))
            glow *= 10 * max(math.sin(sky.sun_elevation) + 0.1, 0)
            break
        self.brightness.append(total + math.pi * glow)
