"""`execute_blender_code`, headless and in a real window."""

import shutil

import pytest
from support.processes import wait_until
from support.serving import over_stdio

CUBE = "bpy.ops.mesh.primitive_cube_add(); cube = bpy.context.object; cube.name = 'Box'"
NAMES = "sorted(o.name for o in bpy.context.scene.objects)"
CRASH = "import ctypes; ctypes.string_at(0)"


@pytest.fixture
def session(anywhere):
    anywhere.run("bpy.ops.wm.read_factory_settings(use_empty=True)")
    return anywhere


def test_a_call_gives_what_it_printed_its_value_and_what_changed(session):
    text = session.run(f"{CUBE}\nprint('made')\nsize = 21\nsize * 2")
    assert text.splitlines() == ["made", "Value: 42", "Added objects: Box; meshes: Cube."]
    assert session.run("cube.location.x = size\ncube.modifiers.new('Bevel', 'BEVEL')\nNone") == (
        "Changed objects: Box (transform, modifiers)."
    )
    assert session.run("bpy.data.objects.remove(cube)") == "Removed objects: Box."


def test_an_error_gives_its_line_the_output_so_far_and_a_hint(session):
    session.run("def shade(material):\n    material.node_tree.nodes['Principled BSDF'].inputs['Transmission']")
    text = session.fail(
        "print('so far')\nglass = bpy.data.materials.new('Glass')\nglass.use_nodes = True\nshade(glass)"
    )
    assert text.startswith("KeyError at line 4")
    assert "line 2, in shade" in text
    assert "Transmission Weight" in text
    assert text.endswith("The scene was rolled back.\nPrinted before that:\nso far")
    assert ".py" not in text
    assert session.value("'Glass' in bpy.data.materials") is False
    assert session.fail("x = (\n").startswith("SyntaxError at line 1")
    assert "outside function" in session.fail("return 3")


def test_a_script_that_deletes_everything_and_raises_leaves_the_scene_whole(session):
    session.run(f"{CUBE}\nkept = {{'all': [cube]}}\nbevel = cube.modifiers.new('Bevel', 'BEVEL')")
    session.run("from mathutils import Vector\nplace, copied = cube.location, cube.location.copy()")
    text = session.fail("bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes])\ncube = None\nraise ValueError")
    assert "set them again: bevel, place." in text
    assert session.value("[cube.name, len(kept['all'][0].data.vertices), len(cube.modifiers)]") == ["Box", 8, 1]


def test_references_within_a_scripts_own_objects_outlast_a_roll_back(session):
    session.run(
        f"""{CUBE}
from collections import defaultdict, namedtuple
C, D = bpy.context, bpy.data
class Kit:
    def __init__(self): self.box, self.bevel, self.me = cube, cube.modifiers.new("Bevel", "BEVEL"), self
class Hello(bpy.types.Operator):
    bl_idname, bl_label = "object.hello", "Hello"
    def execute(self, context): return {{"FINISHED"}}
bpy.utils.register_class(Hello)
def closure(obj): return lambda: obj
def default(obj=cube): return obj
kit, closed, pair, sizes = Kit(), closure(cube), namedtuple("Pair", "a b")(cube, 1), defaultdict(int, {{cube: 2}})
add = cube.modifiers.new"""
    )
    assert "set them again: kit.bevel, add." in session.fail("cube.modifiers.clear()\n1 / 0")
    held = "[kit.box, closed(), default(), pair.a, *sizes, C.object, D.objects[0]]"
    assert session.value(f"[each.name for each in {held}]") == ["Box"] * 7
    assert "no attribute 'bevel'" in session.fail("kit.bevel.width = 1")
    session.run("bpy.ops.object.hello()\nbpy.utils.unregister_class(Hello)")


def test_edit_bones_do_not_outlive_edit_mode(session):
    rig = "bpy.ops.object.armature_add(enter_editmode=True)\nbones = {'root': bpy.context.object.data.edit_bones[0]}"
    assert "set them again: bones." in session.run(rig)


@pytest.mark.parametrize(
    "code",
    [
        "bpy.ops.object.mode_set(mode='SCULPT')",
        "bpy.ops.mesh.primitive_cone_add('EXEC_DEFAULT', True)",
        "bpy.ops.object.mode_set(mode='EDIT'); bpy.context.view_layer.objects.active = None",
        "bpy.ops.object.mode_set(mode='EDIT'); cube.hide_viewport = True",
        "bpy.ops.wm.read_homefile()",
    ],
)
def test_a_failure_is_rolled_back_whatever_state_it_leaves(session, code):
    session.run(f"{CUBE}\nother = bpy.data.scenes.new('A first scene')")
    assert "The scene was rolled back." in session.fail(f"cube.location.z = 5\n{code}\n1 / 0")
    assert session.value(f"[{NAMES}, cube.location.z, cube.mode]") == [["Box"], 0, "OBJECT"]
    session.run("bpy.data.scenes.remove(other)")


@pytest.mark.parametrize("mode", ["EDIT", "SCULPT"])
def test_a_failure_while_the_artist_is_in_a_mode(windowed, mode):
    enter = f"lambda: bpy.ops.object.mode_set('EXEC_DEFAULT', True, mode={mode!r}) and None"
    windowed.run(f"bpy.ops.wm.read_homefile()\n{CUBE}\nbpy.app.timers.register({enter})")
    wait_until(lambda: windowed.value("cube.mode") == mode)
    assert "The scene was rolled back." in windowed.fail("bpy.ops.mesh.primitive_cone_add()\n1 / 0")
    assert windowed.value(f"[{NAMES}, cube.mode]") == [["Box"], mode]


def test_handlers(session):
    hang = "def spin(scene, *_): pass\nhandlers = bpy.app.handlers.frame_change_post\nhandlers.append(spin)"
    names = "[each.__name__ for each in bpy.app.handlers.frame_change_post]"
    session.run("import string\nbpy.app.handlers.frame_change_post.append(string.capwords)  # as an add-on's")
    session.fail(f"{hang}\n1 / 0")
    assert session.value(names) == ["capwords"]
    assert "are not saved" in session.run(hang)
    session.run("handlers.clear()")
    assert session.value(names) == ["capwords"]
    session.run("import threading\nthreading.Timer(0.05, handlers.clear).start()")
    wait_until(lambda: not session.value(names))


def test_the_standard_streams_behave(session):
    session.run("import logging, sys\nlog = logging.Logger('mine')\nlog.addHandler(logging.StreamHandler())")
    text = session.run("sys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.buffer.write(b'a')\nlog.error('b')")
    assert text == "ab"
    assert session.fail("input()").startswith("EOFError")


@pytest.mark.slow
def test_opening_and_saving_files_around_failures(tmp_path):
    first, second = tmp_path / "first.blend", tmp_path / "second.blend"
    with over_stdio(tmp_path, "--output", tmp_path / "work") as session:
        session.run(f"{CUBE}\nbpy.ops.wm.save_as_mainfile(filepath={str(first)!r})")
    untouched = first.read_bytes()
    with over_stdio(tmp_path, first, "--output", tmp_path / "work") as session:
        session.run(f"bpy.ops.mesh.primitive_cone_add()\nbpy.ops.wm.save_as_mainfile(filepath={str(second)!r})")
        assert "was rolled back" in session.fail(f"bpy.ops.wm.open_mainfile(filepath={str(first)!r})\n1 / 0")
        assert session.value(NAMES) == ["Box", "Cone"]
        session.fail(CRASH)
        assert "second.blend" in session.run("bpy.ops.wm.save_mainfile()")
        assert first.read_bytes() == untouched

        shutil.rmtree(tmp_path / "work")
        (tmp_path / "work").touch()
        assert "The output folder cannot be written" in session.run("bpy.ops.mesh.primitive_torus_add()")


def test_a_failure_in_edit_mode_or_after_an_undo_push_is_rolled_back_too(session):
    session.run(CUBE)
    session.fail(
        "cube.location.z = 5\nbpy.ops.ed.undo_push(message='mine')\nbpy.ops.object.mode_set(mode='EDIT')\n"
        "bpy.ops.mesh.subdivide()\n1 / 0"
    )
    assert session.value("[cube.location.z, len(cube.data.vertices), cube.mode]") == [0, 8, "OBJECT"]


def test_painted_pixels_come_back(session):
    session.run("image = bpy.data.images.new('Paint', 2, 2)\nimage.pixels[0] = 1")
    session.fail("bpy.data.images.remove(image)\n1 / 0")
    assert session.value("bpy.data.images['Paint'].pixels[0]") == 1
    session.run("bpy.data.images.remove(bpy.data.images['Paint'])")


def test_each_call_that_may_change_something_is_one_undo_step(session):
    session.run("for name in 'AB':\n    bpy.context.scene.collection.objects.link(bpy.data.objects.new(name, None))")
    session.run("bpy.ops.mesh.primitive_cube_add()\nbpy.ops.mesh.primitive_cone_add()")
    session.run("print(len(bpy.data.objects))")
    session.fail("bpy.ops.mesh.primitive_torus_add()\n1 / 0")
    session.run("bpy.ops.ed.undo()")
    assert session.value(NAMES) == ["A", "B"]
    session.run("bpy.ops.ed.undo()")
    assert session.value(NAMES) == []


@pytest.mark.parametrize(
    ("code", "seconds"),
    [
        ("while True: pass", 2),
        ("while True:\n    try:\n        while True: pass\n    except: pass", 0.2),
        ("import time\ntime.sleep(1000)", 0.2),
        ("while True: print('x' * 1000)", 0.2),
    ],
)
def test_a_time_limit_stops_an_endless_script(session, code, seconds):
    text = session.fail(f"{CUBE}\n{code}", timeout_s=seconds)
    assert f"past its time limit of {seconds} s" in text
    assert session.value(NAMES) == []


def test_leaving_does_not_take_the_server_down(session):
    assert "still running" in session.run(f"import sys\n{CUBE}\nsys.exit()")
    assert "SystemExit" in session.fail("raise SystemExit(3)")
    assert "KeyboardInterrupt" in session.fail("raise KeyboardInterrupt")
    assert "has to stay open" in session.fail("bpy.ops.wm.quit_blender()")
    assert "RecursionError" in session.fail("def f(): f()\nf()")
    assert session.value(NAMES) == ["Box"]
    session.run("bpy.ops.wm.read_factory_settings()\nbpy.ops.mesh.primitive_cone_add()")
    assert session.value(NAMES) == ["Cone"]


def test_five_megabytes_of_chinese_and_emoji(session):
    text = session.run("print('开始' + '塔楼🏙' * 500_000 + '\\ud800结束')")
    assert text.startswith("开始塔楼🏙")
    assert text.endswith("\\ud800结束")
    assert "[cut: 1,480,006 characters" in text


def test_a_crash_costs_one_call(headless):
    headless.run(f"bpy.ops.wm.read_homefile()\n{CUBE}\nbpy.data.materials.new('Not used yet')")
    text = headless.fail(f"bpy.data.objects.remove(cube)\n{CRASH}")
    assert "Blender crashed (SIGSEGV). It was restarted" in text
    assert headless.value(f"[{NAMES}, 'Not used yet' in bpy.data.materials]") == [["Box"], True]
    assert "cannot be interrupted" in headless.fail("sum(range(10**12))", timeout_s=0.1)
    assert headless.value(NAMES) == ["Box"]


def test_checkpoints(session):
    session.run(CUBE)
    session.call("checkpoint", name="../一 box")
    session.run("cube.location.x = 3\nbpy.ops.mesh.primitive_cone_add()")
    assert "Did you mean '../一 box'?" in session.refusal("restore", name="../一 bo")
    text = session.call("restore", name="../一 box").text
    assert "Changed objects: Box (transform)" in text
    assert "Removed objects: Cone" in text
    assert session.value(f"[{NAMES}, cube.location.x, len(bpy.data.scenes), len(bpy.data.libraries)]") == [
        ["Box"],
        0,
        1,
        0,
    ]
    session.call("restore", name="before restore")
    assert session.value(NAMES) == ["Box", "Cone"]


def test_rolling_back_works_with_undo_switched_off(session):
    """Last, as it leaves undo off."""
    session.run(CUBE)
    session.run("bpy.context.preferences.edit.use_global_undo = False")
    assert "was rolled back" in session.fail("bpy.data.objects.remove(cube)\n1 / 0")
    assert session.value(f"[{NAMES}, bpy.context.preferences.edit.use_global_undo]") == [["Box"], False]
