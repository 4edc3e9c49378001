"""Gathering all the facts of the open scene."""

from collections import Counter

import bpy

from ...bridge.facts import Animation, Facts, Material, Part, Subject
from ...bridge.local import Steps
from ...bridge.requests import MeasureScene
from ...common.progress import Progress
from ..findings.rules import find_in_geometry
from ..findings.survey import Survey
from ..geometry.bodies import Bodies
from ..geometry.capture import capture_viewport
from ..geometry.contact import widest_gap
from ..geometry.frustum import Frustum
from ..geometry.staging import stage
from ..stand_in import author_camera
from . import settings
from .animation import has_action
from .extents import measure_extent, measure_sections
from .kinship import all_readings
from .motion import measure_motion
from .optics import Framer, describe_camera
from .parts import PartReader
from .scope import Scope
from .shading import describe_material, describe_tree, describe_world
from .traces import capture_without_trace
from .values import number, vec3

_OBJECTS_PER_STEP = 2_000


def measure_scene(request: MeasureScene) -> Steps[Facts]:
    scene = bpy.context.scene
    objects = scene.objects.values()
    units = settings.describe_units(scene)
    metres, fps = units.metres_per_unit, settings.frame_rate(scene)
    scope = Scope(scene if request.alone else None)
    actions = scope.names(bpy.data.actions)

    yield Progress("Reading the geometry")
    viewport = capture_viewport()
    rendered = capture_without_trace(viewport)
    meshes = viewport.bodies[~viewport.bodies.per_body(lambda shape: shape.is_proxy).astype(bool)]

    reader, parts = PartReader(scene, rendered.bodies.with_faces(), metres, bool(actions)), {}
    for done, obj in enumerate(objects):
        if done % _OBJECTS_PER_STEP == 0:
            yield Progress("Measuring the objects", done, len(objects))
        parts[obj.name_full] = reader.read(obj)

    yield Progress("Finding the subject")
    pieces = rendered.surfaces().in_pieces()
    frustum = Frustum.of(author_camera(scene), scene)
    staging = stage(pieces, frustum) if len(pieces) else None
    framer = Framer(pieces, pieces[staging.subject] if staging else None)
    for name, framing in framer.framings(frustum).items() if frustum else ():
        if name in parts:  # the objects of a background scene render, but are no parts of this one
            parts[name].framing = framing
    for obj in objects:
        if obj.type == "CAMERA":
            parts[obj.name_full].camera = describe_camera(obj, scene, framer, metres)

    playback = yield from measure_motion(scene, parts, metres, fps)
    for name, motion in playback.motions.items():
        parts[name].motion = motion

    readings = all_readings(staging, parts) if staging else {}
    subjects = [_describe_subject(pieces[chosen], reading, metres) for reading, chosen in readings.items()]

    slotted = {slot.material for obj in objects for slot in obj.material_slots} - {None}
    files = settings.external_files(scope)
    facts = Facts(
        scene=scene.name,
        engine=scene.render.engine,
        resolution=settings.resolution(scene),
        fps=round(fps, 3),
        frame_range=(scene.frame_start, scene.frame_end),
        objects=len(objects),
        objects_by_type=dict(sorted(Counter(part.type for part in parts.values()).items())),
        triangles=meshes.triangle_count,
        bounds=(vec3(meshes.box[0]), vec3(meshes.box[1])) if len(meshes) else None,
        camera=scene.camera.name_full if scene.camera else None,
        lights=sum(part.type == "LIGHT" for part in parts.values()),
        materials=len(slotted),
        armatures=sum(part.type == "ARMATURE" for part in parts.values()),
        animated_objects=sum(map(has_action, objects)),
        missing_files=settings.missing_names(files),
        units=units,
        render=settings.describe_render(scene),
        animation=Animation(
            current_frame=scene.frame_current,
            duration_s=number((scene.frame_end - scene.frame_start + 1) / fps),
            actions=actions,
            frame_step=playback.frame_step,
            unmeasured=playback.unmeasured,
        ),
        physics=settings.describe_physics(scene, fps),
        subjects=subjects,
        backdrop=sorted(pieces[staging.backdrop].owners()) if staging else [],
        parts=list(parts.values()),
        material_details=_describe_materials(slotted, list(parts.values())),
        node_groups=[describe_tree(tree) for tree in scope.of(bpy.data.node_groups) if tree.users],
        world=describe_world(scene.world),
        external_files=files,
        scenes=scope.names(bpy.data.scenes),
        texts=scope.names(bpy.data.texts),
    )
    if staging:
        facts.findings = yield from find_in_geometry(Survey(staging, frustum, facts))
    return facts


def _describe_subject(bodies: Bodies, reading: str, metres: float) -> Subject:
    gap = widest_gap(bodies)
    return Subject(
        reading=reading,
        parts=sorted(bodies.owners()),
        extent=measure_extent(bodies, metres),
        gap_m=None if gap is None else number(gap * metres),
        sections_m=measure_sections(bodies, metres),
    )


def _describe_materials(slotted: set[bpy.types.Material], parts: list[Part]) -> list[Material]:
    """Those in the objects' slots, and those that only nodes or instances bring in."""
    rendered = {surface.material for part in parts for surface in part.surfaces}
    used = (material for material in bpy.data.materials if material in slotted or material.name_full in rendered)
    return [describe_material(material) for material in used]
