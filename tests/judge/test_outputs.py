"""Delivered images and videos, as `inspect` measures them and as a judge is shown them."""

import pytest
from PIL import Image
from support.scenes import video
from worldwright import api
from worldwright.common.spreading import sample_frames
from worldwright.judge.author_images import choose_images
from worldwright.judge.outputs import Output

SAVE_AS = """
image = bpy.data.images.new("x", 8, 4, alpha=True, float_buffer=True)
settings = scene.render.image_settings
for name, kind, depth in (("deep.png", "PNG", "16"), ("half.exr", "OPEN_EXR", "16"), ("full.exr", "OPEN_EXR", "32")):
    settings.file_format, settings.color_mode, settings.color_depth = kind, "RGB", depth
    image.save_render(FOLDER + "/" + name)
"""


@pytest.fixture(scope="module")
def outputs(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("submission")
    build(video(folder / "Clip.MP4", fps=29.97))
    build(video(folder / "clip.webm", container="WEBM", codec="WEBM"))
    build(video(folder / "really_mkv.mp4", container="MKV"))
    build(f"FOLDER = {str(folder)!r}{SAVE_AS}")
    (folder / "broken.mp4").write_bytes((folder / "Clip.MP4").read_bytes()[:200])
    (folder / "broken.png").write_bytes((folder / "deep.png").read_bytes()[:60])
    (folder / "model.glb").write_bytes(b"glTF")
    Image.new("RGBA", (6, 3), (9, 9, 9, 255)).save(folder / "opaque.png")
    Image.new("RGBA", (6, 3), (9, 9, 9, 0)).save(folder / "clear.png")
    Image.new("RGB", (6, 3)).save(folder / "really_jpeg.png", "JPEG")
    Image.new("RGB", (6, 3)).save(folder / "oak.png")
    texture = f"bpy.data.images.load({str(folder / 'oak.png')!r})"
    script = f"box('B', material=(m := paint('M'))); m.node_tree.nodes.new('ShaderNodeTexImage').image = {texture}"
    build(script, folder / "final.blend")
    return {output["path"]: output for output in api.inspect(folder)["outputs"]}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Clip.MP4", {"kind": "video", "width": 64, "height": 48, "fps": 29.97, "frames": 12, "duration_s": 0.4}),
        ("Clip.MP4", {"format": "mp4", "codec": "h264", "bit_depth": 8, "alpha": False}),
        ("clip.webm", {"format": "webm", "codec": "vp9", "frames": 12}),
        ("really_mkv.mp4", {"format": "mkv", "codec": "h264"}),
        ("deep.png", {"kind": "image", "width": 8, "bit_depth": 16, "alpha": False}),
        ("half.exr", {"kind": "image", "width": 8, "height": 4, "bit_depth": 16}),
        ("full.exr", {"bit_depth": 32}),
        ("opaque.png", {"alpha": True, "transparent": False, "origin": "result"}),
        ("clear.png", {"alpha": True, "transparent": True}),
        ("really_jpeg.png", {"format": "jpeg", "bit_depth": 8}),
        ("oak.png", {"origin": "texture"}),
        ("model.glb", {"kind": "file", "format": "glb", "bytes": 4}),
    ],
)
def test_a_file_is_measured_by_its_content(outputs, path, expected):
    assert {key: outputs[path][key] for key in expected} == expected


def test_a_broken_file_is_an_output_with_an_error(outputs):
    assert {path for path, output in outputs.items() if output["error"]} == {"broken.mp4", "broken.png"}


def images(*names, size=(1920, 1080)):
    return [Output(name, "image", "png", 1, width=size[0], height=size[1]) for name in names]


@pytest.mark.parametrize("final", ["transmission_final.png", "previews/hero.png", "mat_study.PNG", "_out.png"])
def test_a_final_image_is_never_dropped_for_its_name(final):
    crowd = images(*(f"{letter}.png" for letter in "abcdefghijkl"), size=(512, 512))
    assert choose_images(crowd + images(final), (1920, 1080))[0].path == final


def test_a_long_sequence_is_thinned_and_follows_the_stills():
    chosen = choose_images(images(*(f"f{number}.png" for number in range(1, 102)), "still.png"), (1920, 1080))
    assert [image.path for image in chosen] == ["still.png", *(f"f{n}.png" for n in (1, 21, 41, 61, 81, 101))]


def test_frames_are_taken_at_the_official_times():
    assert sample_frames(180, 30, 4) == [0, 59, 118, 177]
    assert sample_frames(1, 30, 4) == [0, 0, 0, 0]
