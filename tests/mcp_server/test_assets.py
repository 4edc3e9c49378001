"""Poly Haven's tools, against a local server."""

import zipfile

import pytest
from PIL import Image
from support.building import STOOL
from support.cli import COMMAND
from support.polyhaven import polyhaven_server
from support.serving import environment, over_command, over_stdio

FILES = """
sky = bpy.data.images.new("Sky", 8, 4, float_buffer=True)
sky.generated_color, sky.file_format, sky.filepath_raw = (0, 0, 3, 1), "HDR", folder + "/sky.hdr"
sky.save()
crate = box("Crate", 0.5, material=paint("Wood"))
tree = crate.active_material.node_tree
texture = tree.nodes.new("ShaderNodeTexImage")
texture.image = bpy.data.images.load(folder + "/Diffuse.jpg")
tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
bpy.ops.export_scene.gltf(filepath=folder + "/crate.gltf", export_format="GLTF_SEPARATE")
"""


@pytest.fixture(scope="module")
def haven(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("haven")
    for name, colour in {"Diffuse": "red", "Rough": "white", "nor_gl": "#8080ff", "arm": "black"}.items():
        Image.new("RGB", (16, 16), colour).save(folder / f"{name}.jpg")
    build(f"folder = {str(folder)!r}\n{FILES}", folder / "crate.blend")
    with polyhaven_server(folder) as server:
        yield server


@pytest.fixture(scope="module")
def client(haven, home):
    variables = environment(home) | {"WORLDWRIGHT_POLYHAVEN_URL": haven.url, "XDG_CACHE_HOME": str(home / "cache")}
    with over_command([*COMMAND, "serve", "--stdio", "--output", str(home / "assets")], variables) as session:
        session.call("load_task", task_id="desk_lamp")
        session.run(STOOL)
        yield session


def ids(answer):
    return [line.split()[0] for line in answer.text.splitlines()[1:]]


def test_a_search_is_poly_havens_own_or_else_by_keywords(client, haven):
    found = client.call("search_polyhaven_assets", query="masonry", asset_type="textures")
    assert (ids(found), "2 x 2 m" in found.text, len(found.pictures)) == (["tiny_bricks", "red_bricks"], True, 1)
    haven.down = {"search"}
    assert ids(client.call("search_polyhaven_assets", query="brick wall")) == ["red_bricks", "tiny_bricks"]
    assert ids(client.call("search_polyhaven_assets", min_size_m=1)) == ["red_bricks"]
    assert ids(client.call("search_polyhaven_assets", category="Floor")) == ["tiny_bricks"]
    assert ids(client.call("search_polyhaven_assets", attributes={"weather": ["clear"]})) == ["noon_field"]


def test_assets_are_seen_cached_packed_and_credited(client, haven, home):
    assert "Call download_polyhaven_asset first" in client.refusal(
        "set_texture", object_name="Stool", texture_id="red_bricks"
    )
    assert (
        "by Test Studio" in client.call("download_polyhaven_asset", asset_id="red_bricks", asset_type="textures").text
    )
    client.call("set_texture", object_name="Stool", texture_id="red_bricks")
    client.call("download_polyhaven_asset", asset_id="noon_field", asset_type="hdris")
    picture = client.call("look", views=["camera"], size=128).pictures[0].convert("RGB")
    stool, sky = picture.getpixel((picture.width // 2, picture.height // 2)), picture.getpixel((8, picture.height // 2))
    assert (stool[0] > stool[1] + 30, sky[2] > sky[0] + 30, "/file/arm.jpg" in haven.asked) == (True, True, False)
    for file_format in ("gltf", "blend"):
        assert (
            "0.5 x 0.5 x 0.5 m"
            in client.call("download_polyhaven_asset", asset_id="Crate_01", file_format=file_format).text
        )

    haven.asked.clear()
    client.call("download_polyhaven_asset", asset_id="noon_field")
    assert (haven.asked, client.value("all(image.packed_file for image in bpy.data.images if image.filepath)")) == (
        [],
        True,
    )
    assert "missing" not in client.call("submit").text
    with zipfile.ZipFile(home / "assets" / "desk_lamp.zip") as archive:
        credited = archive.read("CREDITS.txt").decode().splitlines()
    assert [line.partition(" by ")[0] for line in credited] == ["Crate", "Noon Field", "Red Bricks"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"asset_id": "../assets"}, "has no asset"),
        ({"asset_id": "unicorn"}, "has no asset"),
        ({"asset_id": "noon_field", "resolution": "99k"}, "It comes in 1k"),
        ({"asset_id": "noon_field", "asset_type": "models"}, "among the hdris"),
        ({"asset_id": "tiny_bricks"}, "checksum is wrong"),
    ],
)
def test_a_bad_download_says_why(client, arguments, words):
    assert words in client.refusal("download_polyhaven_asset", **arguments)


def test_offline_there_are_no_such_tools(home):
    with over_stdio(home, "--offline") as offline:
        assert not [tool.name for tool in offline.tools() if "polyhaven" in tool.name or tool.name == "set_texture"]
        assert "Online access is off" in offline.refusal("search_polyhaven_assets")
