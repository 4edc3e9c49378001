"""Evaluations with slow views, while a client keeps editing and the artist gets in the way.

To fit in CI, each evaluation renders one view. WORLDWRIGHT_STRESS="EVALUATIONS,VIEWS" asks for more.
`pytest -s` shows the figures.
"""

import os
import threading
import time

import pytest
from support.serving import TOKEN, over_http

EVALUATIONS, VIEWS = map(int, os.environ.get("WORLDWRIGHT_STRESS", "2,1").split(","))
VIEW_SECONDS = 10
SET_UP = f"""
import dataclasses, time
examiner, profiles = (importlib.import_module(f"{{PACKAGE}}.judge.{{name}}") for name in ("examiner", "profiles"))
real_ask, view_seconds, drawn = examiner.Examiner.ask, [], []

def ask(self, request):
    if type(request).__name__ != "RenderViews":
        return real_ask(self, request)
    began = time.monotonic()
    answer = real_ask(self, dataclasses.replace(request, views=request.views[:{VIEWS}]))
    view_seconds.append((time.monotonic() - began) / {VIEWS})
    first = Path(request.folder, request.views[0].name + ".png")
    for view in request.views[{VIEWS}:]:
        first.with_stem(view.name).write_bytes(first.read_bytes())
    return answer

def choose(samples, in_background=False):
    ww.addon.preferences.preferences().render_in_background = in_background
    profiles.PROFILES["draft"] = dataclasses.replace(profiles.PROFILES["draft"], resolution=384, samples=samples)

examiner.Examiner.ask = ask
viewport().spaces.active.overlay.show_overlays = False  # they take most of software OpenGL's time
bpy.types.SpaceView3D.draw_handler_add(lambda: drawn.append(time.monotonic()), (), "UI", "POST_PIXEL")
bpy.app.timers.register(lambda: region("UI").tag_redraw() or 0.1, persistent=True)
"""
STAGE = """
bpy.context.scene.cycles.use_adaptive_sampling = False
bpy.ops.mesh.primitive_plane_add(size=20)
bpy.ops.mesh.primitive_monkey_add(location=(0, 0, 1))
bpy.ops.object.light_add(type="SUN")
"""
EDIT = """
for obj in [obj for obj in bpy.context.scene.objects if obj.name.startswith("Sphere")]:
    bpy.data.batch_remove([obj.data, obj])
bpy.ops.mesh.primitive_uv_sphere_add(radius=0.4, location=(1.5, 0, 0.4))
"""
IS_RENDERING = "bpy.app.is_job_running('RENDER')"
WHOLE = "bpy.context.scene.name, bpy.data.scenes.keys(), bpy.data.cameras.keys()"
AS_BEFORE = ("desk_lamp", ["desk_lamp", "Scene"], ["Camera"])


@pytest.fixture(scope="module")
def url(window):
    window.press("worldwright.start_task", task_id="desk_lamp")
    window.settle()
    window.press("worldwright.start_server")
    window.settle()
    window.run(SET_UP)
    address = window.run("ww.addon.server.serving.running().server.url")
    with over_http(address, token=TOKEN) as client:
        client.run(STAGE)
    return address


@pytest.fixture
def rendering(window, url):
    """In the middle of a view that would take an hour."""
    window.run("choose(20_000)")
    window.press("worldwright.evaluate")
    window.wait_until(f"{IS_RENDERING} and bpy.context.scene.name != 'desk_lamp'")
    time.sleep(0.5)
    return window


def notice(window):
    window.settle()
    return window.run("session.notices['attempt'].text")


def test_no_crash_or_hang_while_a_client_keeps_sending_edits(window, url):
    done, edits, gaps, samples = threading.Event(), [], {False: [], True: []}, {False: 50, True: 50}

    def keep_editing():
        with over_http(url) as client:
            while not done.wait(0.3):
                edits.append(client.run(EDIT))

    client = threading.Thread(target=keep_editing)
    client.start()
    try:
        while sum(map(len, gaps.values())) < EVALUATIONS:
            in_background = len(gaps[True]) < len(gaps[False])
            window.run(f"choose({samples[in_background]}, {in_background})")
            window.run("drawn.clear()")
            window.press("worldwright.evaluate")
            window.wait_until("not session.activities()", 300 * VIEWS)
            assert window.run("session.notices.get('attempt')") is None
            if (seconds := window.run("view_seconds.pop()")) >= VIEW_SECONDS:
                gaps[in_background].append(window.run("max(b - a for a, b in zip(drawn, drawn[1:]))"))
            samples[in_background] = int(samples[in_background] * 1.15 * VIEW_SECONDS / seconds) + 1
            assert client.is_alive()
    finally:
        done.set()
        client.join()
    window.settle()
    assert len(edits) > EVALUATIONS
    assert window.run(WHOLE) == AS_BEFORE
    statuses = window.run("{each.result.status for each in ww.addon.results.shown.evaluations(bpy.context)}")
    assert statuses == {"partial"}
    in_window, in_background = max(gaps[False]), max(gaps[True])
    print(f"\nLongest gap between redraws: {in_window:.2f} s in the window, {in_background:.2f} s in the background")


@pytest.mark.parametrize("in_background", [False, True])
def test_cancel_stops_in_the_middle_of_a_view(window, url, in_background):
    window.run(f"choose(20_000, {in_background})")
    window.press("worldwright.evaluate")
    window.wait_until("'Rendering' in session.activity('attempt').step")
    time.sleep(2)
    began = time.monotonic()
    window.press("worldwright.cancel")
    window.wait_until(f"not (session.activities() or {IS_RENDERING})")
    print(f"\nCancel took {time.monotonic() - began:.2f} s {'in the background' if in_background else 'in the window'}")
    assert notice(window) == "Cancelled."
    assert window.run(WHOLE) == AS_BEFORE


def test_escape_stops_it_too(rendering):
    rendering.key("Escape")
    assert "The render was stopped" in notice(rendering)
    assert rendering.run(WHOLE) == AS_BEFORE


def test_what_the_artist_adds_meanwhile_is_kept_and_no_undo_brings_the_copy_back(rendering):
    rendering.run("bpy.ops.object.empty_add('EXEC_DEFAULT', True); bpy.ops.object.empty_add('EXEC_DEFAULT', True)")
    rendering.key("ctrl+z")
    assert "stopped" in notice(rendering)
    assert rendering.run(WHOLE) == AS_BEFORE
    assert rendering.run("[obj.name for obj in bpy.context.scene.objects if obj.type == 'EMPTY']") == ["Empty"]


def test_edit_mode_pauses_it_with_a_sentence(window, url):
    window.run("choose(25)")
    window.run("bpy.context.view_layer.objects.active = bpy.data.objects['Suzanne']")
    window.press("worldwright.evaluate")
    window.wait_until(IS_RENDERING)
    window.key("Tab")
    window.wait_until("'Go back to Object Mode' in session.activity('attempt').step")
    window.key("Tab")
    window.settle()
    assert window.run("session.notices.get('attempt')") is None
    assert window.run(WHOLE) == AS_BEFORE


def test_saving_and_opening_a_file_meanwhile(rendering, home):
    path = str(home / "saved while rendering.blend")
    rendering.run(f"bpy.ops.wm.save_as_mainfile(filepath={path!r})")
    rendering.run(f"bpy.ops.wm.open_mainfile(filepath={path!r})")
    assert "another file was opened" in notice(rendering)
    assert rendering.run(WHOLE) == AS_BEFORE


def test_disabling_the_extension_meanwhile(rendering):
    """Last, for that reason."""
    rendering.run("bpy.ops.preferences.addon_disable(module=PACKAGE)")
    rendering.wait_until(f"not {IS_RENDERING}")
    assert rendering.run(WHOLE) == AS_BEFORE
