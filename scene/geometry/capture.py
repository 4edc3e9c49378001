"""Reading a scene's evaluated geometry, as the viewport has it and as a render would."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import bpy
import numpy as np

from ..compat import shader_tree
from ..nodes import feeding
from ..stand_in import stand_in
from .bodies import Bodies
from .shape import Array, Shape

_ENGINE = "WORLDWRIGHT_CAPTURE"
_BOXED_TYPES = frozenset({"CURVES", "POINTCLOUD", "VOLUME"})


@dataclass
class Capture:
    bodies: Bodies
    seen: Array
    """Which bodies a camera sees as a surface: not fog, and not hidden from camera rays."""

    def surfaces(self) -> Bodies:
        """What a camera can see; or if that is nothing, as in a picture of a cloud, whatever there is."""
        return (self.bodies[self.seen] if self.seen.any() else self.bodies).with_faces()


def capture_viewport() -> Capture:
    return _capture(bpy.context.evaluated_depsgraph_get())


def capture_rendered(viewport: Capture | None = None) -> Capture:
    """Evaluating the scene a second time is spared where the viewport already shows what would render."""
    if not _render_differs():
        return viewport or capture_viewport()
    with _capturing_engine() as captures, stand_in(bpy.context.scene, engine=_ENGINE) as copy:
        copy.set_size(4)
        copy.scene.camera = copy.author_camera or copy.camera
        copy.scene.render.use_compositing = copy.scene.render.use_freestyle = False
        for layer in copy.scene.view_layers:
            layer.use = layer.name == bpy.context.view_layer.name
        copy.render()
    return captures[0]


def rendered_names() -> set[str]:
    """The scene's objects that are not kept from a render, by their own switch or by their collections'."""
    names: set[str] = set()
    pending = [bpy.context.view_layer.layer_collection]
    while pending:
        layer = pending.pop()
        if not layer.collection.hide_render:
            pending += layer.children
            if not layer.exclude:
                names.update(obj.name_full for obj in layer.collection.objects if not obj.hide_render)
    return names


@contextmanager
def _capturing_engine() -> Iterator[list[Capture]]:
    """Python is handed the render's dependency graph only as a render engine, so this is one that draws nothing."""
    captures: list[Capture] = []

    class CapturingEngine(bpy.types.RenderEngine):  # type: ignore[misc]
        bl_idname = bl_label = _ENGINE

        def render(self, depsgraph: bpy.types.Depsgraph) -> None:
            captures.append(_capture(depsgraph))

    bpy.utils.register_class(CapturingEngine)
    try:
        yield captures
    finally:
        bpy.utils.unregister_class(CapturingEngine)
        del CapturingEngine.render  # the bpy module crashes on exit while such a class keeps our globals alive


def _render_differs() -> bool:
    if bpy.context.scene.render.use_simplify or bpy.data.particles or bpy.data.metaballs:
        return True
    if rendered_names() != {obj.name_full for obj in bpy.context.view_layer.objects if obj.visible_get()}:
        return True
    return (
        any(block.hide_render != block.hide_viewport for block in (*bpy.data.objects, *bpy.data.collections))
        or any(obj.is_instancer and _instancer_differs(obj) for obj in bpy.data.objects)
        or any(_modifier_differs(modifier) for obj in bpy.data.objects for modifier in obj.modifiers)
        or any(node.bl_idname == "GeometryNodeIsViewport" for tree in bpy.data.node_groups for node in tree.nodes)
    )


def _instancer_differs(obj: bpy.types.Object) -> bool:
    """The viewport also shows the child that is copied to vertices or faces, where it was modelled."""
    return obj.instance_type in ("VERTS", "FACES") or obj.show_instancer_for_render != obj.show_instancer_for_viewport


def _modifier_differs(modifier: bpy.types.Modifier) -> bool:
    levels = getattr(modifier, "levels", None), getattr(modifier, "render_levels", None)
    return bool(modifier.show_render != modifier.show_viewport or levels[0] != levels[1])


def _capture(depsgraph: bpy.types.Depsgraph) -> Capture:
    library = _ShapeLibrary()
    names: dict[str, int] = {}
    rows, matrices = [], array("d")
    # A curve or a text is listed twice, as itself and as the mesh that it makes. Only the mesh is taken.
    for instance in depsgraph.object_instances:
        obj = instance.object
        if obj.type != "MESH" and obj.type not in _BOXED_TYPES:
            continue
        shape, is_fog = library.look_up(obj)
        owner = instance.parent if instance.is_instance else obj
        seen = instance.show_self and obj.visible_camera and owner.visible_camera and not is_fog
        rows.append((shape, names.setdefault(owner.original.name_full, len(names)), seen))
        for row in instance.matrix_world:  # several times quicker than letting numpy read the matrix
            matrices.extend(row[:])
    shape_of, owner_of, seen = np.array(rows, int).reshape(-1, 3).T
    bodies = Bodies(library.shapes, list(names), shape_of, owner_of, np.array(matrices, float).reshape(-1, 4, 4))
    real = (bodies.table.vertex_counts[shape_of] > 0) & np.isfinite(bodies.matrices).all((1, 2))
    return Capture(bodies[real], seen[real].astype(bool))


class _ShapeLibrary:
    """Reads each mesh once, however many objects and instances share it."""

    def __init__(self) -> None:
        self.shapes: list[Shape] = []
        self._by_data: dict[int, Shape] = {}
        self._by_look: dict[tuple[int, tuple[str | None, ...]], tuple[int, bool]] = {}
        self._by_object: dict[tuple[int, str], tuple[int, bool]] = {}
        self._fog: dict[str, bool] = {}

    def look_up(self, obj: bpy.types.Object) -> tuple[int, bool]:
        """The index of the object's shape, and whether it is mere fog."""
        data = obj.data.as_pointer()
        if (known := self._by_object.get((data, obj.name_full))) is None:
            known = self._by_object[data, obj.name_full] = self._add(obj, data)
        return known

    def _add(self, obj: bpy.types.Object, data: int) -> tuple[int, bool]:
        materials = [slot.material and slot.material.original for slot in obj.material_slots] or [None]
        names = tuple(material and material.name_full for material in materials)
        if (data, names) not in self._by_look:
            if data not in self._by_data:
                self._by_data[data] = _read(obj)
            is_fog = obj.type == "VOLUME" or all(material and self._is_fog(material) for material in materials)
            self._by_look[data, names] = len(self.shapes), is_fog
            self.shapes.append(replace(self._by_data[data], materials=names))
        return self._by_look[data, names]

    def _is_fog(self, material: bpy.types.Material) -> bool:
        if material.name_full not in self._fog:
            tree = shader_tree(material)
            self._fog[material.name_full] = bool(tree and feeding(tree, "Volume") and not feeding(tree, "Surface"))
        return self._fog[material.name_full]


def _read(obj: bpy.types.Object) -> Shape:
    if obj.type != "MESH":
        return Shape.from_bound_box(obj)
    if not obj.data.is_editmode and obj.original.mode != "EDIT":
        return Shape.from_mesh(obj.data)
    try:  # in Edit Mode the evaluated mesh is only a wrapper, with empty arrays
        return Shape.from_mesh(obj.to_mesh())
    finally:
        obj.to_mesh_clear()
