"""Questions about the open scene's objects, and their answers.

A name that ends in `_m` is in metres, with the scene's unit scale applied. Other lengths are in Blender's units.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from .facts import Extent, Material, Motion, NodeTree, Part, Span, Units, Vec3, World
from .requests import Request

Relation = Literal["apart", "touching", "overlapping", "inside", "around"]
Extra = Literal["framing", "motion", "gaps"]
TreeKind = Literal["material", "world", "geometry", "compositor", "light", "group"]


@dataclass
class Row:
    """One object, in brief."""

    name: str
    type: str
    location: Vec3
    size: Vec3 | None
    parent: str | None
    materials: list[str]
    visible: bool
    rendered: bool


@dataclass
class Listing:
    scene: str
    objects_by_type: dict[str, int]
    units: Units
    engine: str
    resolution: tuple[int, int]
    fps: float
    frame_range: tuple[int, int]
    frame: int
    camera: str | None
    world: World | None
    matches: int
    rows: list[Row]


@dataclass(frozen=True)
class ListObjects(Request[Listing]):
    """One page of the objects that match every word of the query, in natural order."""

    query: str
    offset: int
    limit: int


@dataclass
class StackItem:
    """A modifier or a constraint, with the settings that are not at their defaults."""

    name: str
    type: str
    settings: dict[str, Any]


@dataclass
class Channel:
    """The keys of one property."""

    path: str
    keys: int
    frames: Span
    values: Span
    """At the first key and at the last."""
    value_range: Span
    traits: list[str]
    """Its interpolations, then whatever repeats, extends or mutes it."""
    points: list[Span] = field(default_factory=list)
    """The frame and value of each key, or of an even choice of them."""


@dataclass
class ObjectDetails:
    part: Part
    """Its extent is of what renders; or if it does not, of what there is."""
    metres_per_unit: float
    local_transform: dict[str, list[float]]
    """By the names of the properties, as a script would set them."""
    visible: bool
    unseen_by: list[str]
    """Kinds of ray."""
    children: list[str]
    with_children: Extent | None
    data: dict[str, Any]
    materials: list[Material]
    modifiers: list[StackItem]
    constraints: list[StackItem]
    channels: list[Channel]
    strips: list[str]
    drivers: list[str]


@dataclass(frozen=True)
class DescribeObject(Request[ObjectDetails]):
    name: str


@dataclass
class Gap:
    distance_m: float
    relation: Relation
    """What the first is to the second."""
    first: str
    second: str
    is_complete: bool = True
    """False if there were too many pairs to try them all."""


@dataclass
class InFrame:
    """Where some geometry falls in a camera's picture."""

    camera: str
    place: Literal["within", "outside", "behind", "too near", "too far"]
    rectangle: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom, from 0 to 1 across the frame, and beyond that where it is cropped."""
    clipped: list[str] = field(default_factory=list)
    """Which of the camera's `clip_start` and `clip_end` cut through it."""
    surface_share: float | None = None
    span: float | None = None
    """These two are the checks' `subject_in_frame` and `subject_frame_fill`."""
    coverage: float = 0.0
    """The share of the frame that it would cover with nothing before it."""
    hidden_by: dict[str, float] = field(default_factory=dict)
    """The share of that which each opaque object hides, most first."""


@dataclass
class Measurements:
    frame: int
    frame_range: tuple[int, int]
    fps: float
    metres_per_unit: float
    names: list[str]
    extent: Extent | None = None
    parts: dict[str, Extent] = field(default_factory=dict)
    """Largest first."""
    reading: str | None = None
    other_readings: dict[str, Extent] = field(default_factory=dict)
    cut_m: Span | None = None
    """Breadth and length."""
    checked_cut_m: Span | None = None
    """Of the nearest stored section of the subject, which is what a check reads."""
    gaps_to: dict[str, Gap] = field(default_factory=dict)
    widest_gap: Gap | None = None
    framing: InFrame | None = None
    motions: dict[str, Motion] | None = None
    """Of those that move."""
    notes: list[str] = field(default_factory=list)
    """What could not be measured, or is to be read with care."""


@dataclass(frozen=True)
class MeasureObjects(Request[Measurements]):
    """Measure the objects so named together, with their children; or with no names, the subject."""

    objects: list[str]
    at_height_m: float | None
    gap_to: list[str]
    frame: int | None
    extras: list[Extra]


@dataclass(frozen=True)
class DescribeNodes(Request[list[NodeTree]]):
    """A node tree, followed by the groups within it."""

    kind: TreeKind
    name: str


@dataclass
class Pose:
    """In the world."""

    frame: int
    location_m: Vec3
    rotation_degrees: Vec3
    scale: Vec3


@dataclass
class Mover:
    """Whatever may move or pose one object."""

    name: str
    constraints: list[StackItem]
    channels: list[Channel]
    strips: list[str]
    drivers: list[str]
    shape_keys: dict[str, float]
    bones: dict[str, str | None]
    """With the parent of each."""
    properties: dict[str, Any]
    """The custom ones, which rigs offer as controls."""


@dataclass
class AnimationDetails:
    frame_range: tuple[int, int]
    fps: float
    poses: list[Pose]
    movers: list[Mover]
    """The object, then its parent, and so on up."""


@dataclass(frozen=True)
class DescribeAnimation(Request[AnimationDetails]):
    name: str
    frames: list[int]
    """Where to read its pose. Without any, evenly over the scene's range."""


@dataclass(frozen=True)
class PlaySimulations(Request[None]):
    """Fill the caches of unbaked simulations, so that a frame looks the same whichever were visited before it."""

    until: int | None
    """Or the current frame, if that is later."""


@dataclass(frozen=True)
class ReadTextBlock(Request[list[str]]):
    """Its lines."""

    name: str
