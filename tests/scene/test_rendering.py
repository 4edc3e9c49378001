"""Rendering leaves the scene alone, writes only where it is told to, and falls back from a failing device."""

import pytest
from PIL import Image, ImageChops, ImageStat
from support.scenes import BOTTLE
from worldwright.bridge.requests import MediaInfo, PlanViews, ProbeMedia, RenderFinal, RenderViews, RunCode
from worldwright.bridge.views import RenderSettings

TINY = RenderSettings(32, 2)
STATE = RunCode("""
import bpy
scene = bpy.context.scene
print([(struct, prop.identifier, str(getattr(owner, prop.identifier)))
       for struct, owner in enumerate((scene.render, scene.cycles, scene.render.image_settings, scene.view_settings))
       for prop in owner.bl_rna.properties if prop.type not in ("POINTER", "COLLECTION")])
print(scene.camera.name, scene.frame_current, [len(getattr(bpy.data, k)) for k in ("scenes", "objects", "lights")])
print([(node.mute, getattr(node, "scene", None) == scene) for node in scene.node_tree.nodes] if scene.node_tree else "")
""")


@pytest.fixture
def render(build, blender, tmp_path):
    def run(script, settings=TINY, folder="views"):
        build(script)
        views = blender.ask(PlanViews()).views[:2]
        rendering = blender.ask(RenderViews(views, settings, str(tmp_path / folder)))
        return rendering, [Image.open(tmp_path / folder / f"{view.name}.png") for view in views]

    return run


def brightness(image):
    return ImageStat.Stat(image.convert("L")).mean[0]


def test_the_scene_is_as_it_was_and_its_file_outputs_stay_unwritten(build, blender, tmp_path):
    build(f"""{BOTTLE}
scene.render.engine, scene.use_nodes = "BLENDER_WORKBENCH", True
leak = scene.node_tree.nodes.new("CompositorNodeOutputFile")
leak.base_path = {str(tmp_path / "leak")!r}
scene.node_tree.links.new(scene.node_tree.nodes["Render Layers"].outputs[0], leak.inputs[0])
""")
    before = blender.ask(STATE)
    blender.ask(
        RenderViews(blender.ask(PlanViews()).views, RenderSettings(32, 1, True, work_light=True), str(tmp_path))
    )
    assert blender.ask(STATE) == before
    assert [path.suffix for path in tmp_path.iterdir()] == [".png"] * 8


def test_the_authors_output_settings_do_not_spoil_the_views(render):
    _, plain = render(BOTTLE)
    _, pictures = render(
        f"""{BOTTLE}
render = scene.render
render.resolution_percentage, render.pixel_aspect_x, render.use_stamp = 25, 1, True
render.use_border, render.border_max_x, render.image_settings.file_format = True, 0.2, "FFMPEG"
scene.sequence_editor_create().sequences.new_effect("Black", "COLOR", 1, frame_start=1, frame_end=99)
scene.timeline_markers.new("Cut", frame=1).camera = scene.camera
""",
        folder="take #2",
    )
    for picture, expected in zip(pictures, plain, strict=True):
        assert (picture.size, picture.format) == ((32, 32), "PNG")
        assert ImageChops.difference(picture, expected).getbbox() is None


def test_the_authors_grading_stays_but_a_pasted_picture_does_not(render):
    compositing = f"""{BOTTLE}
scene.use_nodes = True
nodes, links = scene.node_tree.nodes, scene.node_tree.links
"""
    plain = brightness(render(BOTTLE)[1][1])
    darker = """dim = nodes.new("CompositorNodeExposure"); dim.inputs[1].default_value = -3
links.new(nodes["Render Layers"].outputs[0], dim.inputs[0]); links.new(dim.outputs[0], nodes["Composite"].inputs[0])"""
    assert 0 < brightness(render(compositing + darker)[1][1]) < 0.7 * plain
    pasted = """paste = nodes.new("CompositorNodeImage"); paste.image = bpy.data.images.new("Fake", 32, 32)
links.new(paste.outputs[0], nodes["Composite"].inputs[0])"""
    rendering, pictures = render(compositing + pasted)
    assert brightness(pictures[1]) == plain
    assert "compositor was left out" in rendering.notes[0]


def test_a_dark_scene_stays_dark_unless_a_work_light_is_asked_for(render):
    assert brightness(render("box('Cube')")[1][0]) < 1
    assert brightness(render("box('Cube')", RenderSettings(32, 2, work_light=True))[1][0]) > 30


def test_the_final_render_is_the_authors_still_or_video(build, blender, tmp_path):
    for output in ("PNG", "FFMPEG"):
        short = "scene.cycles.samples, scene.frame_end = 1, 3"
        build(f"{BOTTLE}{short}; scene.render.image_settings.file_format = {output!r}")
        blender.ask(RenderFinal(str(tmp_path)))
    assert Image.open(tmp_path / "final.png").size == (64, 64)
    assert blender.ask(ProbeMedia(str(tmp_path / "final.mp4"), is_video=True)) == MediaInfo(64, 64, fps=30, frames=3)


def test_an_optix_denoiser_is_replaced(render):
    _, pictures = render(BOTTLE + "scene.cycles['denoiser'] = 2; scene.cycles.use_denoising = True")
    assert brightness(pictures[0]) > 30


def test_an_absent_device_is_named_and_the_used_one_recorded(render):
    rendering, _ = render(BOTTLE, RenderSettings(32, 1, device="METAL"))
    assert rendering.device != "METAL"
    assert rendering.notes == [f"There is no METAL device, so {rendering.device} was used."]


def test_failing_devices_are_given_up_in_order(render, blender):
    """There is no GPU to break, so Blender is told of two whose renders raise as a real failure does."""
    blender.ask(
        RunCode("""
from unittest.mock import patch
from worldwright.scene import devices, stand_in
real = stand_in.StandIn.render
def render(self, path=None):
    if self.scene.cycles.device == "GPU":
        raise RuntimeError("Error: Out of GPU memory")
    real(self, path)
patch.object(devices, "find_gpus", lambda: {"OPTIX": ["Card"], "CUDA": ["Card"]}).start()
patch.object(stand_in.StandIn, "render", render).start()
""")
    )
    try:
        rendering, pictures = render(BOTTLE)
    finally:
        blender.ask(RunCode("from unittest.mock import patch; patch.stopall()"))
    assert (rendering.device, len(pictures)) == ("CPU", 2)
    assert rendering.notes == [
        "OPTIX failed (Out of GPU memory), so CUDA took over.",
        "CUDA failed (Out of GPU memory), so CPU took over.",
    ]
    preference = "import bpy; print(bpy.context.preferences.addons['cycles'].preferences.compute_device_type)"
    assert blender.ask(RunCode(preference)) == "NONE\n"


def test_no_renderer_outlives_the_copy_that_it_rendered(render, blender):
    """One that did would keep pointing at the deleted scene, and crash Blender at some later edit."""
    render(BOTTLE)
    engines = "import gc; print(sum(type(it).__name__ == 'CyclesRender' and bool(vars(it)) for it in gc.get_objects()))"
    assert blender.ask(RunCode(engines)) == "0\n"
