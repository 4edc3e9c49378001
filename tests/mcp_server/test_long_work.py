"""Renders, exports and the jobs that long calls become."""

import struct

import pytest
from PIL import Image
from support.serving import job_in, over_stdio

STAGE = """
bpy.ops.wm.read_homefile()
scene = bpy.context.scene
bpy.ops.mesh.primitive_cube_add(size=0.3); box = bpy.context.object
box.keyframe_insert("rotation_euler", frame=1); box.rotation_euler.z = 1; box.keyframe_insert("rotation_euler", frame=6)
bpy.ops.mesh.primitive_cone_add(radius1=0.1, depth=0.2, location=(0, 0, 0.25))
bpy.ops.object.camera_add(location=(1, -1, 0.8), rotation=(1.05, 0, 0.785)); scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN")
scene.render.resolution_x, scene.render.resolution_y, scene.render.fps, scene.frame_end = 63, 48, 12, 6
scene.cycles.samples, scene.cycles.use_denoising = 2, False
"""


@pytest.fixture(scope="module")
def server(home):
    with over_stdio(home, "--output", home / "work", "--patience", 8) as session:
        yield session


@pytest.fixture
def session(server):
    server.run(STAGE)
    return server


@pytest.fixture
def outputs(session, home):
    [folder] = (home / "work").glob("scene-*")
    return folder / "outputs"


def test_a_still_is_probed_and_shown(session, outputs):
    answer = session.call("render", filename="海报 #1.jpg", frame=6, percent=200)
    assert "126×96" in answer.text
    assert [picture.size for picture in answer.pictures] == [(126, 96)]
    with Image.open(outputs / "海报 #1.jpg") as written:
        assert (written.format, written.size) == ("JPEG", (126, 96))
    assert session.value("[scene.frame_current, scene.render.resolution_percentage]") == [1, 100]


def test_a_video_is_probed_and_shown(session):
    session.run("scene.render.image_settings.file_format = 'FFMPEG'")
    answer = session.call("render")
    assert "final.mp4: 64×48" in answer.text
    assert "6 frames at 12 fps (0.50 s)" in answer.text
    assert "rounded up" in answer.text
    assert answer.pictures


def test_what_cannot_be_rendered_is_refused(session):
    assert "leaves its folder" in session.refusal("render", filename="../up.png")
    assert "cannot be a .gif" in session.refusal("render", filename="a.gif")
    session.run("scene.camera = None")
    assert "no camera" in session.refusal("render")


def test_a_long_render_becomes_a_job_that_can_be_watched_and_cancelled(session, outputs):
    session.run("scene.frame_end = 50_000\nscene.render.resolution_x = 256")
    assert "50,000 frames. Estimated time" in session.call("render", filename="long.mp4", estimate_only=True).text
    job_id = job_in(session.answer("render", filename="long.mp4").text)
    assert session.value("len(scene.objects)") == 4

    heard = []

    async def listen(progress, total, message):
        heard.append((progress, message))

    status = session.answer("job", job_id=job_id, wait_s=5, on_progress=listen).text
    assert "Estimated time" in status
    assert "Rendering long.mp4, " in heard[-1][1]
    assert [figure for figure, _ in heard] == sorted({figure for figure, _ in heard})
    assert f"{job_id}: render, running" in session.call("job").text
    assert session.call("job", job_id=job_id, cancel=True).text == f"{job_id} was cancelled."
    assert not list(outputs.glob("*long*"))
    assert "There is no job" in session.refusal("job", job_id="job-0")


def test_a_long_script_becomes_a_job_and_cancelling_it_rolls_back(tmp_path):
    with over_stdio(tmp_path, "--patience", 1) as session:
        slow = job_in(session.answer("execute_blender_code", code="import time; time.sleep(2); kept = 7; kept").text)
        assert session.call("job", job_id=slow).text == "Value: 7"
        endless = "bpy.ops.mesh.primitive_cube_add()\nwhile True: pass"
        job_id = job_in(session.answer("execute_blender_code", code=endless).text)
        session.call("job", job_id=job_id, cancel=True)
        assert session.value("[kept, len(bpy.data.objects)]") == [7, 0]


def test_exports(session, outputs, tmp_path):
    session.call("export_scene", filepath="all")
    assert (outputs / "all.glb").read_bytes().startswith(b"glTF")
    session.call("export_scene", filepath=str(tmp_path / "new" / "box.stl"), object_names=["Cube"])
    assert struct.unpack_from("<I", (tmp_path / "new" / "box.stl").read_bytes(), 80) == (12,)
    session.call("export_scene", filepath="all.obj", format="OBJ")
    assert "mtllib all.mtl" in (outputs / "all.obj").read_text()
    assert "The nearest: Cube" in session.refusal("export_scene", filepath="a.glb", object_names=["Cub"])
    assert "is a folder" in session.refusal("export_scene", filepath=str(tmp_path))
    assert "Give another filepath" in session.refusal("export_scene", filepath=str(outputs / "all.glb" / "a.stl"))
    assert "Choose from glb" in session.refusal("export_scene", filepath="a", format="max")
