"""A model as one mesh, so that a click selects all of a placement."""

import codecs
import json
import math
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, unquote

import bmesh
import bpy
from mathutils import Matrix, Vector

from ...bridge.errors import RequestError
from ...bridge.worlds import Model
from ..live.census import all_blocks
from ..ownership import used_by
from ..windows import showing

MODEL, TROUBLE = "_worldwright_model", "_worldwright_trouble"
_BONE_SHAPES = "glTF_not_exported"
_BOX_COLOUR, _LABEL_COLOUR = (0.8, 0.45, 0.2, 1), (0.02, 0.02, 0.02, 1)
_LABEL_SHARE = 0.85


def mesh_of(model: Model, *, is_required: bool = False) -> bpy.types.Mesh:
    """A labelled box, marked with TROUBLE, if its file cannot be used."""
    present = {block for _, block in all_blocks()}
    with _scratch_scene() as scene:
        try:
            trouble = "" if Path(model.path).is_file() else "is missing"
            mesh = _box(model, scene) if trouble else _imported(model, scene)
        except (RuntimeError, ValueError):
            if is_required:
                raise RequestError(
                    f"Nothing was changed: {model.label}'s {model.path} is broken. Use another."
                ) from None
            trouble, mesh = "is broken", _box(model, scene)
    bpy.data.batch_remove({block for _, block in all_blocks()} - present - used_by([mesh]))
    mesh.name, mesh[MODEL], mesh[TROUBLE] = model.label, model.key, trouble
    return mesh


@contextmanager
def _scratch_scene() -> Iterator[bpy.types.Scene]:
    """The importer selects, and adds collections."""
    scene = bpy.data.scenes.new("Worldwright import")
    try:
        with showing(scene):
            yield scene
    finally:
        bpy.data.scenes.remove(scene)


def _imported(model: Model, scene: bpy.types.Scene) -> bpy.types.Mesh:
    with _without_bom(Path(model.path)) as path:
        bpy.ops.import_scene.gltf(filepath=str(path), loglevel=50)
    bpy.context.view_layer.update()
    correction = Matrix.Diagonal((*model.scale, 1)) @ Matrix.Rotation(math.pi / 2 * model.tips_over, 4, "X")
    parts = []
    for obj in scene.objects:
        if obj.type == "MESH" and not any(each.name.startswith(_BONE_SHAPES) for each in obj.users_collection):
            matrix = correction @ obj.matrix_world if model.keeps_nodes else correction
            parts.append(part := obj.data.copy())
            part.transform(matrix, shape_keys=True)
            if matrix.is_negative:
                part.flip_normals()
    mesh = _joined(parts, scene)
    if not model.keeps_nodes and mesh.has_custom_normals:
        bpy.ops.mesh.customdata_custom_splitnormals_clear()
    return mesh


@contextmanager
def _without_bom(path: Path) -> Iterator[Path]:
    """The importer refuses one. A copy elsewhere has to name its buffers and images by their whole paths."""
    with path.open("rb") as file:
        has_bom = file.read(3) == codecs.BOM_UTF8
    if not has_bom:
        yield path
        return
    document = json.loads(path.read_bytes())
    for part in (*document.get("buffers", ()), *document.get("images", ())):
        if not part.get("uri", "data:").startswith("data:"):
            part["uri"] = quote(str(path.parent / unquote(part["uri"])))
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as folder:
        (copy := Path(folder, path.name)).write_text(json.dumps(document), encoding="utf-8")
        yield copy


def _joined(parts: list[bpy.types.Mesh], scene: bpy.types.Scene) -> bpy.types.Mesh:
    """Its object is left active."""
    if not any(part.vertices for part in parts):
        raise ValueError("no mesh")
    for obj in bpy.context.selected_objects:
        obj.select_set(False)
    for part in parts:
        scene.collection.objects.link(obj := bpy.data.objects.new("part", part))
        obj.select_set(True)
        bpy.context.view_layer.objects.active = obj
    if len(parts) > 1:
        bpy.ops.object.join()
    return parts[-1]


def _box(model: Model, scene: bpy.types.Scene) -> bpy.types.Mesh:
    box, shape, centre = bpy.data.meshes.new("box"), bmesh.new(), Vector(model.centre)
    bmesh.ops.create_cube(shape, size=1, matrix=Matrix.Translation(centre) @ Matrix.Diagonal((*model.size, 1)))
    shape.to_mesh(box)
    shape.free()
    box.materials.append(_plain("Missing model", _BOX_COLOUR))
    return _joined([*_labels(model, scene), box], scene)


def _labels(model: Model, scene: bpy.types.Scene) -> Iterator[bpy.types.Mesh]:
    """On the top and the four sides."""
    text = bpy.data.curves.new("label", "FONT")
    text.body, text.align_x, text.align_y, text.resolution_u = model.label[:40], "CENTER", "CENTER", 2
    scene.collection.objects.link(obj := bpy.data.objects.new("label", text))
    letters = bpy.data.meshes.new_from_object(obj.evaluated_get(bpy.context.evaluated_depsgraph_get()))
    letters.materials.clear()
    letters.materials.append(_plain("Missing model's label", _LABEL_COLOUR))
    reach = [max((abs(vertex.co[axis]) for vertex in letters.vertices), default=1) or 1 for axis in (0, 1)]
    upright = Matrix.Rotation(math.pi / 2, 3, "X")
    for turn in (Matrix.Identity(3), *(Matrix.Rotation(n * math.pi / 2, 3, "Z") @ upright for n in range(4))):
        width, height, depth = (abs(each) / 2 for each in turn.transposed() @ Vector(model.size))
        fit = _LABEL_SHARE * min(width / reach[0], height / reach[1])
        label = letters.copy()
        label.transform(Matrix.LocRotScale(Vector(model.centre) + turn.col[2] * depth * 1.002, turn, (fit,) * 3))
        yield label


def _plain(name: str, colour: tuple[float, ...]) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material.use_nodes, material.diffuse_color = True, colour
    next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED").inputs[0].default_value = colour
    return material
