"""A task's pictures and videos as the page links to them: by relative URL, and never outside the task's folder."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...benchmark_data.names import clean_path
from ..result import Clip, Picture, Result
from .previews import Previews

_PREVIEWS = "evidence/previews"
_THUMBNAIL_SIDE, _STAND_IN_SIDE = 256, 2048
_SHOWN_BY_BROWSERS = {".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".avif"}


def describe_media(result: Result, folder: Path, root: Path) -> dict[str, Any]:
    """`folder` is the task's, and `root` the one that holds the page. A file that is gone has no URL."""
    previews = Previews(folder / _PREVIEWS)
    linker = _Linker(folder, root, previews)
    frames = [frame for clip in result.clips for frame in clip.frames]
    media = {
        "thumbnail": linker.thumbnail([picture.path for picture in (*result.views, *result.images)] + frames),
        "references": [linker.picture(picture) for picture in result.references],
        "views": [linker.picture(picture) for picture in result.views],
        "images": [linker.picture(picture) for picture in result.images],
        "clips": [linker.clip(clip) for clip in result.clips],
    }
    previews.discard_others()
    return media


class _Linker:
    def __init__(self, folder: Path, root: Path, previews: Previews) -> None:
        self._folder, self._root, self._previews = folder, root, previews

    def thumbnail(self, paths: list[str]) -> str | None:
        """Of the first of these pictures that can be read."""
        made = (self._previews.of(file, _THUMBNAIL_SIDE) for path in paths if (file := self._find(path)))
        return self._url(next(filter(None, made), None))

    def picture(self, picture: Picture) -> dict[str, Any]:
        shown = file = self._find(picture.path)
        if file and file.suffix.lower() not in _SHOWN_BY_BROWSERS:
            shown = self._previews.of(file, _STAND_IN_SIDE) or file
        return {"name": picture.name, "url": self._url(shown)}

    def clip(self, clip: Clip) -> dict[str, Any]:
        frames = [Picture(f"Sample {number}", path) for number, path in enumerate(clip.frames, 1)]
        return {"name": clip.name, "url": self._url(self._find(clip.path)), "frames": list(map(self.picture, frames))}

    def _find(self, path: str) -> Path | None:
        try:
            file = self._folder / clean_path(path)
        except ValueError:
            return None
        return file if file.is_file() else None

    def _url(self, file: Path | None) -> str | None:
        return quote(file.relative_to(self._root).as_posix()) if file else None
