"""Reading videos and floating-point images with Blender's own decoders, so that nobody has to install ffmpeg."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from ..bridge.errors import RequestError, UnreadableFileError
from ..bridge.local import Steps
from ..bridge.requests import MediaInfo, ProbeMedia, SampleVideo
from ..common.files import staged
from ..common.progress import Progress
from .compat import sequencer_strips, write_png
from .windows import showing


def probe_media(request: ProbeMedia) -> MediaInfo:
    return _probe_video(request.path) if request.is_video else _probe_image(request.path)


def sample_video(request: SampleVideo) -> Steps[None]:
    video = _probe_video(request.path)
    shrink = min(1.0, request.longest_side / max(video.width, video.height))
    with _temporary(bpy.data.scenes.new("Worldwright video")) as scene:
        render = scene.render
        render.resolution_x, render.resolution_y = round(video.width * shrink), round(video.height * shrink)
        render.resolution_percentage, render.dither_intensity = 100, 0
        scene.view_settings.view_transform = "Standard"  # any other would grade the picture a second time
        write_png(render)
        # Blender retimes a strip to the scene's rate, so the two have to agree for frames to count alike.
        render.fps = max(1, round(video.fps or 1))
        render.fps_base = render.fps / (video.fps or 1)
        sequencer_strips(scene).new_movie("Video", request.path, 1, 0, fit_method="FIT")
        for done, (frame, target) in enumerate(zip(request.frames, request.targets, strict=True)):
            yield Progress(f"Sampling {Path(request.path).name}", done, len(request.frames))
            scene.frame_set(frame)
            with showing(scene), staged(Path(target)) as draft:
                bpy.ops.render.render()
                bpy.data.images["Render Result"].save_render(str(draft), scene=scene)


def _probe_video(path: str) -> MediaInfo:
    if not bpy.app.build_options.codec_ffmpeg:
        raise RequestError("This Blender cannot read videos. Name an official build with --blender-bin.")
    with _loaded(bpy.data.movieclips, path) as clip:
        # A corrupt file loads without complaint, as 256×256 with no frames.
        if clip.frame_duration < 1 or clip.fps <= 0:
            raise UnreadableFileError("it holds no frames that can be decoded")
        return MediaInfo(clip.size[0], clip.size[1], fps=round(clip.fps, 3), frames=clip.frame_duration)


def _probe_image(path: str) -> MediaInfo:
    with _loaded(bpy.data.images, path) as image:
        if not all(image.size):
            raise UnreadableFileError("it holds no picture that can be decoded")
        return MediaInfo(image.size[0], image.size[1], alpha=image.depth in (32, 64, 128))


@contextmanager
def _loaded(collection: bpy.types.bpy_prop_collection, path: str) -> Iterator[bpy.types.ID]:
    try:
        block = collection.load(path)
    except RuntimeError:
        raise UnreadableFileError("it cannot be decoded") from None
    with _temporary(block):
        yield block


@contextmanager
def _temporary(block: bpy.types.ID) -> Iterator[bpy.types.ID]:
    try:
        yield block
    finally:
        bpy.data.batch_remove([block])
