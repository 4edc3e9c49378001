import json

import pytest
from support.tools import run_tool
from worldwright.bridge.requests import RunCode
from worldwright.common.errors import WorldwrightError
from worldwright.mcp_server.tools.bpy_api_lookup import bpy_api_lookup
from worldwright.mcp_server.tools.describe_node_type import describe_node_type

STATE = """
import bpy
scene = bpy.context.scene
print([getattr(bpy.data, each.identifier).keys() for each in bpy.data.bl_rna.properties if each.type == "COLLECTION"])
print(scene.users, scene.use_nodes, scene.render.engine, scene.view_settings.look, bpy.context.mode)
"""


@pytest.fixture
def look_up(blender, build):
    build("box('Crate').modifiers.new('Soft', 'BEVEL').width = 0.25")
    return lambda query: run_tool(bpy_api_lookup, blender, query=query).text


@pytest.fixture
def describe(blender):
    return lambda name, **given: run_tool(describe_node_type, blender, bl_idname=name, property_overrides=given).text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Object", ["not repeated here: ID", "location: float[3] m", "\nray_cast(origin", "children_recursive"]),
        ("bpy.types.BevelModifier", ["segments: int 1..1000, default 1", "['VERTICES', 'EDGES']"]),
        ("Object.type", ["'MESH'", "read-only"]),
        ("Object.ray_cast", ["-> (result, location, normal, index)", "origin: float[3]"]),
        ("Object.keyframe_insert", ["keyframe_insert(data_path, index=-1"]),
        ("Material.blend_method", ["'HASHED'"]),
        ("mesh.primitive_cube_add", ["bpy.ops.mesh.primitive_cube_add", "size: float >=0 m, default 2"]),
        ("bpy.ops.mesh.primitive_cube_add(size=1)", ["align: enum ['WORLD', 'VIEW', 'CURSOR']"]),
        ("MESH_OT_bevel", ["bpy.ops.mesh.bevel"]),
        ("bpy.ops.rigidbody", ["object_add, "]),
        ("bpy.context.scene.cycles.samples", ["CyclesRenderSettings.samples: int 1.."]),
        ("scene.render.image_settings.file_format", ["'OPEN_EXR'", "Now: 'PNG'"]),
        ("RenderSettings.engine", ["'CYCLES'", "'BLENDER_WORKBENCH'"]),
        ("image.colorspace_settings.name", ["'Non-Color'"]),
        ("bpy.data.objects.new", ["new(name, object_data) -> Object"]),
        ("bpy.data.objects['Crate'].modifiers[0].width", ["BevelModifier.width", "Now: 0.25"]),
        ("light.spot_size", ["SpotLight.spot_size", "radians"]),
        ("obj.data.polygons", ["collection of MeshPolygon"]),
        ("bpy.data.screens[0].areas[0].spaces[0].search_filter", ["SpaceProperties.search_filter"]),
        ("bmesh.ops.create_cone", ["radius1="]),
        ("bmesh.types", ["BMVert"]),
        ("bmesh.types.BMFace.calc_area", ["area of the face"]),
        ("mathutils.Vector.lerp", ["lerp(other, factor"]),
        ("depth of field", ["CameraDOFSettings.use_dof"]),
        ("transparent background", ["details:\nRenderSettings.film_transparent"]),
        ("BevelModifer", ["details:\nBevelModifier:"]),
        ("use_auto_smooth", ["was removed"]),
    ],
)
def test_lookup(look_up, query, expected):
    text = look_up(query)
    assert [part for part in expected if part not in text] == []


def test_an_enum_made_at_run_time_gives_its_values_of_the_moment(look_up, blender):
    assert "'AgX - Punchy'" in look_up("scene.view_settings.look")
    blender.ask(RunCode("import bpy; bpy.context.scene.view_settings.view_transform = 'Filmic'"))
    text = look_up("scene.view_settings.look")
    assert "'High Contrast'" in text
    assert "AgX" not in text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Object.locaton", "Nearest: location"),
        ("bpy.types.BevelModifer", "Nearest: BevelModifier"),
        ("bpy.ops.mesh.primitive_cub_add", "Nearest: primitive_cube_add"),
        ("Mesh.use_auto_smooth", "set_sharp_from_angle"),
        ("bpy.utils.__builtins__", "has no"),
        ("qqqjjj", "Nothing in Blender's API matches"),
        (" ", "Give a type"),
    ],
)
def test_a_miss_names_the_way_out(look_up, query, expected):
    with pytest.raises(WorldwrightError, match=expected):
        look_up(query)


def test_nothing_runs_and_nothing_is_left_behind(look_up, describe, blender):
    before = blender.ask(RunCode(STATE))
    look_up("bpy.data.objects.remove(bpy.data.objects['Crate'])")
    look_up("bpy.data.objects[bpy.data.meshes.new('M').name].location")
    look_up("bpy.ops.mesh.primitive_cube_add()")
    look_up("scene.render.engine = 'CYCLES'")
    for name in ("CompositorNodeViewer", "Render Layers", "TEX_NOISE"):
        describe(name)
    with pytest.raises(WorldwrightError):
        describe("CompositorNodeBlur", filter_type="NO")
    assert blender.ask(RunCode(STATE)) == before


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Principled BSDF", ["ShaderNodeBsdfPrincipled", "[0] 'Base Color': Color = (0.8, 0.8, 0.8, 1)"]),
        ("TEX_NOISE", ["ShaderNodeTexNoise", "shader and geometry trees", "['1D', '2D', '3D', '4D'] = '3D'"]),
        ("math", ["ShaderNodeMath", "[1] 'Value' (identifier 'Value_001')", "CompositorNodeMath"]),
        ("GeometryNodeJoinGeometry", ["for geometry trees", "takes many links"]),
        ("CompositorNodeRLayers", ["Inputs: none", "[0] 'Image'"]),
    ],
)
def test_describe(describe, name, expected):
    text = describe(name)
    assert [part for part in expected if part not in text] == []


def test_overrides_decide_the_sockets_in_any_order(describe):
    assert "A_Color" not in describe("ShaderNodeMix")
    coloured = describe("ShaderNodeMix", data_type="RGBA")
    assert "[6] 'A' (identifier 'A_Color')" in coloured
    assert "A_Float" not in coloured
    assert "= 'BRIGHTER'" in describe("FunctionNodeCompare", operation="BRIGHTER", data_type="RGBA")


@pytest.mark.parametrize(
    ("name", "overrides", "expected"),
    [
        ("ShaderNodeNoiseTexture", {}, "Nearest: ShaderNodeTexNoise"),
        ("Musgrave Texture", {}, "Use ShaderNodeTexNoise"),
        ("ShaderNodeMix", {"data_type": "COLOR"}, "'FLOAT', 'VECTOR', 'RGBA'"),
        ("ShaderNodeMix", {"datatype": "RGBA"}, "Nearest: data_type.*blend_type"),
        ("ShaderNodeMix", {"clamp_result": {"on": [1]}}, "takes bool"),
        ("ShaderNodeTexNoise", {"scale": 2}, "is an input"),
    ],
)
def test_a_bad_node_or_override_lists_what_is_valid(describe, name, overrides, expected):
    with pytest.raises(WorldwrightError, match=expected):
        describe(name, **overrides)


def test_both_tools_are_cheap_to_list():
    tools = (bpy_api_lookup, describe_node_type)
    assert sum(len(json.dumps(each.schema)) + len(each.description) for each in tools) <= 900
