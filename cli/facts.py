"""A digest of a scene's facts, for people."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..bridge.codec import decode
from ..bridge.facts import Box, Facts, Motion, Part
from ..common.listing import some
from ..judge.checks.of_scene import engine_name
from ..judge.outputs import Output
from .console import plain, print_table, say, warn
from .findings import print_findings

_PARTS_SHOWN = 15
_OUTPUTS_SHOWN = 8


def print_facts(report: Mapping[str, Any]) -> None:
    facts, outputs = decode(Facts, report), decode(list[Output], report["outputs"])
    say(f"{report['file']}: scene {facts.scene!r}, saved with Blender {report['saved_with']}", "bold")
    print_table(None, [(plain(label, "cyan"), text) for label, text in _overview(facts, outputs) if text])
    solids = sorted((part for part in facts.parts if part.extent), key=_span, reverse=True)
    if solids:
        say()
        print_table(("Part", "Size", "Triangles", "Materials", "Modifiers"), map(_part_row, solids[:_PARTS_SHOWN]))
    if len(solids) > _PARTS_SHOWN:
        say(f"… and {len(solids) - _PARTS_SHOWN:,} smaller parts. --json has them all.", "dim")
    say()
    print_findings(report["findings"])
    for warning in report["warnings"]:
        warn(warning)


def _overview(facts: Facts, outputs: Sequence[Output]) -> Iterator[tuple[str, str]]:
    kinds = ", ".join(f"{count:,} {kind.lower()}" for kind, count in facts.objects_by_type.items())
    yield "Objects", f"{facts.objects:,} ({kinds}); {facts.triangles:,} triangles; {facts.materials} materials"
    for subject in facts.subjects[:1]:
        yield "Subject", f"{_size(subject.extent.bounds_m)}: {some(subject.parts)}"
    yield "Backdrop", some(facts.backdrop) if facts.backdrop else ""
    yield "Camera", next((_camera(part) for part in facts.parts if part.name == facts.camera), "none")
    lights = Counter(part.light.type.lower() for part in facts.parts if part.light and part.rendered)
    yield "Lights", ", ".join(f"{count} {kind}" for kind, count in lights.items()) or "none"
    samples = f", {facts.render.samples} samples" if facts.render.samples else ""
    yield "Render", "{}, {}×{}{}".format(engine_name(facts), *facts.resolution, samples)
    yield "Frames", "{} to {} at {:g} fps ({:.4g} s)".format(*facts.frame_range, facts.fps, facts.animation.duration_s)
    moving = sorted((part for part in facts.parts if part.motion), key=_span, reverse=True)
    for part in moving[:1]:
        others = f"; {len(moving) - 1:,} more objects move" if len(moving) > 1 else ""
        yield "Motion", f"{part.name} {_motion(part.motion)}{others}" if part.motion else ""
    yield "Motion", f"unknown: {facts.animation.unmeasured}" if facts.animation.unmeasured else ""
    yield "Rigs", ", ".join(f"{part.name} ({len(part.rig.bones)} bones)" for part in facts.parts if part.rig)
    physics = Counter(kind.lower().replace("_", " ") for part in facts.parts for kind in part.physics)
    yield "Physics", ", ".join(f"{count} {kind}" for kind, count in physics.items())
    yield "Missing", some(facts.missing_files) if facts.missing_files else ""
    results = [output for output in outputs if output.is_result]
    yield "Delivered", "\n".join(map(_output, results[:_OUTPUTS_SHOWN])) + "\n…" * (len(results) > _OUTPUTS_SHOWN)


def _part_row(part: Part) -> Sequence[str]:
    assert part.extent is not None
    materials = ", ".join(surface.material or "none" for surface in part.surfaces[:3])
    modifiers = ", ".join(modifier.type.lower() for modifier in part.modifiers)
    return part.name, _size(part.extent.bounds_m), f"{part.extent.triangles:,}", materials, modifiers


def _span(part: Part) -> float:
    return sum(high - low for low, high in zip(*part.extent.bounds_m, strict=True)) if part.extent else 0


def _size(box: Box) -> str:
    sides = [high - low for low, high in zip(*box, strict=True)]
    scale, unit = (1000, "mm") if max(sides) < 1 else (1, "m")
    return " × ".join(f"{round(side * scale, 1 if unit == 'mm' else 2):g}" for side in sides) + f" {unit}"


def _camera(part: Part) -> str:
    if (camera := part.camera) is None:
        return part.name
    lens = f"{camera.lens_mm:g} mm" if camera.projection == "PERSP" else camera.projection.lower()
    way = "down" if camera.pitch_degrees > 0 else "up"
    pitch = f"{abs(camera.pitch_degrees):.3g}° {way}" if camera.pitch_degrees else "level"
    framed = "" if camera.subject_in_frame is None else f"; {camera.subject_in_frame:.0%} of the subject in frame"
    return f"{part.name}: {lens}, {camera.height_m:.3g} m high, looking {pitch}{framed}"


def _motion(motion: Motion) -> str:
    turn, axis = max(zip(map(abs, motion.turn_degrees), "XYZ", strict=True))
    doings = [f"travels {motion.travel_m:.3g} m"] if motion.travel_m >= 0.001 else []
    if turn >= 1:
        speeds = " to ".join(dict.fromkeys(f"{speed:.3g}" for speed in motion.turn_speed))
        doings.insert(0, f"turns {turn:.4g}° about {axis} at {speeds}°/s")
    return ", ".join([*doings, "loops" if motion.loops else "does not loop"])


def _output(output: Output) -> str:
    if output.error or not output.width:
        return f"{output.path}: {output.error or f'{output.bytes:,} bytes'}"
    traits = [f"{output.width}×{output.height}", output.codec or output.format]
    traits += [f"{output.bit_depth}-bit"] if output.bit_depth else []
    traits += ["transparent"] if output.transparent else []
    traits += [f"{output.frames} frames at {output.fps:g} fps"] if output.fps else []
    return f"{output.path}: {', '.join(traits)}"
