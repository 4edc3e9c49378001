"""The files that a builder delivers beside the project: renders and exports."""

from dataclasses import dataclass

from .requests import RenderFinal, Request

EXPORT_FORMATS = ("glb", "gltf", "fbx", "obj", "stl", "ply", "usd")


@dataclass(frozen=True)
class RenderEstimate:
    file_name: str
    width: int
    height: int
    samples: int
    frames: int
    seconds: float


@dataclass(frozen=True)
class EstimateRender(Request[RenderEstimate]):
    """What that render would make, and how long it would take, from a few tiny ones."""

    render: RenderFinal


@dataclass(frozen=True)
class ExportScene(Request[int]):
    """Answers with the number of objects exported."""

    path: str
    file_format: str
    object_names: list[str]
    selection_only: bool
    apply_modifiers: bool
