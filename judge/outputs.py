"""The files that a submission delivers beside its project, measured."""

import warnings
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Literal

from PIL import Image

from ..bridge.errors import BlenderCrashedError, UnreadableFileError
from ..bridge.facts import Facts
from ..bridge.requests import MediaInfo, ProbeMedia
from .media_headers import exr_bit_depth, png_bit_depth, read_video_format

VIDEO_SUFFIXES = (".mp4", ".mov", ".m4v", ".mkv", ".webm", ".avi")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp", ".tga", ".gif")
_FLOAT_SUFFIXES = (".exr", ".hdr")
_MOST_DECODED = 200
_MOST_PIXELS_DECODED = 80_000_000
_TIFF_BITS_PER_SAMPLE = 258

Probe = Callable[[ProbeMedia], MediaInfo]


@dataclass(frozen=True)
class Output:
    path: str
    kind: Literal["image", "video", "file"]
    format: str
    """By its content where that can be told, else by its name."""
    bytes: int
    origin: Literal["result", "texture", "input"] = "result"
    """A texture that the project uses, and a copy of one of the task's own files, are not results."""
    width: int | None = None
    height: int | None = None
    fps: float | None = None
    frames: int | None = None
    duration_s: float | None = None
    codec: str | None = None
    bit_depth: int | None = None
    alpha: bool | None = None
    transparent: bool | None = None
    """Whether its alpha channel really hides something."""
    error: str | None = None

    @property
    def is_result(self) -> bool:
        return self.origin == "result"


def measure_outputs(
    root: Path, files: Iterable[str], facts: Facts, inputs: Collection[str], probe: Probe
) -> list[Output]:
    """`inputs` are those of the `files` that only repeat the task's own. A broken file is an output with an error."""
    textures = [PurePosixPath(file.path.lower().lstrip("/")) for file in facts.external_files if file.is_texture]
    delivered = [name for name in sorted(files) if not PurePosixPath(name.lower()).suffix.startswith(".blend")]
    used = _texture_files(delivered, textures)
    outputs, decoded = [], 0
    # Shallow files first, so that a long sequence of frames does not use up the decoding that a final image needs.
    for name in sorted(delivered, key=lambda name: name.count("/")):
        path, suffix = root / name, PurePosixPath(name.lower()).suffix
        output = Output(name, "file", suffix.lstrip("."), path.stat().st_size)
        output = replace(output, origin="input" if name in inputs else "texture" if name in used else "result")
        if suffix in PICTURE_SUFFIXES:
            decoded += output.is_result
            output = _measure_picture(output, path, decode=output.is_result and decoded <= _MOST_DECODED)
        elif suffix in (*VIDEO_SUFFIXES, *_FLOAT_SUFFIXES):
            output = _measure_in_blender(output, path, probe)
        outputs.append(output)
    return outputs


def _texture_files(delivered: list[str], textures: list[PurePosixPath]) -> set[str]:
    """For each texture, the delivered files whose paths end most like its own."""
    by_name: dict[str, list[str]] = {}
    for name in delivered:
        by_name.setdefault(PurePosixPath(name.lower()).name, []).append(name)
    used: set[str] = set()
    for texture in textures:
        namesakes = by_name.get(texture.name, [])
        used.update([name for name in namesakes if f"/{texture}".endswith(f"/{name.lower()}")] or namesakes)
    return used


def _measure_picture(output: Output, path: Path, *, decode: bool) -> Output:
    output = replace(output, kind="image")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            alpha = image.has_transparency_data
            transparent = None if alpha else False
            if decode and image.width * image.height <= _MOST_PIXELS_DECODED:
                image.load()
                transparent = alpha and image.convert("RGBA").getchannel("A").getextrema()[0] != 255
            return replace(
                output,
                format={"MPO": "jpeg"}.get(image.format or "") or (image.format or output.format).lower(),
                width=image.width,
                height=image.height,
                bit_depth=_bit_depth(image, path),
                alpha=alpha,
                transparent=transparent,
            )
    except Image.DecompressionBombError:
        return output  # too large for us to open, which says nothing against it
    except (OSError, SyntaxError, ValueError):
        return replace(output, error="it is damaged, or is no image")


def _bit_depth(image: Image.Image, path: Path) -> int:
    if image.format == "PNG":
        return png_bit_depth(path)
    return int(max(getattr(image, "tag_v2", {}).get(_TIFF_BITS_PER_SAMPLE, (8,))))


def _measure_in_blender(output: Output, path: Path, probe: Probe) -> Output:
    is_video = path.suffix.lower() in VIDEO_SUFFIXES
    output = replace(output, kind="video" if is_video else "image")
    if not output.is_result:
        return output
    try:
        try:
            media = probe(ProbeMedia(str(path), is_video))
        except BlenderCrashedError:  # as for a scene, only a second crash is held against the file
            media = probe(ProbeMedia(str(path), is_video))
    except (UnreadableFileError, BlenderCrashedError) as error:
        return replace(output, error=str(error))
    output = replace(output, width=media.width, height=media.height)
    if not (media.fps and media.frames):
        return replace(output, bit_depth=exr_bit_depth(path), alpha=media.alpha)
    header = read_video_format(path)
    return replace(
        output,
        format=header.container or output.format,
        fps=media.fps,
        frames=media.frames,
        duration_s=round(media.frames / media.fps, 3),
        codec=header.codec,
        bit_depth=header.bit_depth,
        alpha=header.alpha,
        transparent=header.alpha,
    )
