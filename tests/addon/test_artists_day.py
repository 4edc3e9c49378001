"""From an empty window to an exported submission, in order, as an artist and a client would do it."""

import json
import shlex
import socket
import zipfile
from pathlib import Path

import pytest
from support.serving import environment, over_command, over_http
from support.windows import blender_program

LAMP = """
scene = bpy.context.scene
bpy.ops.mesh.primitive_cylinder_add(radius=0.09, depth=0.02, location=(0, 0, 0.01)); bpy.context.object.name = "Foot"
bpy.ops.mesh.primitive_cylinder_add(radius=0.01, depth=0.3, location=(0, 0, 0.17)); bpy.context.object.name = "Stem"
bpy.ops.mesh.primitive_cone_add(radius1=0.08, depth=0.1, location=(0, 0, 0.42)); bpy.context.object.name = "Shade"
bpy.ops.object.camera_add(location=(1, -1, 0.6), rotation=(1.33, 0, 0.785)); scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0.3, 0))
scene.render.resolution_percentage, scene.cycles.samples = 5, 2
"""
STATE = """(
    bpy.context.scene.name, bpy.data.scenes.keys(), bpy.data.objects.keys(), bpy.data.cameras.keys(),
    [o.name for o in bpy.context.selected_objects], bpy.context.scene.camera.name, bpy.context.scene.frame_current,
    bpy.context.scene.cycles.samples, bpy.context.scene.render.resolution_x, bpy.context.scene.render.filepath,
    bpy.context.preferences.view.render_display_type, len(bpy.data.window_managers[0].windows),
)"""
NAMES = "sorted(bpy.context.scene.objects.keys())"


@pytest.fixture(scope="module")
def client(window):
    window.press("worldwright.start_task", task_id="desk_lamp")
    window.settle()
    window.press("worldwright.start_server")
    window.settle()
    window.press("worldwright.copy_setup", client="CLAUDE")
    *_, url, _, _, _, token = window.run("bpy.context.window_manager.clipboard").rstrip('"').split()
    with over_http(url, token=token) as session:
        yield session


def results(window):
    folder = Path(window.run("bpy.context.scene['_worldwright']['folder']"))
    return [json.loads(path.read_text()) for path in sorted(folder.glob("evaluations/*/tasks/*/result.json"))]


def test_what_a_client_builds_appears_and_ctrl_z_takes_back_one_call(window, client):
    empty = window.screenshot(sidebar_only=False).crop((100, 200, 700, 700))
    client.run(LAMP)
    client.run("bpy.ops.mesh.primitive_monkey_add()\nbpy.ops.mesh.primitive_torus_add()")
    client.call("get_scene_info")
    assert window.screenshot(sidebar_only=False).crop((100, 200, 700, 700)) != empty
    assert client.call("get_viewport_screenshot", max_size=200).pictures[0].width == 200
    window.key("ctrl+z")
    assert window.run(NAMES) == ["Camera.001", "Foot", "Shade", "Stem", "Sun"]
    assert client.value("len(scene.objects)") == 5
    assert window.run("ww.addon.server.serving.clients()") == ["mcp"]
    assert window.run("[call.tool for call in ww.addon.server.serving.calls()]")[2] == "get_scene_info"


def test_the_line_for_codex_starts_a_relay_to_this_window(window, client, home):
    window.press("worldwright.copy_setup", client="CODEX")
    words = shlex.split(window.run("bpy.context.window_manager.clipboard"))
    (name, token), (_, *arguments) = words[5].split("="), words[7:]
    assert words[:7] == ["codex", "mcp", "add", "worldwright", "--env", f"WORLDWRIGHT_TOKEN={token}", "--"]
    window.run("bpy.ops.wm.save_userpref()")
    with over_command([blender_program(), *arguments], environment(home) | {name: token}) as codex:
        assert codex.value("len(scene.objects)") == 5


def test_evaluating_in_the_window_leaves_everything_as_it_was(window, client):
    client.run("scene.objects['Stem'].location.x = 0.001")
    window.run("renders = []; bpy.app.handlers.render_complete.append(lambda scene, *_: renders.append(scene.name))")
    before = window.run(STATE)
    window.press("worldwright.evaluate")
    window.settle()
    assert window.run("session.notices.get('attempt')") is None
    [result] = results(window)
    assert (result["status"], result["builder"], len(result["views"])) == ("partial", None, 8)
    assert window.run("len(renders)") >= 8
    assert window.run(STATE) == before
    window.key("ctrl+z")  # the step before the evaluation is still the last
    assert window.run("bpy.data.objects['Stem'].location.x") == 0
    assert window.run(STATE) == before


def test_a_finding_selects_and_frames_its_objects(window):
    [floating] = [finding for finding in results(window)[0]["findings"] if finding["check"] == "floating"]
    window.run("view = viewport().spaces.active; view.lock_camera, view.region_3d.view_perspective = True, 'CAMERA'")
    camera = window.run("view.camera.location[:]")
    window.press("worldwright.show_objects", names="\n".join(floating["objects"]))
    assert window.run("[obj.name for obj in bpy.context.selected_objects]") == ["Shade"]
    window.wait_until("abs(viewport().spaces.active.region_3d.view_location.z - 0.42) < 0.01")
    assert window.run("view.camera.location[:]") == camera


def test_marks_are_a_persons_and_complete_the_score(window):
    [before] = results(window)
    failed = next(each for each in before["criteria"] if each["verdict"] == "fail")
    marks = [failed, *(each for each in before["criteria"] if each["verdict"] == "unjudged")]
    window.press("worldwright.mark", criterion="R99", verdict="pass")
    window.wait_until("'R99' in str(session.notices.get('marking'))")  # which must not spoil the marks after it
    for criterion in marks:
        window.press("worldwright.mark", criterion=criterion["id"], verdict="pass")
        window.wait_until("not session.activities()")
    for dimension in before["dimensions"]:
        window.press("worldwright.rate", dimension=dimension["id"], rating="4")
        window.wait_until("not session.activities()")
    [after] = results(window)
    overruled = next(each for each in after["criteria"] if each["id"] == failed["id"])
    assert (after["status"], after["dimension_score"], after["self_judged"]) == ("scored", 40, False)
    assert (overruled["verdict"], overruled["judge"], overruled["checks"]) == ("pass", "person", failed["checks"])

    window.press("worldwright.mark", criterion=failed["id"], verdict="none")
    window.settle()
    assert failed in results(window)[0]["criteria"]
    assert window.run("ww.addon.results.shown.evaluation(bpy.context).result.score") < after["score"]


def test_rendering_and_evaluating_in_the_background_add_to_the_history(window, client):
    client.run("scene.objects['Shade'].location.z = 0.36")
    window.press("worldwright.render")
    window.settle()
    assert "final.png: 96×54" in window.run("session.notices['attempt'].text")
    window.run("renders.clear(); ww.addon.preferences.preferences().render_in_background = True")
    window.press("worldwright.evaluate")
    window.settle()
    assert window.run("renders") == []
    assert [len(result["images"]) for result in results(window)] == [0, 1]
    window.run("shown = [each.result for each in ww.addon.results.shown.evaluations(bpy.context)]")
    assert "Mended: floating" in " ".join(window.run("ww.judge.comparison.changes_between(*shown)"))


def test_the_export_holds_the_attempt_alone(window, home):
    window.press("worldwright.export", filepath=str(home / "台灯"))
    window.settle()
    with zipfile.ZipFile(home / "台灯.zip") as archive:
        assert archive.namelist() == ["final.blend", "outputs/final.png", "submission.json"]
        assert b"OBShade" in archive.read("final.blend")
        assert b"OBCube" not in archive.read("final.blend")


def test_exporting_leaves_unsaved_painting_unsaved_and_says_so(window, home):
    window.run("canvas = bpy.data.images.new('Canvas', 2, 2); canvas.pixels[0] = 1")
    window.run("bpy.context.scene.world.node_tree.nodes.new('ShaderNodeTexImage').image = canvas")
    window.press("worldwright.export", filepath=str(home / "painted.zip"))
    window.settle()
    assert "The image Canvas has unsaved changes" in window.run("session.notices['attempt'].text")
    assert window.run("canvas.is_dirty, canvas.packed_file") == (True, None)


def test_a_client_waits_for_the_artists_drag_and_gives_back_edit_mode(window, client):
    window.run("foot = bpy.data.objects['Foot']; bpy.context.view_layer.objects.active = foot; foot.select_set(True)")
    window.key("Tab")
    window.run("import bmesh; bmesh.from_edit_mesh(foot.data).verts.new((0, 0, 1)); None")
    assert "rolled back" in client.fail("bpy.ops.mesh.primitive_cube_add(); 1 / 0")
    assert window.run("bpy.context.mode, len(bmesh.from_edit_mesh(bpy.context.object.data).verts)") == ("EDIT_MESH", 65)
    window.key("Tab")
    window.key("g")
    waiting = client.portal.start_task_soon(client.client.call_tool, "execute_blender_code", {"code": "1"})
    window.wait_until("'finish a move' in str([call.step for call in session.workshop()._running])")
    window.key("Escape")
    assert waiting.result(30).content[0].text == "Value: 1"


def test_a_busy_port_is_a_sentence(window):
    window.press("worldwright.stop_server")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        window.run(f"ww.addon.preferences.preferences().port = {taken.getsockname()[1]}")
        window.press("worldwright.start_server")
        window.settle()
        assert "is in use by another program. Choose another port" in window.run("session.notices['server'].text")
    window.press("worldwright.start_server")
    window.settle()
    assert window.run("ww.addon.server.serving.running() is not None")
