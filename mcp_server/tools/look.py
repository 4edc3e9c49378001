"""One labelled contact sheet of the scene."""

import statistics
import tempfile
from itertools import product
from pathlib import Path
from typing import Annotated

from PIL import Image
from pydantic import Field

from ...bridge.previews import CameraAspect, Lighting, Previews, RenderPreviews, Tile
from ...common.pictures import read_picture
from ...common.sheets import Grid
from ..exposure import Exposure
from ..reply import Reply, ToolError
from ..tool import SceneCall, tool
from ..viewpoints import NAMED, Viewpoint, checked_region

_MOST_TILES, _MOST_REFERENCES, _MOST_NAMES = 12, 4, 4
_LAST_FRAME = 1_048_574
_USUAL_ASPECT, _NARROWEST, _WIDEST = 4 / 3, 2 / 3, 16 / 9
_ONLY_A_PREVIEW = "These are Cycles previews at few samples, whatever the project is set to. Judge no noise by them."


@tool(read_only=True, audiences=("builder", "judge"), renders=True, not_for_judge=("reference", "size"))
def look(
    call: SceneCall,
    views: Annotated[
        list[str] | None,
        Field(description=f'{", ".join(NAMED)}, or "azimuth,elevation" in degrees (0 looks from -Y, 90 from +X)'),
    ] = None,
    objects: Annotated[list[str] | None, Field(description="Frame these and their children; * is a wildcard")] = None,
    isolate: Annotated[bool, Field(description="Hide all else")] = False,
    frames: Annotated[list[int] | None, Field(description="Animation frames, one tile each")] = None,
    region: Annotated[
        list[float] | None, Field(description="Zoom in on [x0,y0,x1,y1] of the view, 0..1 from its top left")
    ] = None,
    reference: Annotated[bool, Field(description="Add the task's reference pictures")] = False,
    size: Annotated[int, Field(ge=128, le=2000, description="Long side in pixels")] = 900,
    lighting: Annotated[
        Lighting | None, Field(description="work: neutral light for shapes, the default while unlit")
    ] = None,
) -> Reply:
    """See the scene in seconds: one labelled sheet of up to 12 quick renders, with exposure figures. By default, the
    camera and three sides of the subject, with whatever blocks them cut away. Changes nothing."""
    crop, frames = checked_region(region), list(dict.fromkeys(frames or []))
    if any(abs(frame) > _LAST_FRAME for frame in frames):
        raise ToolError(f"Blender's frames lie within ±{_LAST_FRAME}.")
    if (count := len(views or [None]) * len(frames or [None])) > _MOST_TILES:
        raise ToolError(f"That is {count} tiles, and a sheet holds {_MOST_TILES}. Ask for fewer views or frames.")
    viewpoints = list(map(Viewpoint.parse, views or []))
    references, notes = _references(call.references) if reference else ([], [])
    camera = call.ask(CameraAspect())
    if not viewpoints:
        viewpoints = _usual_views(bool(camera and not objects), just_one=bool(frames or region or references))
    if camera is None and any(viewpoint.angles is None for viewpoint in viewpoints):
        raise ToolError("The scene has no camera. Add one and set scene.camera, or ask for another view.")

    moments: list[int | None] = [*frames] or [None]
    shots = list(product(viewpoints, moments))
    # The other views keep one shape whatever else is on the sheet, so that a region means the same in the next call.
    others = min(max(camera or _USUAL_ASPECT, _NARROWEST), _WIDEST)
    narrowing = (crop[2] - crop[0]) / (crop[3] - crop[1])
    aspects = [narrowing * (camera if camera and not viewpoint.angles else others) for viewpoint, _ in shots]
    columns = len(frames) if min(len(viewpoints), len(frames)) > 1 else None
    grid = Grid.fitting(len(shots) + len(references), statistics.mode(aspects), size, columns)
    with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
        tiles = [
            Tile(str(Path(folder, f"{index}.png")), *grid.within_cell(aspect), viewpoint.angles, frame)
            for index, ((viewpoint, frame), aspect) in enumerate(zip(shots, aspects, strict=True))
        ]
        previews = call.ask(RenderPreviews(tiles, objects or [], isolate, crop, lighting, call.device))
        pictures = [read_picture(tile.path) for tile in tiles]

    labels = [viewpoint.label + ("" if frame is None else f", frame {frame}") for viewpoint, frame in shots]
    labels += [f"reference {number}" for number in range(1, len(references) + 1)]
    labels = [f"{number}  {label}" for number, label in enumerate(labels, 1)]
    exposures = list(map(Exposure.of, pictures))
    lines = _describe(previews, labels, exposures, is_framed=any(tile.angles for tile in tiles))
    lines += [*(_warnings(exposures) if call.audience == "builder" else [_ONLY_A_PREVIEW]), *previews.notes, *notes]
    if not frames:
        lines.insert(0, f"Frame {previews.frame}.")
    return Reply("\n".join(lines), [grid.compose(pictures + references, labels)])


def _usual_views(with_camera: bool, *, just_one: bool) -> list[Viewpoint]:
    names = ["camera", "three_quarter", "front", "top"] if with_camera else ["three_quarter", "front", "right", "top"]
    return list(map(Viewpoint.parse, names[:1] if just_one else names))


def _references(paths: list[Path]) -> tuple[list[Image.Image], list[str]]:
    """The pictures, and what there is to say of them."""
    pictures, notes = [], [] if paths else ["There are no reference pictures: no task is loaded, or it has none."]
    for path in paths[:_MOST_REFERENCES]:
        try:
            pictures.append(read_picture(path))
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
            notes.append(f"The reference {path.name} is not a picture that can be read.")
    if len(paths) > _MOST_REFERENCES:
        notes.append(f"Only the first {_MOST_REFERENCES} of {len(paths)} references are shown.")
    return pictures, notes


def _describe(previews: Previews, labels: list[str], exposures: list[Exposure], *, is_framed: bool) -> list[str]:
    size = " × ".join(f"{side:.0f}" if side >= 100 else f"{round(side, 9):.3g}" for side in previews.subject_size_m)
    lines = [f"Framed on {_listed(previews.subject)}: {size} m."] if is_framed else []
    for label, exposure, camera, cut in zip(labels, exposures, previews.cameras, previews.cut_away, strict=False):
        lines.append(
            f"{label}{f' ({camera})' if camera else ''}: {exposure}{f'; cut away: {_listed(cut)}' if cut else ''}"
        )
    return lines


def _warnings(exposures: list[Exposure]) -> list[str]:
    lines = []
    if burnt := [str(number) for number, exposure in enumerate(exposures, 1) if exposure.is_burnt]:
        lines.append(f"Warning: much of tile {', '.join(burnt)} is pure white. Unless meant, lower lights or exposure.")
    if dark := [str(number) for number, exposure in enumerate(exposures, 1) if exposure.is_dark]:
        lines.append(f'Warning: tile {", ".join(dark)} is very dark. Add light, or see shapes with lighting="work".')
    return lines


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")
