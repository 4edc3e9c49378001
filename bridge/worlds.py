"""Asset worlds: models, each placed many times. Everything here is in Blender's frame."""

from dataclasses import dataclass, field

from .requests import Request


@dataclass(frozen=True)
class Model:
    key: str
    """A Blender that has a mesh of this key imports nothing."""
    label: str
    path: str
    size: list[float]
    """With `centre`, the box that stands in if the file cannot be used."""
    centre: list[float]
    keeps_nodes: bool = True
    """Otherwise only its meshes count, as in VWE's renderer."""
    scale: list[float] = field(default_factory=lambda: [1, 1, 1])
    tips_over: bool = False
    """By 90° about X, before `scale`."""


@dataclass(frozen=True)
class Placement:
    key: str
    name: str
    model: str
    location: list[float]
    rotation: list[float]
    """XYZ Euler angles, in radians."""
    scale: list[float]


@dataclass(frozen=True)
class Standing:
    """A world as it stands in a scene."""

    stored: str
    """What `ShowWorld` was last given to keep. Empty if the scene has no world."""
    placements: list[Placement]
    """A copy has the key of its original."""
    strangers: list[str]
    """Visible objects that are no part of it."""
    stamp: str


@dataclass(frozen=True)
class ReadWorld(Request[Standing]):
    """Of the working scene."""


@dataclass(frozen=True)
class ShowWorld(Request[list[str] | None]):
    """Make the working scene hold these placements, as one undo step that touches only what differs.

    Answers with warnings; or with None, having done nothing, if the scene is no longer as `stamp` says.
    """

    models: list[Model]
    placements: list[Placement]
    stored: str = ""
    stamp: str | None = None
    required: list[str] = field(default_factory=list)
    """The keys of models whose broken file refuses the edit."""
    is_alone: bool = False
    """In a worker whose scene is nobody's work, and may be emptied."""

    @property
    def opens(self) -> bool:
        return self.is_alone


@dataclass(frozen=True)
class Outlined:
    look: str
    corners: list[list[float]]


@dataclass(frozen=True)
class Outline(Request[list[Outlined]]):
    """The box of each placement. None at all if anything else could show, or the sky is not flat."""


@dataclass(frozen=True)
class Contacts:
    colliding: list[list[str]]
    """Pairs of keys."""
    floating: dict[str, float]
    """The gap below each, in metres."""


@dataclass(frozen=True)
class FindContacts(Request[Contacts]):
    """By the meshes themselves, and only for the placements of these keys."""

    keys: list[str]


@dataclass(frozen=True)
class DrawModel(Request[None]):
    """In a worker, write a thumbnail."""

    model: Model
    path: str
    pixels: int
