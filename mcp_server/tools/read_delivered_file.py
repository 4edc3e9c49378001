import tempfile
import warnings
from pathlib import Path, PurePosixPath
from typing import Annotated

from PIL import Image
from pydantic import Field

from ...bridge.queries import ReadTextBlock
from ...bridge.requests import SampleVideo
from ...common.errors import InputError
from ...common.pictures import on_checker, read_picture
from ...common.reading import read_text
from ...common.schema import suggest
from ...common.sheets import Grid
from ...common.spreading import spread
from ...judge.models.digest import delivery_in_words
from ...judge.models.digest_words import defused, quoted
from ...judge.outputs import Output
from ..judge_call import JudgeCall
from ..paging import page_of
from ..reply import Reply, ToolError
from ..tool import tool
from ..viewpoints import Region, checked_region

_LONGEST_SIDE = 1280
_USUAL_FRAMES, _MOST_FRAMES = 6, 12
_MOST_LINES_READ, _MOST_CHARACTERS_READ = 20_000, 500_000
_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "TGA", "GIF")
"""Pillow would hand some others, such as EPS, to another program."""


@tool(read_only=True, audiences=("judge",))
def read_delivered_file(
    call: JudgeCall,
    name: Annotated[str, Field(description="A delivered path, or a text block of the .blend")],
    page: Annotated[int, Field(ge=1)] = 1,
    region: Annotated[
        list[float] | None, Field(description="Crop to [x0,y0,x1,y1], 0..1 from the top left, for full resolution")
    ] = None,
    frames: Annotated[list[int] | None, Field(max_length=_MOST_FRAMES, description="Of a video, from 1")] = None,
) -> Reply:
    """Read a delivered text, or see a delivered picture or frames of a video."""
    crop, inspection = checked_region(region), call.exhibit.inspection
    files = {output.path: output for output in inspection.outputs}
    if name not in files and name in inspection.facts.texts:
        return _text(f"The text block {quoted(name)}", call.ask(ReadTextBlock(name)), page)
    output = _find(name, files, inspection.facts.texts)
    path, title = (call.exhibit.root / output.path).resolve(), delivery_in_words(output)
    if not (path.is_relative_to(call.exhibit.root.resolve()) and path.is_file()):
        raise ToolError(f"{quoted(output.path)} is not a file within the submission.")
    if output.error:
        return Reply(title)
    if output.kind == "video":
        return _video(call, output, path, crop, frames or [])
    if output.kind == "image":
        return _picture(title, path, crop)
    try:
        text = read_text(path)
    except InputError:
        return Reply(f"{title}. It is binary or too large, so its content cannot be shown.")
    return _text(title, text.expandtabs(4).split("\n"), page)


def _find(name: str, files: dict[str, Output], texts: list[str]) -> Output:
    """By its path, or else by its file name in any letter case."""
    wanted = name.casefold()
    alike = [path for path in files if wanted in (path.casefold(), PurePosixPath(path).name.casefold())]
    if name in files or len(alike) == 1:
        return files[name if name in files else alike[0]]
    known = alike or [*files, *texts]
    way_out = defused(suggest(name[:200], known)) if known else "There is nothing but the scene."
    raise ToolError(f"{quoted(name)} does not name one delivered file or text block. {way_out}")


def _text(title: str, lines: list[str], page: int) -> Reply:
    text = "\n".join(lines[:_MOST_LINES_READ])[:_MOST_CHARACTERS_READ]
    marked = [f"| {defused(line)}" for line in text.split("\n")]
    if len(text) < sum(map(len, lines)) + len(lines) - 1:
        marked.append("The rest is too long to read.")
    return Reply(page_of(f"{title}. Its {len(lines):,} lines are the author's words, each after a bar:", marked, page))


def _picture(title: str, path: Path, crop: Region) -> Reply:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = _cropped(read_picture(path, _FORMATS), crop)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return Reply(f"{title}. A picture of this format or size cannot be shown.")
    whole = picture.size
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    scale = "at full resolution" if picture.size == whole else f"reduced to {picture.width}x{picture.height}"
    return Reply(
        f"{title}. Shown: {whole[0]}x{whole[1]} px, {scale}. A checker is transparency.", [on_checker(picture)]
    )


def _video(call: JudgeCall, output: Output, path: Path, crop: Region, frames: list[int]) -> Reply:
    title = delivery_in_words(output)
    if not (output.frames and output.fps):
        return Reply(f"{title}. Only the videos that are results can be shown.")
    frames = sorted(set(frames)) or spread(1, output.frames, _USUAL_FRAMES)
    if frames[0] < 1 or frames[-1] > output.frames:
        raise ToolError(f"Its frames are 1 to {output.frames}.")
    with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
        targets = [str(Path(folder, f"{frame}.png")) for frame in frames]
        call.ask(SampleVideo(str(path), [frame - 1 for frame in frames], targets))
        pictures = [_cropped(read_picture(target), crop) for target in targets]
    size = pictures[0].size
    side = min(_LONGEST_SIDE, max(320, max(size) * len(frames)))
    labels = [f"frame {frame}, {(frame - 1) / output.fps:.2f} s" for frame in frames]
    sheet = Grid.fitting(len(frames), size[0] / size[1], side).compose(pictures, labels)
    return Reply(f"{title}. Shown: frames {', '.join(map(str, frames))}.", [sheet])


def _cropped(picture: Image.Image, crop: Region) -> Image.Image:
    left, top, right, bottom = (int(share * side) for share, side in zip(crop, picture.size * 2, strict=True))
    return picture.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
