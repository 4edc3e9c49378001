"""Bringing downloaded assets into the working scene. Each is one undo step, and answers with lines for the builder."""

from dataclasses import dataclass

from .requests import Request


@dataclass(frozen=True)
class Source:
    asset_id: str
    credit: str


@dataclass(frozen=True)
class ImportHdri(Request[list[str]]):
    source: Source
    path: str


@dataclass(frozen=True)
class ImportTexture(Request[list[str]]):
    source: Source
    maps: dict[str, str]
    """Paths, by what they drive: color, roughness, metallic, normal or height."""
    size_m: list[float]


@dataclass(frozen=True)
class ImportModel(Request[list[str]]):
    source: Source
    path: str


@dataclass(frozen=True)
class ApplyTexture(Request[list[str]]):
    object_name: str
    asset_id: str
