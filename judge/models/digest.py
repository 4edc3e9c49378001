"""What was measured of a submission, as short plain text for a model.

Requests are replayed by their hash, so nothing here may depend on where or when a file was read.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ...bridge.facts import Facts, Part
from ...bridge.findings import Finding
from ..fact_words import camera_in_words, light_in_words
from ..figures import counted, figure, percent, point
from ..inspection import Inspection
from ..outputs import Output
from .digest_objects import animation_of, motion_lines, object_lines, subject_lines
from .digest_shading import material_lines, world_in_words
from .digest_words import length, named, quoted, within

__all__ = ["delivery_in_words", "describe_deliveries", "describe_facts", "describe_findings", "quoted"]

MOST_FACTS, MOST_FINDINGS, MOST_DELIVERIES = 10_000, 2_500, 3_000
_LONGEST_FINDING, _LONGEST_PATH = 300, 160
_FEWEST_IN_A_SEQUENCE = 5
_OBJECTS = (
    "Objects (world size X x Y x Z as rendered | centre x, y and z range in m | triangles | materials; "
    "a mesh has UVs only where it says so):"
)
_ORIGINS = {"result": "", "texture": "a texture of the project, ", "input": "a copy of the task's own file, "}


def describe_facts(inspection: Inspection) -> str:
    facts = inspection.facts
    cameras = sorted((part for part in facts.parts if part.camera), key=lambda part: part.name != facts.camera)
    lights = sorted((part for part in facts.parts if part.light), key=lambda part: not part.rendered)
    head = [
        *_settings(inspection),
        *within(list(_contents(facts)), 1_100, "lines on what the file holds."),
        *_section("Cameras", [_camera(part, facts) for part in cameras], 900, "cameras. See get_object_info."),
        *_section("Lights", _lights(lights), 1_000, "lines of lights. See get_scene_info."),
        *within([f"World: {world_in_words(facts.world)}"], 600, "line, on the world. See get_node_tree."),
        *within(list(subject_lines(facts.subjects[0])) if facts.subjects else [], 1_000, "lines. See measure."),
        *_motion(facts),
    ]
    room = (MOST_FACTS - length(head)) * 2 // 5
    materials = _section("Materials (linear colours)", material_lines(facts), room, "lines. See get_node_tree.")
    objects = object_lines(facts, MOST_FACTS - length([*head, _OBJECTS, *materials]))
    return "\n".join([*head, _OBJECTS, *objects, *materials])


def describe_findings(findings: Sequence[Finding]) -> str:
    lines = [f"{each.severity}, {each.check}: {quoted(each.message, _LONGEST_FINDING)}" for each in findings]
    return "\n".join(within(lines, MOST_FINDINGS, "findings.")) or "None."


def describe_deliveries(outputs: Sequence[Output]) -> str:
    """Results first. Numbered files that are alike, such as the frames of a sequence, share a line."""
    alike = defaultdict(list)
    for each in sorted(outputs, key=lambda each: (not each.is_result, each.kind == "file", each.path.count("/"))):
        alike[re.sub(r"\d+", "0", each.path), each.origin, each.width, each.height, each.frames, each.error].append(
            each
        )
    lines: list[str] = []
    for first, *others in alike.values():
        if len(others) + 1 < _FEWEST_IN_A_SEQUENCE:
            lines += map(delivery_in_words, (first, *others))
        else:
            last = quoted(others[-1].path, _LONGEST_PATH)
            lines.append(f"{delivery_in_words(first)}; and {len(others):,} more like it, up to {last}")
    return "\n".join(within(lines, MOST_DELIVERIES, "lines of files.")) or "Nothing beside the .blend."


def delivery_in_words(output: Output) -> str:
    alpha = {True: "alpha with transparent pixels", False: "alpha, all opaque", None: "alpha"}[output.transparent]
    words = (
        f"{_ORIGINS[output.origin]}{output.kind}",
        output.format and f"format {quoted(output.format, 12)}",
        output.codec and f"codec {quoted(output.codec, 12)}",
        output.error and "cannot be decoded",
        output.width and f"{output.width}x{output.height} px",
        output.bit_depth and f"{output.bit_depth}-bit",
        None if output.alpha is None else alpha if output.alpha else "no alpha",
        output.frames and f"{output.frames} frames at {output.fps:g} fps = {output.duration_s:g} s",
        f"{output.bytes:,} bytes",
    )
    return f"{quoted(output.path, _LONGEST_PATH)}: {', '.join(str(word) for word in words if word)}"


def _section(title: str, lines: list[str], room: int, rest: str) -> list[str]:
    return [f"{title}:", *within(lines, room, rest)] if lines else [f"{title}: none."]


def _settings(inspection: Inspection) -> Iterator[str]:
    facts = inspection.facts
    render, units, physics, (first, last) = facts.render, facts.units, facts.physics, facts.frame_range
    switches = {
        "denoising": render.denoising,
        "transparent film": render.transparent,
        "motion blur": render.motion_blur,
        "compositor": render.compositing,
    }
    states = ", ".join(f"{name} {'on' if is_on else 'off'}" for name, is_on in switches.items())
    yield f"The project opens. Saved with Blender {inspection.saved_with}. Scene {quoted(facts.scene)}."
    yield (
        f"Render settings: engine {quoted(facts.engine, 30)}, {facts.resolution[0]}x{facts.resolution[1]} px, "
        f"{'unknown' if render.samples is None else render.samples} samples, "
        f"{states}; "
        f"output {render.file_format}{f' {render.video_codec}' if render.video_codec else ''} {render.color_depth}-bit."
    )
    yield (
        f"Colour: view transform {quoted(render.view_transform, 40)}, look {quoted(render.look, 40)}, "
        f"exposure {figure(render.exposure)}. Units: {units.system.lower()}, {units.length.lower()}, "
        f"1 unit = {figure(units.metres_per_unit)} m (applied to all lengths here)."
    )
    yield (
        f"Frames {first} to {last} at an effective {facts.fps:g} fps = {figure(facts.animation.duration_s)} s. "
        f"Sizes and places are at frame {facts.animation.current_frame}."
    )
    if physics.rigid_body_steps_per_second is not None:
        yield (
            f"Rigid bodies: {figure(physics.rigid_body_steps_per_second)} steps a second, {physics.solver_iterations} "
            f"solver iterations, {'baked' if physics.baked else 'not baked'}, gravity {point(physics.gravity, 3)}."
        )


def _contents(facts: Facts) -> Iterator[str]:
    kinds = ", ".join(f"{count:,} {kind.lower()}" for kind, count in facts.objects_by_type.items())
    yield f"{counted(facts.objects, 'object')} ({kinds or 'none'}), {counted(facts.triangles, 'triangle')}."
    needed = [file for file in facts.external_files if file.is_needed]
    for state, title in (("missing", "Missing files"), ("found", "Files used, not packed"), ("packed", "Packed files")):
        names = sorted({PurePosixPath(file.path.lstrip("/")).name for file in needed if file.state == state})
        if names or state == "missing":
            yield f"{title}: {named(names, 4) or 'none'}."
    collections = Counter(name for part in facts.parts for name in part.collections).most_common()
    shown = ", ".join(f"{quoted(name, 40)} {count:,}" for name, count in collections[:10])
    yield f"Collections ({len(collections):,}), with their objects: {shown}." if collections else "Collections: none."
    names_of = {
        "Text blocks": facts.texts,
        "Node groups": [group.name for group in facts.node_groups],
        "Actions": facts.animation.actions,
        "Other scenes": [name for name in facts.scenes if name != facts.scene],
    }
    yield from (f"{title}: {named(names, 4)}." for title, names in names_of.items() if names)


def _camera(part: Part, facts: Facts) -> str:
    assert part.camera
    camera = part.camera
    words = [camera_in_words(camera), f"at {point(part.location_m, 3)} m", *animation_of(part)]
    words += ["no depth of field"] * (camera.f_stop is None)
    if camera.subject_in_frame is not None and camera.subject_frame_fill is not None:
        share, span = percent(camera.subject_in_frame), percent(camera.subject_frame_fill)
        words.append(f"{share} of the subject is in frame, spanning {span} of it")
    return f"{quoted(part.name)} ({'active' if part.name == facts.camera else 'not active'}): {'; '.join(words)}"


def _lights(parts: list[Part]) -> list[str]:
    alike = defaultdict(list)
    for part in parts:
        assert part.light
        words = [light_in_words(part.light), *animation_of(part), *["hidden from renders"] * (not part.rendered)]
        alike["; ".join(words)].append(part)
    return [
        f"{quoted(first.name)} at {point(first.location_m, 3)}{f' and {len(others):,} alike' * bool(others)}: {words}"
        for words, (first, *others) in alike.items()
    ]


def _motion(facts: Facts) -> list[str]:
    if facts.animation.unmeasured:
        return [f"Motion: unknown, as {facts.animation.unmeasured}. See get_animation."]
    if not (lines := motion_lines(facts)):
        return ["Motion: no object moves as a whole."]
    title = "Motion, measured by playing the frames (a loop's seam is 1 if smooth, 0 if it shows a pose twice)"
    return _section(title, lines, 800, "motions. See measure and get_animation.")
