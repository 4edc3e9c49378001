"""Rendering the scene as its author set it up, and telling beforehand how long that will take."""

import math
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..bridge.delivery import EstimateRender, RenderEstimate
from ..bridge.errors import RequestError
from ..bridge.local import Steps, current_job
from ..bridge.requests import RenderFinal
from ..bridge.views import Rendering
from ..common.progress import Progress
from .compat import write_mp4
from .overrides import overridden
from .rendering import Renderer, denoise_quickly, set_samples
from .stand_in import StandIn, stand_in

_STILLS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".exr": "OPEN_EXR", ".tif": "TIFF", ".tiff": "TIFF"}
_TRIAL_PATHS = 300_000
_FEWEST_TRIAL_PIXELS = 24 * 24
_DENOISED_TRIAL_PIXELS = 200 * 200
_SAMPLE_COUNT = re.compile(r"Sample (\d+)/(\d+)")


def render_final(request: RenderFinal) -> Steps[Rendering]:
    with _set_up(request) as (copy, name):
        renderer = Renderer(copy, request.device)
        yield Progress(f"Rendering {name}")
        with _reporting(copy.scene, name):
            renderer.write(Path(request.folder) / name)
        return Rendering(renderer.devices[0], copy.notes)


def estimate_render(request: EstimateRender) -> Steps[RenderEstimate]:
    with _set_up(request.render) as (copy, name):
        scene = copy.scene
        (width, height), frames, samples = _size(scene.render), _frame_count(scene), scene.cycles.samples
        renderer = Renderer(copy, request.render.device)
        if scene.render.is_movie_format:
            scene.frame_current = (scene.frame_start + scene.frame_end) // 2
        yield Progress("Timing a trial render")
        start_up, per_frame, per_pixel = _time_trials(copy, renderer, width, height)
        seconds = per_frame + per_pixel * width * height
        if scene.cycles.time_limit:
            seconds = min(seconds, per_frame + scene.cycles.time_limit)
        return RenderEstimate(name, width, height, samples, frames, start_up + frames * seconds)


@contextmanager
def _set_up(request: RenderFinal) -> Iterator[tuple[StandIn, str]]:
    original = bpy.context.scene
    wants_video = original.render.image_settings.file_format == "FFMPEG" and request.frame is None
    name = request.file_name or ("final.mp4" if wants_video else "final.png")
    with stand_in(original) as copy:
        scene, render = copy.scene, copy.scene.render
        if copy.author_camera is None:
            raise RequestError("The scene has no camera to render from. Add one, and set it as scene.camera.")
        scene.camera = copy.author_camera
        for marker in original.timeline_markers:
            scene.timeline_markers.new(marker.name, frame=marker.frame).camera = marker.camera
        if original.render.engine != "CYCLES":
            copy.notes.append(f"It was rendered with Cycles, though the scene is set to {original.render.engine}.")
        if request.percent is not None:
            render.resolution_percentage = request.percent
        if request.width is not None:
            height = max(2, 2 * round(request.width * render.resolution_y / render.resolution_x / 2))
            render.resolution_x, render.resolution_y, render.resolution_percentage = request.width, height, 100
            scene.frame_step = 1
        if request.samples is not None:
            set_samples(scene, request.samples)
        if request.frame is not None:
            scene.frame_current = request.frame
        if request.quick_denoise:
            scene.cycles.use_denoising |= request.width is not None
            denoise_quickly(scene)
        render.use_stamp_filename = False  # or the picture's metadata would hold the path of the .blend
        _choose_format(copy, Path(name).suffix.lower(), original.render.image_settings)
        yield copy, name


def _choose_format(copy: StandIn, suffix: str, chosen: bpy.types.ImageFormatSettings) -> None:
    render = copy.scene.render
    if suffix == ".mp4":
        write_mp4(render)
        width, height = _size(render)
        if width % 2 or height % 2:
            render.resolution_x, render.resolution_y = width + width % 2, height + height % 2
            render.resolution_percentage = 100
            copy.notes.append(f"H.264 needs even sides, so {width}×{height} was rounded up.")
    elif suffix in _STILLS:
        render.image_settings.file_format = _STILLS[suffix]
        if chosen.file_format == _STILLS[suffix]:
            for name in ("color_mode", "color_depth", "quality"):
                setattr(render.image_settings, name, getattr(chosen, name))
    else:
        raise RequestError(f"A render cannot be a {suffix or 'nameless'} file. Use .mp4, {', '.join(_STILLS)}.")


def _size(render: bpy.types.RenderSettings) -> tuple[int, int]:
    share = render.resolution_percentage
    return max(1, render.resolution_x * share // 100), max(1, render.resolution_y * share // 100)


def _frame_count(scene: bpy.types.Scene) -> int:
    return len(range(scene.frame_start, scene.frame_end + 1, scene.frame_step)) if scene.render.is_movie_format else 1


def _time_trials(copy: StandIn, renderer: Renderer, width: int, height: int) -> tuple[float, float, float]:
    """Seconds to start up, for each frame and for each pixel. Tracing and denoising are timed apart."""
    cycles, render = copy.scene.cycles, copy.scene.render
    render.image_settings.file_format, render.resolution_percentage = "PNG", 100

    def trial(pixels: float, **settings: Any) -> tuple[float, int]:
        shrink = min(1.0, math.sqrt(pixels / (width * height)))
        render.resolution_x, render.resolution_y = max(4, round(width * shrink)), max(4, round(height * shrink))
        started = time.perf_counter()
        with overridden(cycles, **settings):
            renderer.write(Path(bpy.app.tempdir) / "trial.png")
        return time.perf_counter() - started, render.resolution_x * render.resolution_y

    start_up, _ = trial(0, samples=1)
    per_frame, _ = trial(0, samples=1)
    seconds, pixels = trial(max(_FEWEST_TRIAL_PIXELS, _TRIAL_PATHS / cycles.samples), use_denoising=False)
    per_pixel = max(0.0, seconds - trial(0, samples=1, use_denoising=False)[0]) / pixels
    if cycles.use_denoising:
        seconds, pixels = trial(_DENOISED_TRIAL_PIXELS, samples=1)
        per_pixel += max(0.0, seconds - per_frame - trial(pixels, samples=1, use_denoising=False)[0]) / pixels
    return max(0.0, start_up - per_frame), per_frame, per_pixel


@contextmanager
def _reporting(scene: bpy.types.Scene, name: str) -> Iterator[None]:
    """A render is one call, so its progress has to come from Blender's handlers."""
    job, total, done, reported = current_job(), _frame_count(scene), 0, 0.0

    def on_statistics(line: str, *_: Any) -> None:
        nonlocal reported
        if (count := _SAMPLE_COUNT.search(line)) and (now := done + int(count[1]) / int(count[2])) > reported:
            reported = now
            job.report(Progress(f"Rendering {name}", now, total))

    def on_frame(*_: Any) -> None:
        nonlocal done
        done += 1

    listeners = [(bpy.app.handlers.render_stats, on_statistics), (bpy.app.handlers.render_post, on_frame)]
    for handlers, listener in listeners:
        handlers.append(listener)
    try:
        yield
    finally:
        for handlers, listener in listeners:
            handlers.remove(listener)
