import tempfile
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...bridge.attempts import OpenSnapshot
from ...bridge.blender import Blender
from ...bridge.delivery import EstimateRender, RenderEstimate
from ...bridge.requests import ProbeMedia, RenderFinal, SampleVideo
from ...common.progress import in_words
from ...common.spreading import sample_frames
from ..call import Call
from ..crafts import views_from
from ..delivering import output_path
from ..reply import Reply, ToolError
from ..showing import contact_sheet, open_pictures
from ..tool import tool

_DRAFT_SAMPLES = 4
_FRAMES_SHOWN = 4


@tool()
def render(
    call: Call,
    filename: Annotated[
        str | None, Field(description=".mp4 for the animation; .png, .jpg, .exr or .tif for a still")
    ] = None,
    frame: Annotated[int | None, Field(ge=0, le=1_000_000, description="Of a still")] = None,
    percent: Annotated[int | None, Field(ge=1, le=400, description="Of the scene's resolution")] = None,
    samples: Annotated[int | None, Field(ge=1, le=65_536)] = None,
    draft: Annotated[bool, Field(description="Few samples and quick denoising")] = False,
    estimate_only: bool = False,
) -> Reply:
    """Render the deliverable with Cycles, from the scene's camera and settings, into the outputs folder: final.mp4 if
    its output is FFMPEG, else final.png. A long render goes on as a job. For previews use look."""
    if other := views_from(call):
        raise ToolError(f"This task needs no render. {other} shows its views, and submit hands it in.")
    outputs = call.folder.outputs
    name = filename and output_path(outputs, filename).relative_to(outputs).as_posix()
    samples = samples or (_DRAFT_SAMPLES if draft else None)
    request = RenderFinal(str(outputs), call.workshop.device, name, frame, percent, samples, quick_denoise=draft)
    with call.snapshot() as snapshot, call.turn_to_render(), call.spare_blender() as blender:
        blender.ask(OpenSnapshot(snapshot), call.report)
        estimate = blender.ask(EstimateRender(request), call.report)
        if estimate_only:
            return Reply(_forecast(estimate))
        call.forecast, call.expected_seconds = _forecast(estimate), estimate.seconds
        began = call.seconds
        rendering = blender.ask(request, call.report)
        took, expected = in_words(call.seconds - began), in_words(estimate.seconds)
        probed = _probe(blender, outputs / estimate.file_name)
    timing = f"It took {took} on {rendering.device}, estimated at {expected}."
    return Reply("\n".join([probed.text, timing, *snapshot.notes, *rendering.notes]), probed.pictures)


def _forecast(estimate: RenderEstimate) -> str:
    frames = f", {estimate.frames:,} frames" if estimate.frames > 1 else ""
    return (
        f"{estimate.file_name}: {estimate.width}×{estimate.height}, {estimate.samples} samples{frames}. "
        f"Estimated time: {in_words(estimate.seconds)}. Fewer samples, draft or percent make it quicker."
    )


def _probe(blender: Blender, path: Path) -> Reply:
    """What the file itself holds, whatever was asked for."""
    media = blender.ask(ProbeMedia(str(path), is_video=path.suffix.lower() == ".mp4"))
    wrote = f"Wrote {path}: {media.width}×{media.height}, {path.stat().st_size:,} bytes"
    if not (media.frames and media.fps):
        return Reply(f"{wrote}.", list(open_pictures([path]).values()))
    frames = sorted(set(sample_frames(media.frames, media.fps, _FRAMES_SHOWN)))
    with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
        stills = {f"frame {frame + 1}": Path(folder) / f"{frame}.png" for frame in frames}
        blender.ask(SampleVideo(str(path), frames, [str(still) for still in stills.values()]))
        sheet = contact_sheet(stills)
    return Reply(f"{wrote}, {media.frames} frames at {media.fps:g} fps ({media.frames / media.fps:.2f} s).", sheet)
