"""Mistakes that models make in scripts, and what each hint must tell them."""

import pytest

SCENE = """
from worldwright.scene.reference.hints import hint_for
cube = box("Cube")
bpy.context.view_layer.objects.active = cube
mat = bpy.data.materials.new("Paint")
mat.use_nodes = True
nodes, links = mat.node_tree.nodes, mat.node_tree.links
bsdf = nodes["Principled BSDF"]
lamp = add("Lamp", bpy.data.lights.new("Lamp", "POINT"))
"""

RUN = """
try:
    exec(compile({code!r}, "<model>", "exec"), dict(globals()))
except Exception as error:
    print(hint_for(error, {{"<model>": {code!r}}}), end="")
else:
    raise AssertionError("the script did not fail")
"""

MISTAKES = [
    ("scene.render.engine = 'EEVEE'", "Nearest: 'BLENDER_EEVEE"),
    ("scene.view_settings.look = 'Medium High Contrast'", "Nearest: 'AgX - Medium High Contrast'"),
    ("scene.render.image_settings.file_format = 'JPG'", "Nearest: 'JPEG'"),
    ("cube.modifiers.new('Smooth', 'SUBDIVISION_SURFACE')", "Nearest: 'SUBSURF'"),
    ("cube.modifiers.new('Nodes', type='GEOMETRY_NODES')", "Nearest: 'NODES'"),
    ("bpy.ops.object.light_add(type='DIRECTIONAL')", "Valid here: 'POINT', 'SUN', 'SPOT', 'AREA'."),
    ("bsdf.inputs['Transmission'].default_value = 1", "nearest first: 'Transmission Weight'"),
    ("bsdf.inputs['Specular'].default_value = 1", "nearest first: 'Specular IOR Level'"),
    ("nodes['Principled BSDF'].inputs['Emission'].default_value = 1", "nearest first: 'Emission Color'"),
    ("for key in ['Metallic', 'Clearcoat']: nodes.get('Principled BSDF').inputs[key]", "Use 'Coat Weight'"),
    ("links.new(bsdf.outputs['Shader'], nodes['Material Output'].inputs[0])", "outputs, nearest first: 'BSDF'."),
    ("n = nodes.new('ShaderNodeTexNoise'); n.inputs['W']", "not available with noise_dimensions='3D'"),
    ("n = nodes.new('ShaderNodeBump'); n.outputs[2]", "[0] 'Normal'"),
    ("bsdf.inputs.get('Sheen').default_value = 1", "is None. Use 'Sheen Weight'"),
    ("bpy.data.objects['lamp']", "It holds 'Lamp', 'Cube'."),
    ("box('Leg'); box('Leg'); bpy.data.objects.remove(bpy.data.objects['Leg']); scene.objects['Leg']", "'Leg.001'"),
    ("cube.modifiers['Bevel']", "It is empty."),
    ("cube.data.materials[0] = mat", "materials.append"),
    ("cube.data.use_auto_smooth = True", "set_sharp_from_angle"),
    ("scene.objects.link(cube)", "scene.collection.objects.link"),
    ("bpy.data.node_groups.new('G', 'GeometryNodeTree').inputs.new('NodeSocketFloat', 'A')", "interface.new_socket"),
    ("cube.rotation = (0, 0, 1)", "rotation_euler"),
    ("lamp.energy = 100", ".data.energy"),
    ("lamp.data.spot_size = 1", "type is 'POINT'; spot_size belongs to SpotLight"),
    ("bsdf.base_color = (1, 0, 0, 1)", ".inputs['Base Color'].default_value"),
    ("(scene\n  .render\n  .resolution_X) = 64", "Nearest: resolution_x"),
    ("def grow(part):\n    part['it'].scal.x *= 2\ngrow({'it': cube})", "Nearest: scale"),
    ("[each.locaton for each in scene.objects]", "Nearest: location"),
    ("bmesh.ops.create_uv_sphere(bmesh.new())", "Nearest: create_uvsphere"),
    ("Vector((1, 0, 0)).normalised()", "Nearest: normalized"),
    ("made = bpy.ops.mesh.primitive_cube_add(); made.name = 'Box'", "bpy.context.object"),
    ("scene.world = None; scene.world.use_nodes = True", "`scene.world` is None. The scene has no world"),
    ("tree = bpy.data.materials.new('M').node_tree\ntree.nodes.clear()", "use_nodes = True"),
    ("bpy.context.view_layer.objects.active = None; bpy.context.object.name = 'A'", "No object is active"),
    ("cube.animation_data.action.fcurves", "`cube.animation_data` is None. Nothing is animated"),
    (
        "it = bpy.data.objects.get('Cub')\nit.location.z = 1",
        "from `bpy.data.objects.get('Cub')`, is None. It holds 'Cube'",
    ),
    ("nodes.new('ShaderNodeTexMusgrave')", "Use ShaderNodeTexNoise"),
    ("nodes.new('ShaderNodeColorRamp')", "Nearest: ShaderNodeValToRGB"),
    ("nodes.new('ShaderNodePrincipledBSDF')", "Nearest: ShaderNodeBsdfPrincipled"),
    ("nodes.new('CompositorNodeMath')", "shader tree. Nearest: ShaderNodeMath"),
    ("bpy.ops.mesh.primitive_sphere_add()", "bpy.ops.mesh.primitive_uv_sphere_add"),
    ("bpy.ops.import_scene.obj(filepath='a.obj')", "bpy.ops.wm.obj_import"),
    ("bpy.ops.mesh.primitive_cone_add(radius=1)", "Nearest: radius1, radius2"),
    ("make = bpy.ops.mesh.primitive_cube_add; make(name='A')", "primitive_cube_add: size, calc_uvs"),
    ("bmesh.ops.create_uvsphere(bmesh.new(), diameter=1)", "radius="),
    ("bpy.ops.object.delete({'selected_objects': [cube]})", "temp_override"),
    ("bpy.ops.mesh.subdivide()", "The mode is OBJECT, and the active object is 'Cube' (MESH). It needs a MESH in Edit"),
    ("bpy.ops.object.mode_set(mode='EDIT'); bpy.ops.object.select_all()", "mode_set(mode='OBJECT')"),
    ("bpy.context.view_layer.objects.active = None; bpy.ops.object.mode_set(mode='EDIT')", "No object is active"),
    ("bpy.ops.view3d.camera_to_view()", "data API"),
    ("bpy.data.objects.new('Empty')", "new(name, object_data)"),
    ("links.new(bsdf, nodes['Material Output'])", "Link sockets"),
    ("cube.keyframe_insert('rotation')", "'rotation_euler'"),
    ("bpy.data.objects.new('Loose', None).select_set(True)", "objects.link"),
    ("bsdf.inputs['Base Color'].default_value = (1, 0, 0)", "(r, g, b, 1.0)"),
    ("lamp.data.color = (1, 0, 0, 1)", "with no alpha"),
    ("bsdf.inputs['Roughness'].default_value = (1, 1, 1, 1)", "takes float"),
    ("bpy.ops.mesh.primitive_cube_add(size=1, scale=2)", "It takes scale: float[3]."),
    ("scene.frame_end = 24 * 2.5", "round()"),
    ("bpy.context.active_object = lamp", "view_layer.objects.active"),
    ("cube.data.materials = [mat]", "append"),
    ("cube.data.polygons[0].area = 2", "derives area"),
    ("bpy.data.objects.remove(cube); cube.name", "`cube` refers to data"),
    ("bm = bmesh.new(); bm.from_mesh(cube.data); bm.free(); bm.verts", "`bm` died"),
    ("bm = bmesh.new(); bm.from_mesh(cube.data); bm.faces[0]", "bm.faces.ensure_lookup_table()"),
    ("cube.matrix_world * Vector((1, 0, 0))", "Use @"),
    ("cube.location + (0, 0, 1)", "mathutils.Vector()"),
    ("random.random()", "`import random`"),
    ("Euler((0, 0, 0))", "`from mathutils import Euler`"),
    ("radians(90)", "`from math import radians`"),
]


@pytest.fixture
def hint(build):
    return lambda code, before="": build(SCENE + before + RUN.format(code=code))


@pytest.mark.parametrize(("code", "expected"), MISTAKES)
def test_a_hint_names_the_way_out(hint, code, expected):
    assert expected in hint(code)


@pytest.mark.parametrize(
    "code", ["1 / 0", "def f(:", "{}['a']", "'text'.lenght", "raise KeyError", "raise TypeError(cube)", "[][0]"]
)
def test_errors_that_are_not_about_blender_get_none(hint, code):
    assert hint(code) == ""


def test_a_removal_is_told_only_of_the_type_that_lost_the_name(hint):
    assert "removed" not in hint("lamp.data.use_auto_smooth = True")


@pytest.mark.parametrize("holder", ["spy.node", "spy[0]", "spy.get(0)", "spy()"])
def test_the_scripts_own_code_does_not_run_again(hint, holder):
    spy = """
class Spy:
    def fetch(self, *_):
        print("ran", end="")
        return bsdf
    node, __getitem__, get, __call__ = property(fetch), fetch, fetch, fetch
spy = Spy()
"""
    assert hint(f"{holder}.inputs['Specular']", spy) == "ran"


def test_the_nearest_of_thousands_of_names_is_found(hint):
    crowd = "for n in range(5000): bpy.data.objects.new(f'Tree_{n:04}', None)\n"
    assert hint("bpy.data.objects['tree 4321']", crowd).startswith("Nearest: 'Tree_4321'")
