"""What is measured of a scene. docs/facts.md explains each field.

A name that ends in `_m` is in metres, with the scene's unit scale applied. None means unknown, or not applicable.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

from .findings import Finding
from .motion_report import MotionFinding

Vec3 = tuple[float, float, float]
Box = tuple[Vec3, Vec3]
Span = tuple[float, float]
Framing = Literal["whole", "partly", "outside"]


@dataclass
class Extent:
    """The size of some rendered geometry."""

    bounds_m: Box
    length_m: float
    """The long side of the smallest rectangle around its footprint, whichever way it is turned."""
    breadth_m: float
    triangles: int


@dataclass
class Surface:
    """The faces of a part that have one material."""

    material: str | None
    share: float
    """Of the part's area."""
    extent: Extent


@dataclass
class Modifier:
    name: str
    type: str
    rendered: bool
    settings: dict[str, Any]


@dataclass
class UvMaps:
    names: list[str]
    overlap: bool | None


@dataclass
class Motion:
    """How a part moves as a whole over the scene's frame range."""

    turn_degrees: Vec3
    """About the world's axes. For a loop, this includes the step back to the first frame."""
    turn_speed: Span
    """Slowest and fastest, in degrees a second."""
    turn_speed_variation: float | None
    travel_m: float
    travel_speed: Span
    travel_speed_variation: float | None
    loops: bool
    loop_seam: float | None
    """The step from the last frame to the first, over its neighbours: 1 is seamless, 0 shows a pose twice."""


@dataclass
class Camera:
    projection: str
    lens_mm: float
    equivalent_lens_mm: float | None
    """The lens that gives this view on a 36 mm sensor."""
    height_m: float
    pitch_degrees: float
    """Below the horizon."""
    azimuth_degrees: float
    """The side it looks from: 0 is the front (-Y), 90 the right (+X)."""
    roll_degrees: float
    f_stop: float | None
    focus_distance_m: float | None
    in_frame: list[str]
    """The largest parts whose boxes reach into the frame."""
    subject_in_frame: float | None
    subject_frame_fill: float | None


@dataclass
class Light:
    type: str
    power: float
    color: Vec3
    size_m: float | None
    pitch_degrees: float
    """How far below the horizon it shines. For a sun, that is its elevation."""


@dataclass
class Rig:
    bones: list[str]
    constraints: list[str]
    bound_parts: list[str]


@dataclass
class Part:
    """One object of the scene."""

    name: str
    type: str
    parent: str | None
    collections: list[str]
    rendered: bool
    location_m: Vec3
    rotation_degrees: Vec3
    scale: Vec3
    extent: Extent | None = None
    instances: int = 0
    surfaces: list[Surface] = field(default_factory=list)
    """Largest first."""
    framing: Framing | None = None
    uv: UvMaps | None = None
    modifiers: list[Modifier] = field(default_factory=list)
    constraints: list[str] = field(default_factory=list)
    shape_keys: list[str] = field(default_factory=list)
    physics: list[str] = field(default_factory=list)
    animated: list[str] = field(default_factory=list)
    """The properties that have keys or drivers."""
    deforms: bool = False
    """Its shape may change over time, which `motion` does not see."""
    motion: Motion | None = None
    camera: Camera | None = None
    light: Light | None = None
    rig: Rig | None = None


@dataclass
class Subject:
    """One reading of what the scene is of."""

    reading: str
    parts: list[str]
    extent: Extent
    gap_m: float | None
    """The widest gap that has to be crossed to join all its pieces."""
    sections_m: list[Span]
    """Breadth and length of evenly spaced horizontal cuts, from the bottom up. Empty if it was too heavy to cut."""


@dataclass
class Node:
    name: str
    type: str
    inputs: dict[str, Any]
    settings: dict[str, Any]


@dataclass
class NodeTree:
    name: str
    type: str
    nodes: list[Node]
    links: list[str]


@dataclass
class Material:
    """The numbers are known when one shader makes the surface and nothing is plugged into that input."""

    name: str
    base_color: Vec3 | None = None
    metallic: float | None = None
    roughness: float | None = None
    transmission: float | None = None
    emits: bool = False
    patterned: bool = False
    """Something that varies over the surface feeds it: a texture, coordinates or an attribute."""
    tree: NodeTree | None = None


@dataclass
class World:
    name: str
    sky: Literal["color", "image", "procedural"]
    emits: bool
    brightness: float | None
    """Of a plain colour: its brightest channel times its strength."""
    volume: bool
    tree: NodeTree | None


@dataclass
class Units:
    system: str
    length: str
    metres_per_unit: float


@dataclass
class Render:
    samples: int | None
    denoising: bool
    transparent: bool
    motion_blur: bool
    compositing: bool
    view_transform: str
    look: str
    exposure: float
    file_format: str
    color_depth: str
    video_codec: str | None


@dataclass
class Animation:
    current_frame: int
    duration_s: float
    actions: list[str]
    frame_step: int
    """Motion was read at every this many frames."""
    unmeasured: str | None
    """Why motion is unknown, if it is."""


@dataclass
class Physics:
    gravity: Vec3
    rigid_body_steps_per_second: float | None
    solver_iterations: int | None
    baked: bool | None


@dataclass
class ExternalFile:
    name: str
    path: str
    kind: str
    state: Literal["packed", "found", "missing"]
    is_texture: bool

    @property
    def is_needed(self) -> bool:
        """An image that nothing uses is not."""
        return self.is_texture or self.kind != "image"

    @property
    def lies_beside(self) -> bool:
        """Whether its path stays within the folder of the .blend."""
        return self.path.startswith("//") and ".." not in self.path.split("/")


@dataclass
class Facts:
    scene: str
    engine: str
    resolution: tuple[int, int]
    fps: float
    frame_range: tuple[int, int]
    objects: int
    objects_by_type: dict[str, int]
    triangles: int
    bounds: Box | None
    camera: str | None
    lights: int
    materials: int
    armatures: int
    animated_objects: int
    missing_files: list[str]
    units: Units
    render: Render
    animation: Animation
    physics: Physics
    subjects: list[Subject]
    """The likeliest reading first. Empty when nothing renders."""
    backdrop: list[str]
    parts: list[Part]
    material_details: list[Material]
    node_groups: list[NodeTree]
    world: World | None
    external_files: list[ExternalFile]
    scenes: list[str]
    texts: list[str]
    findings: list[Finding] = field(default_factory=list)
    """Those that need the geometry. `judge.findings` adds the rest."""
    motion_checks: list[MotionFinding] | None = None
    """Only where a rubric's check asks for them."""
