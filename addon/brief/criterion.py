"""A criterion as the .blend stores it. Files hold these names and numbers, so none may change.

A field has the name that its preset gives it, and an item's identifier is the preset's word in capitals.
"""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

KINDS = [
    ("", "Model", ""),
    ("EYE", "Judged by Eye", "You or a model decide it from the views", "HIDE_OFF", 0),
    ("SIZE", "Size", "The height, width or depth of the subject or of one object", "DRIVER_DISTANCE", 1),
    ("COUNT", "Object Count", "How many objects have a name or a type", "OBJECT_DATA", 2),
    ("TRIANGLES", "Triangle Budget", "The most triangles, with modifiers and instances", "MESH_DATA", 3),
    ("CONNECTED", "Holds Together", "No piece of the subject floats free of the rest", "LINKED", 4),
    ("FILES", "No Missing Files", "Every texture and other file that the scene needs is there", "FILE_TICK", 15),
    ("", "Shot", ""),
    ("LIGHTS", "Light Count", "How many lights render", "LIGHT", 5),
    ("LENS", "Camera Lens", "The focal length of the active camera", "CAMERA_DATA", 6),
    ("IN_FRAME", "Subject in Frame", "The active camera cuts off nothing of the subject", "VIEW_CAMERA", 7),
    ("TURNTABLE", "Turntable", "The subject makes one steady turn about Z, and loops", "ORIENTATION_GIMBAL", 8),
    ("LOOPS", "Loops", "The motion leads from the last frame back to the first", "FILE_REFRESH", 9),
    ("", "Output", ""),
    ("TIMING", "Duration", "The length of the frame range, and the frame rate", "TIME", 10),
    ("RESOLUTION", "Resolution", "The render resolution, with its percentage applied", "OUTPUT", 11),
    ("ENGINE", "Engine", "The render engine", "SCENE", 12),
    ("IMAGE", "Delivered Image", "An image of this size has been rendered for the attempt", "IMAGE_DATA", 13),
    ("VIDEO", "Delivered Video", "A video of this size has been rendered for the attempt", "FILE_MOVIE", 14),
]
WEIGHTS = {"MAJOR": 3, "SECONDARY": 2, "DETAIL": 1}
_LONGEST_METRES = 1e6


def _length(stored: str, name: str, description: str) -> Any:
    """A view of a length in metres, so that 450 mm stays 450 mm when the scene's unit scale changes."""

    def metres_per_unit(criterion: Any) -> float:
        from ...scene.facts.settings import describe_units

        return describe_units(criterion.id_data).metres_per_unit

    def read(criterion: Any) -> float:
        return getattr(criterion, stored) / metres_per_unit(criterion)

    def write(criterion: Any, value: float) -> None:
        setattr(criterion, stored, value * metres_per_unit(criterion))

    return FloatProperty(
        name=name, description=description, unit="LENGTH", min=0, precision=4, get=read, set=write, options=set()
    )


def _choice(name: str, description: str, *items: tuple[str, str, str, int]) -> Any:
    return EnumProperty(name=name, description=description, items=items, default=items[0][0], options=set())


def _whole(name: str, description: str, default: int, least: int = 1, **more: Any) -> Any:
    return IntProperty(name=name, description=description, default=default, min=least, options=set(), **more)


def _real(name: str, description: str, default: float, least: float, most: float, **more: Any) -> Any:
    return FloatProperty(
        name=name, description=description, default=default, min=least, max=most, options=set(), **more
    )


def _is_in_scene(criterion: Any, obj: bpy.types.Object) -> bool:
    return obj.name in criterion.id_data.objects


class WORLDWRIGHT_PG_own_criterion(bpy.types.PropertyGroup):
    number: IntProperty(description="Makes its id, by which evaluations are compared", options={"HIDDEN"})
    wording: StringProperty(name="Wording", description="What must be true. Leave it empty for a check to word itself")
    kind: EnumProperty(name="Kind", description="How it is decided", items=KINDS, default="EYE", options=set())
    importance: _choice(
        "Importance",
        "How much it counts in the score",
        ("SECONDARY", "Secondary", "Counts twice", 2),
        ("MAJOR", "Major", "Counts three times", 3),
        ("DETAIL", "Detail", "Counts once", 1),
    )

    of: _choice(
        "Of",
        "What to measure",
        ("SUBJECT", "Subject", "What the scene is of, without floors and backdrops", 0),
        ("OBJECT", "Object", "One object, with all that is parented to it", 1),
    )
    target: PointerProperty(
        type=bpy.types.Object, name="Object", description="It is measured with its children", poll=_is_in_scene
    )
    side: _choice(
        "Side",
        "Which way to measure",
        ("HEIGHT", "Height", "Along the world's Z", 0),
        ("WIDTH", "Width", "Along the world's X", 1),
        ("DEPTH", "Depth", "Along the world's Y", 2),
    )
    metres: _real("Size in Metres", "", 1, 0, _LONGEST_METRES)
    size: _length("metres", "Size", "The size that it should have")
    gap_metres: _real("Gap in Metres", "", 0.001, 0, _LONGEST_METRES)
    gap: _length("gap_metres", "Widest Gap", "Pieces that are no further apart count as touching")
    tolerance: _real("Tolerance", "How far off it may be, either way", 5, 0, 100, subtype="PERCENTAGE", precision=1)

    named: StringProperty(
        name="Name", description="Count objects with this in their name. With * or ? it must match the whole name"
    )
    object_type: _choice(
        "Type",
        "Count objects of this type",
        ("MESH", "Mesh", "Mesh objects", 1),
        ("CURVE", "Curve", "Curve objects", 2),
        ("FONT", "Text", "Text objects", 3),
        ("ARMATURE", "Armature", "Armatures", 4),
        ("EMPTY", "Empty", "Empties", 5),
        ("CAMERA", "Camera", "Cameras", 6),
        ("ANY", "Any", "Objects of every type, cameras and lights too", 0),
    )
    comparison: _choice(
        "Compare",
        "How the number is meant",
        ("EXACTLY", "Exactly", "No more and no fewer", 0),
        ("AT_LEAST", "At Least", "This many or more", 1),
        ("AT_MOST", "At Most", "This many or fewer", 2),
    )
    count: _whole("Number", "How many there should be", 1, least=0)
    triangles: _whole("At Most", "The most triangles that the scene may render", 100_000)

    lens: _real("Focal Length", "The focal length that the camera should have", 50, 1, 5000, unit="CAMERA")
    seconds: _real("Duration", "How long the frame range should last", 5, 0, 86_400, unit="TIME_ABSOLUTE", step=100)
    fps: _real("Frame Rate", "Frames a second", 24, 1, 1000, step=100)
    width: _whole("Width", "The width that it should have", 1920, subtype="PIXEL")
    height: _whole("Height", "The height that it should have", 1080, subtype="PIXEL")
    engine: _choice(
        "Engine",
        "The engine that the scene should be set to",
        ("CYCLES", "Cycles", "The path tracer", 0),
        ("EEVEE", "EEVEE", "The real-time engine", 1),
        ("WORKBENCH", "Workbench", "The viewport's solid shading", 2),
    )
