"""Rendering with Cycles, on the best device that works."""

import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import bpy
from mathutils import Euler

from ..bridge.errors import RequestError
from ..bridge.local import Steps
from ..bridge.requests import RenderViews
from ..bridge.views import Rendering
from ..common.files import staged
from ..common.progress import Progress
from .devices import devices_to_try, has_denoiser, rendering_on
from .live.workspace import wait_for_the_artist
from .stand_in import StandIn, stand_in

_OVER_THE_SHOULDER = Euler((-0.4, -0.35, 0))
_TOO_FEW_TO_ADAPT = 16
"""Cycles stops no pixel before it has had this many samples, and keeping track of them costs a tenth."""


def render_views(request: RenderViews, *, in_window: bool = False) -> Steps[Rendering]:
    settings, frame = request.settings, bpy.context.scene.frame_current
    with stand_in(bpy.context.scene) as copy, copy.work_light() if settings.work_light else nullcontext() as lamp:
        copy.set_size(settings.resolution, settings.aspect)
        set_samples(copy.scene, settings.samples)
        if settings.quick_denoise:
            copy.scene.cycles.use_denoising = True
            denoise_quickly(copy.scene)
        renderer = Renderer(copy, settings.device)
        for done, view in enumerate(request.views):
            yield (progress := Progress(f"Rendering {view.name.replace('_', ' ')}", done, len(request.views)))
            yield from _wait_for_the_window() if in_window else ()
            if copy.scene.frame_current != frame:  # the artist has scrubbed the copy's timeline
                copy.scene.frame_set(frame)
            copy.aim(view)
            copy.crop_to(view)
            if lamp:
                lamp.rotation_euler = (Euler(view.rotation).to_matrix() @ _OVER_THE_SHOULDER.to_matrix()).to_euler()
            yield from renderer.writing(Path(request.folder) / f"{view.name}.png", progress if in_window else None)
        yield from _wait_for_the_window() if in_window else ()
        return Rendering(renderer.devices[0], copy.notes, renderer.seconds)


def _wait_for_the_window() -> Steps[None]:
    """Blender runs one render at a time. Views from before and after an edit would not be of one scene."""
    yield from wait_for_the_artist()
    while bpy.context.mode != "OBJECT":
        yield Progress("Paused. Go back to Object Mode to let the evaluation go on")
        yield from wait_for_the_artist()


def set_samples(scene: bpy.types.Scene, samples: int) -> None:
    """This many, whatever a view layer or a time limit says: the picture must not depend on the machine's speed."""
    scene.cycles.samples, scene.cycles.use_layer_samples, scene.cycles.time_limit = samples, "IGNORE", 0
    if samples <= _TOO_FEW_TO_ADAPT:
        scene.cycles.use_adaptive_sampling = False


def denoise_quickly(scene: bpy.types.Scene) -> None:
    """One pass of the small network, in place of three of the large one."""
    scene.cycles.denoising_prefilter = scene.cycles.denoising_quality = "FAST"


class Renderer:
    """Stays with a device until it fails, then takes the next."""

    def __init__(self, copy: StandIn, wanted: str | None) -> None:
        self._copy, self.seconds = copy, 0.0
        self.devices = devices_to_try(wanted)
        if wanted not in (None, self.devices[0]):
            copy.notes.append(f"There is no {wanted} device, so {self.devices[0]} was used.")
        cycles = copy.scene.cycles
        if has_denoiser():
            cycles.denoiser = "OPENIMAGEDENOISE"  # OptiX's own would tie the scene to one make of GPU
        elif cycles.use_denoising:
            cycles.use_denoising = False
            copy.notes.append("This Blender has no denoiser, so the pictures are noisier than the author meant.")

    def write(self, path: Path) -> None:
        for _ in self.writing(path):
            pass

    def writing(self, path: Path, in_window: Progress | None = None) -> Steps[None]:
        """Given a progress to report meanwhile, it leaves the window alive. Otherwise it is one step."""
        # Blender reads `#` in a path as the frame number, so it is given a path of our own choosing.
        with tempfile.TemporaryDirectory(dir=bpy.app.tempdir, ignore_cleanup_errors=True) as folder:
            picture = Path(folder) / f"render{path.suffix}"
            while (failure := (yield from self._attempt(picture, in_window))) is not None:
                if len(self.devices) == 1:
                    raise RequestError(f"Cycles could not render {path.stem}: {failure}")
                self._copy.notes.append(f"{self.devices.pop(0)} failed ({failure}), so {self.devices[0]} took over.")
            with staged(path) as draft:
                draft.write_bytes(picture.read_bytes())

    def _attempt(self, picture: Path, in_window: Progress | None) -> Steps[str | None]:
        began = time.perf_counter()
        try:
            with rendering_on(self._copy.scene, self.devices[0]):
                if in_window:
                    yield from self._copy.render_in_window(picture, in_window)
                else:
                    self._copy.render(picture)
        except (RuntimeError, TypeError) as error:  # TypeError: the backend is not in this build
            return str(error).strip().removeprefix("Error: ")
        self.seconds += time.perf_counter() - began
        return None if picture.is_file() else "no picture was written"
