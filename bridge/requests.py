"""Everything that can be asked of a Blender. Each request names the type of its answer."""

import typing
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .facts import Facts
from .views import Rendering, RenderSettings, View, ViewPlan

Answer = TypeVar("Answer")


class Request(Generic[Answer]):
    @property
    def opens(self) -> bool:
        """Whether it sets up all that later requests count on, so that another Blender can be given it again."""
        return False

    @classmethod
    def answer_type(cls) -> Any:
        return typing.get_args(vars(cls)["__orig_bases__"][0])[0]

    @staticmethod
    def named(name: str) -> type["Request[Any]"]:
        return next(kind for kind in Request.__subclasses__() if kind.__name__ == name)


@dataclass(frozen=True)
class BlenderInfo:
    version: tuple[int, int, int]
    build_hash: str
    path: str
    python: str
    gpus: dict[str, list[str]]
    """The devices of each Cycles backend that has any, best backend first."""
    denoiser: bool
    video: bool


@dataclass(frozen=True)
class Describe(Request[BlenderInfo]):
    """What this Blender is and can do."""


@dataclass(frozen=True)
class OpenFile(Request[list[str]]):
    """Open a stranger's file with scripts off, or an empty scene. Answers with notes on what was adjusted."""

    path: str | None = None
    texture_root: str | None = None
    """Where to look for textures whose stored path leads nowhere."""
    opens = True


@dataclass(frozen=True)
class SaveCopy(Request[None]):
    path: str


@dataclass(frozen=True)
class RunCode(Request[str]):
    """Run Python as `__main__`. Answers with what it printed."""

    code: str
    filename: str = "<script>"


@dataclass(frozen=True)
class MeasureScene(Request[Facts]):
    """The facts of the open scene."""

    alone: bool = False
    """Leave out whatever else the file holds, such as an artist's other scenes."""


@dataclass(frozen=True)
class PlanViews(Request[ViewPlan]):
    """Choose the eight judge views of the open scene."""


@dataclass(frozen=True)
class RenderViews(Request[Rendering]):
    """Write `<folder>/<name>.png` for each view."""

    views: list[View]
    settings: RenderSettings
    folder: str


@dataclass(frozen=True)
class RenderFinal(Request[Rendering]):
    """Render the scene as its author set it up, but for what is given here."""

    folder: str
    device: str | None = None
    file_name: str | None = None
    """Its suffix chooses the format. By default `final.mp4` if the scene's output is a video, and else `final.png`."""
    frame: int | None = None
    percent: int | None = None
    samples: int | None = None
    quick_denoise: bool = False
    width: int | None = None


@dataclass(frozen=True)
class MediaInfo:
    width: int
    height: int
    fps: float | None = None
    frames: int | None = None
    alpha: bool | None = None


@dataclass(frozen=True)
class ProbeMedia(Request[MediaInfo]):
    """The size and timing of a video, or the size of an image that only Blender reads."""

    path: str
    is_video: bool


@dataclass(frozen=True)
class SampleVideo(Request[None]):
    """Write frames of a video, counted from 0, as PNG files."""

    path: str
    frames: list[int]
    targets: list[str]
    longest_side: int = 1920
