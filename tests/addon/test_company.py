"""A Blender in another language, with add-ons that got there first or are slow, and a peer that hangs up."""

import socket

import pytest
from support.panel import open_window
from support.serving import over_http

SCRIPT = """
bpy.ops.mesh.primitive_torus_add()
(material := bpy.data.materials.new("Red")).use_nodes = True
material.node_tree.nodes["Principled BSDF"].inputs["Metallic"].default_value = 1
print(bpy.context.object.name)
"""
# Once for each view, a header is in the middle of its `draw` when Cycles begins, and has finished it when Cycles ends.
SLOW_PANEL = """
import cycles.engine, threading, time
wanted, drawing, rendering = (threading.Event() for _ in range(3))

def draw(header, context):
    if wanted.is_set():
        wanted.clear(), drawing.set(), rendering.wait(2)

def before_a_view(*_):
    if threading.current_thread() is not threading.main_thread():
        drawing.clear(), rendering.clear(), wanted.set(), drawing.wait(2)

def slow_render(*arguments, render=cycles.engine.render):
    if drawing.is_set():
        drawing.clear(), rendering.set(), time.sleep(0.5)
    render(*arguments)

cycles.engine.render = slow_render
bpy.types.VIEW3D_HT_header.append(draw)
bpy.app.handlers.render_pre.append(before_a_view)
bpy.app.timers.register(lambda: wanted.is_set() and region("HEADER").tag_redraw() or 0.01, persistent=True)
"""


def test_scripts_get_english_names_in_a_chinese_blender_and_the_artist_keeps_theirs(tmp_path, display):
    (home := tmp_path / "我的 文件").mkdir()
    with open_window(home, display) as window:
        window.run("view = bpy.context.preferences.view; view.language = 'zh_HANS'")
        window.run("view.use_translate_new_dataname = view.use_translate_interface = True")
        window.open_sidebar()
        window.press("worldwright.start_task", task_id="desk_lamp")
        window.settle()
        window.press("worldwright.start_server")
        window.wait_until("ww.addon.server.serving.running()")
        with over_http(window.run("ww.addon.server.serving.running().server.url")) as client:
            assert client.run(SCRIPT).startswith("Torus")
            assert client.call("look", size=128).pictures
        window.run("bpy.ops.mesh.primitive_cube_add()")
        assert window.run("bpy.context.object.name") == "立方体"


def test_an_older_copy_of_one_of_our_packages_is_named_in_the_panel(tmp_path, display):
    (old := tmp_path / "other add-on" / "pydantic").mkdir(parents=True)
    (old / "__init__.py").write_text("class BaseModel: pass\nVERSION = '1.10'\n")
    with open_window(tmp_path, display) as window:
        window.run(f"sys.path.insert(0, {str(old.parent)!r}); import pydantic; del sys.path[0]")
        window.open_sidebar()
        assert f"pydantic from {old.parent}" in window.run("ww.addon.health.trouble()")


def test_a_panel_that_waits_for_a_disk_during_a_render_does_not_leave_writing_banned(window):
    window.run(SLOW_PANEL)
    window.press("worldwright.start_task", task_id="desk_lamp")
    window.settle()
    window.run("bpy.ops.mesh.primitive_monkey_add()")
    for is_cancelled in (False, True):
        window.run("rendering.clear()")
        window.press("worldwright.evaluate")
        if is_cancelled:
            window.wait_until("bpy.app.is_job_running('RENDER') and rendering.is_set()")
            window.press("worldwright.cancel")
        window.settle()
        window.run("bpy.ops.mesh.primitive_cube_add()")
        assert window.run("bpy.data.scenes.keys()") == ["desk_lamp", "Scene"]
    statuses = window.run("[each.result.status for each in ww.addon.results.shown.evaluations(bpy.context)]")
    assert statuses == ["partial"]


def test_writing_to_what_has_gone_is_an_error_and_not_the_end_of_blender():
    mine, theirs = socket.socketpair()  # these tests run in a Blender that has the extension enabled
    theirs.close()
    with mine, pytest.raises(BrokenPipeError):
        mine.send(b"?")
