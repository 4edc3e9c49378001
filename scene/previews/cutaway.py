"""Taking away what stands between a camera and the subject. It still lights the scene and casts its shadows."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import bmesh
import bpy
import numpy as np

from ..geometry.bodies import Bodies, diagonals, enclose, point_gaps
from ..geometry.shape import Array
from ..overrides import overridden
from .obstacles import Obstacles
from .subject import Subject


@dataclass
class Cut:
    names: list[str] = field(default_factory=list)
    needs_clipping: bool = False
    """Something in the way can be neither hidden nor split, as one tree of a scattered forest."""


class Cutaway:
    def __init__(self, subject: Subject) -> None:
        self._obstacles = Obstacles(subject)
        self.target = self._obstacles.target
        self._centre = self.target.box.mean(axis=0)

    @contextmanager
    def seen_from(self, eye: Array, scene: bpy.types.Scene) -> Iterator[Cut]:
        """`scene` is a stand-in at the subject's frame, and is given any halves of objects."""
        bodies, cut = self.target.bodies, Cut()
        blocking = self._obstacles.before(eye)
        going = blocking | self._obstacles.fittings(blocking, eye)
        objects = {obj.name_full: obj for obj in scene.objects}
        largest_first = bodies.owner_of[going][np.argsort(-diagonals(bodies.boxes[going]), kind="stable")]
        with ExitStack() as stack:
            for owner in dict.fromkeys(largest_first.tolist()):
                own, obj = bodies.owner_of == owner, objects.get(bodies.names[owner])
                is_needed = (self.target.chosen & own & ~going).any() or self._wraps(enclose(bodies.boxes[own]))
                if obj and (is_needed or not going[own].all()) and _is_one_mesh(obj, bodies[own]):
                    stack.enter_context(self._halved(scene, obj, bodies[own & going], eye))
                elif obj and not is_needed:
                    stack.enter_context(overridden(obj, visible_camera=False))
                elif blocking[own].any():
                    cut.needs_clipping = True
                else:
                    continue
                cut.names.append(bodies.names[owner])
            yield cut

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
        wraps = np.array([self._wraps(box) for box in pieces.boxes])
        return _lie_on(pieces[~wraps], corners) | (_lie_on(pieces[wraps], corners) & (eye_side != target_side))


def _is_one_mesh(obj: bpy.types.Object, own: Bodies) -> bool:
    """Its pieces are islands of its own mesh, and not instances."""
    return obj.type == "MESH" and bool(np.allclose(own.matrices, np.array(obj.matrix_world)))


def _read(elements: bpy.types.bpy_prop_collection, name: str) -> Array:
    vectors = np.empty((len(elements), 3), np.float32)
    elements.foreach_get(name, vectors.ravel())
    return vectors


def _lie_on(pieces: Bodies, points: Array) -> Array:
    """Which points are vertices of the pieces, bit for bit."""
    vertices = np.concatenate([points[:0], *(pieces.shape(piece).vertices for piece in range(len(pieces)))])
    return np.isin(points.view("V12").ravel(), vertices.view("V12").ravel())


def _keep_faces(mesh: bpy.types.Mesh, kept: Array) -> None:
    work = bmesh.new()
    try:
        work.from_mesh(mesh)
        dropped = [face for face, is_kept in zip(work.faces, kept.tolist(), strict=True) if not is_kept]
        bmesh.ops.delete(work, geom=dropped, context="FACES_ONLY")  # the vertices stay, and so does the texture space
        work.to_mesh(mesh)
    finally:
        work.free()
