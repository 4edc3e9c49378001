"""Taking away what stands between a camera and the subject. It still lights the scene and casts its shadows."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import bmesh
import bpy
import numpy as np

from ..geometry.bodies import Bodies, enclose, point_gaps
from ..geometry.shape import Array
from ..overrides import overridden
from ..views.location import Target
from ..views.sight import Sight

_MOST_LAYERS = 8
_BLOCKED = 0.1
"""With this share of the subject hidden, a view is blocked."""
_IN_THE_WAY = 0.015
_STEP = 0.003


@dataclass
class Cut:
    names: list[str] = field(default_factory=list)
    needs_clipping: bool = False
    """Something in the way can be neither hidden nor split, as one tree of a scattered forest."""


class Obstacles:
    """Everything but the target."""

    def __init__(self, target: Target) -> None:
        self._target, self._others = target, np.flatnonzero(~target.chosen)
        self._centre = target.box.mean(axis=0)

    @contextmanager
    def cleared(self, scene: bpy.types.Scene, eye: Array) -> Iterator[Cut]:
        """`scene` is a stand-in at the target's frame, and is given any halves of objects."""
        bodies, cut = self._target.bodies, Cut()
        blocking = np.isin(np.arange(len(bodies)), self._before(eye))
        with ExitStack() as stack:
            for owner in np.unique(bodies.owner_of[blocking]).tolist():
                own = bodies.owner_of == owner
                obj = next((obj for obj in scene.objects if obj.name_full == bodies.names[owner]), None)
                stands_apart = not self._target.chosen[own].any() and not self._wraps(enclose(bodies.boxes[own]))
                if obj and stands_apart:
                    stack.enter_context(overridden(obj, visible_camera=False))
                elif obj and _is_one_mesh(obj, bodies[own]):
                    stack.enter_context(self._halved(scene, obj, bodies[own & blocking], eye))
                else:
                    cut.needs_clipping = True
                cut.names.append(bodies.names[owner])
            yield cut

    @cached_property
    def _sight(self) -> Sight:
        return Sight(self._target.bodies[self._others], np.zeros(len(self._others), bool))

    def _before(self, eye: Array) -> list[int]:
        """The bodies that lines from the target to the eye pass through."""
        if not len(self._others):
            return []
        points, step = self._target.points, _STEP * self._target.size
        lengths = np.linalg.norm(eye - points, axis=1)
        rays = (eye - points) / lengths[:, None]
        travelled, live = np.full(len(points), step), np.arange(len(points))
        crossings: set[tuple[int, int]] = set()
        for _ in range(_MOST_LAYERS):
            hits = self._sight.cast(points[live] + rays[live] * travelled[live, None], rays[live])
            travelled[live] += hits.distances + step
            met = travelled[live] < lengths[live]
            # What is planted in the ground is not blocked by it.
            is_ground = (np.abs(hits.normals[:, 2]) > 0.5) & (hits.points[:, 2] < min(self._centre[2], eye[2]))
            counted = met & ~is_ground
            crossings.update(zip(live[counted].tolist(), self._others[hits.bodies[counted]].tolist(), strict=True))
            if not len(live := live[met]):
                break
        if len({line for line, _ in crossings}) < _BLOCKED * len(points):
            return []
        counts = Counter(body for _, body in crossings)
        return [body for body, count in counts.items() if count >= _IN_THE_WAY * len(points)]

    def _wraps(self, box: Array) -> bool:
        return bool(point_gaps(self._centre, box) == 0)

    @contextmanager
    def _halved(self, scene: bpy.types.Scene, obj: bpy.types.Object, pieces: Bodies, eye: Array) -> Iterator[None]:
        """Two objects stand in for one, such as a room or a cove, and the camera sees only the farther."""
        evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
        made: list[bpy.types.ID] = []
        try:
            for is_near in (True, False):
                made.append(mesh := bpy.data.meshes.new_from_object(evaluated))
                _keep_faces(mesh, self._near_faces(mesh, pieces, eye) == is_near)
                made.append(half := bpy.data.objects.new(obj.name, mesh))
                half.matrix_world, half.visible_camera = evaluated.matrix_world, not is_near
                half.visible_shadow, half.is_shadow_catcher = obj.visible_shadow, obj.is_shadow_catcher
                scene.collection.objects.link(half)
            with overridden(obj, hide_render=True):
                yield
        finally:
            bpy.data.batch_remove(made)

    def _near_faces(self, mesh: bpy.types.Mesh, pieces: Bodies, eye: Array) -> Array:
        """The faces of those pieces. Of one that wraps the target, only those whose plane parts it from the eye."""
        corners = _read(mesh.vertices, "co")[[mesh.loops[face.loop_start].vertex_index for face in mesh.polygons]]
        normals, to_local = _read(mesh.polygons, "normal"), np.linalg.pinv(pieces.matrices[0])
        eye_side, target_side = (
            np.einsum("ij,ij->i", normals, (to_local @ [*point, 1])[:3] - corners) > 0 for point in (eye, self._centre)
        )
        near = np.zeros(len(corners), bool)
        for piece in range(len(pieces)):
            belongs = np.isin(_as_keys(corners), _as_keys(pieces.shape(piece).vertices))
            near |= belongs & (eye_side != target_side) if self._wraps(pieces.boxes[piece]) else belongs
        return near


def _is_one_mesh(obj: bpy.types.Object, own: Bodies) -> bool:
    """Its pieces are islands of its own mesh, and not instances."""
    return obj.type == "MESH" and bool(np.allclose(own.matrices, np.array(obj.matrix_world)))


def _read(elements: bpy.types.bpy_prop_collection, name: str) -> Array:
    vectors = np.empty((len(elements), 3), np.float32)
    elements.foreach_get(name, vectors.ravel())
    return vectors


def _as_keys(vertices: Array) -> Array:
    return np.ascontiguousarray(vertices).view("V12").ravel()


def _keep_faces(mesh: bpy.types.Mesh, kept: Array) -> None:
    work = bmesh.new()
    try:
        work.from_mesh(mesh)
        dropped = [face for face, is_kept in zip(work.faces, kept.tolist(), strict=True) if not is_kept]
        bmesh.ops.delete(work, geom=dropped, context="FACES_ONLY")  # the vertices stay, and so does the texture space
        work.to_mesh(mesh)
    finally:
        work.free()
