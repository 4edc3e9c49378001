"""A scene's objects, for a model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from statistics import median_high

from ...bridge.facts import Extent, Facts, Modifier, Part, Span, Subject
from ...common.listing import some
from ..fact_words import motion_in_words
from ..figures import counted, figure, lengths, percent, point, size
from .digest_words import fitting, length, named, quoted

_ROOM_FOR_NAMES = 0.2
_FEWEST_GROUPED = 3
_SURFACES_SHOWN = _MODIFIERS_SHOWN = _NAMES_SHOWN = 4
_MOST_BANDS = 14
_TOLERANCES = (0.01, 0.03, 0.06, 0.12, 0.25)
_TURNED = 0.05
_LEFT_OUT = "Left out: {}. get_scene_info lists and searches them, get_object_info describes one. Among them: "


def subject_lines(subject: Subject) -> Iterator[str]:
    yield f"Likely subject, by shape alone: {named(subject.parts, 8)}. Together {size(subject.extent)}."
    if subject.gap_m:
        yield f"Its pieces do not all touch: the widest gap is {lengths(subject.gap_m)}. measure says where."
    elif subject.gap_m == 0:
        yield "All its pieces touch."
    if bands := _bands(subject.sections_m):
        (_, _, bottom), (_, _, top) = subject.extent.bounds_m
        step = (top - bottom) / len(subject.sections_m)
        cuts = [f"{lengths(index * step)}: {_cut(span)}" for index, span in bands]
        yield f"Its horizontal cross-section, from these heights above its lowest point upwards: {'; '.join(cuts)}."


def object_lines(facts: Facts, room: int) -> list[str]:
    """One line each if they fit. Otherwise namesakes share a line, and the least of them are only named."""
    subject = set(facts.subjects[0].parts) if facts.subjects else set()
    parts = [part for part in facts.parts if not (part.camera or part.light)]
    parts.sort(key=lambda part: (not (part.rig or part.animated), part.name not in subject, -_reach(part), part.name))
    if len(lines := fitting(map(_part, parts), room)) == len(parts):
        return lines
    groups = _namesakes(parts)
    if len(lines := fitting(map(_group, groups), room)) == len(groups):
        return lines
    lines = fitting(lines, int(room * (1 - _ROOM_FOR_NAMES)) - len(_LEFT_OUT))
    rest = groups[len(lines) :]
    note = _LEFT_OUT.format(counted(sum(map(len, rest)), "object"))
    names = (quoted(group[0].name) + (f" and {len(group) - 1:,} like it" if group[1:] else "") for group in rest)
    return [*lines, note + " ".join(fitting((f"{name}," for name in names), room - length([*lines, note]))) + " …"]


def motion_lines(facts: Facts) -> list[str]:
    alike = defaultdict(list)
    for part in sorted(facts.parts, key=lambda part: (not part.animated, -_reach(part), part.name)):
        if part.motion:
            alike[motion_in_words(part.motion)].append(part.name)
    return [f"{named(names, 8)}: {words}" for words, names in alike.items()]


def animation_of(part: Part) -> Iterator[str]:
    if part.parent:
        yield f"parent {quoted(part.parent)}"
    if part.animated:
        yield f"keyed or driven: {named(part.animated, 3)}"
    if part.constraints:
        yield f"constraints {some(part.constraints, _NAMES_SHOWN)}"


def _bands(sections: list[Span]) -> list[tuple[int, Span]]:
    """Where the cross-section changes, as finely as a few entries allow. Too ragged an outline has none."""
    for tolerance in _TOLERANCES:
        starts: list[int] = []
        for index, span in enumerate(sections):
            pairs = zip(span, sections[starts[-1]], strict=True) if starts else [(0.0, 1.0)]
            if not all(math.isclose(*pair, rel_tol=tolerance) for pair in pairs):
                starts.append(index)
        if len(starts) <= _MOST_BANDS:
            # A band begins on a slope or a bevel, so its first section would misstate it.
            return [(start, median_high(sections[start:end])) for start, end in pairwise([*starts, len(sections)])]
    return []


def _cut(span: Span) -> str:
    breadth, long_side = span
    if not long_side:
        return "nothing"
    return f"{lengths(long_side)} across" if breadth >= 0.99 * long_side else lengths(long_side, breadth)


def _reach(part: Part) -> float:
    reach = math.dist(*part.extent.bounds_m) if part.extent else 0.0
    return reach if math.isfinite(reach) else 0.0


def _namesakes(parts: list[Part]) -> list[list[Part]]:
    """Those whose names differ only in their numbers."""
    alike = defaultdict(list)
    for part in parts:
        alike[re.sub(r"[\W\d_]+", "", part.name), part.type, part.rendered].append(part)
    return list(
        chain.from_iterable(
            [group] if len(group) >= _FEWEST_GROUPED else ([part] for part in group) for group in alike.values()
        )
    )


def _part(part: Part) -> str:
    cells = [f"{quoted(part.name)} {part.type.lower()}{'' if part.rendered else ', hidden from renders'}"]
    if extent := part.extent:
        instances = f" in {part.instances:,} instances" if part.instances > 1 else ""
        cells += [_size(extent), _place(extent), f"{extent.triangles:,} tris{instances}", _surfaces(part)]
    else:
        cells.append(f"origin {point(part.location_m, 3)}")
    return " | ".join([*cells, *_traits(part)])


def _group(parts: list[Part]) -> str:
    first, extents = parts[0], [part.extent for part in parts if part.extent]
    if len(parts) == 1:
        return _part(first)
    hidden = "" if first.rendered else ", hidden from renders"
    cells = [f"{len(parts):,} x {first.type.lower()} named like {quoted(first.name)}{hidden}"]
    if extents:
        lows, highs = zip(*(each.bounds_m for each in extents), strict=True)
        sides = ([each.length_m for each in extents], [each.breadth_m for each in extents])
        heights = [high[2] - low[2] for low, high in zip(lows, highs, strict=True)]
        materials = Counter(surface.material for part in parts for surface in part.surfaces)
        cells += [
            "each {} long, {} wide, {} high".format(*map(_range, (*sides, heights))),
            f"within {point(map(min, zip(*lows, strict=True)), 3)} to {point(map(max, zip(*highs, strict=True)), 3)}",
            f"{sum(each.triangles for each in extents):,} tris in all",
            some([_material(name) for name, _ in materials.most_common()], _SURFACES_SHOWN),
        ]
    traits = set.intersection(*(set(_traits(part)) for part in parts))
    return " | ".join([*cells, *(trait for trait in _traits(first) if trait in traits)])


def _range(metres: Sequence[float]) -> str:
    least, most = min(metres), max(metres)
    return lengths(most) if least >= 0.99 * most else lengths(least, most, between=" to ")


def _size(extent: Extent) -> str:
    (left, front, _), (right, back, _) = extent.bounds_m
    is_turned = extent.length_m * extent.breadth_m < (1 - _TURNED) * (right - left) * (back - front)
    return size(extent) + (f" (turned: {lengths(extent.length_m, extent.breadth_m)} in plan)" if is_turned else "")


def _place(extent: Extent) -> str:
    low, high = extent.bounds_m
    centre = point(((low[axis] + high[axis]) / 2 for axis in (0, 1)), 3)
    return f"at {centre}, z {figure(low[2])} to {figure(high[2])}"


def _surfaces(part: Part) -> str:
    if len(part.surfaces) == 1:
        return _material(part.surfaces[0].material)
    words = [f"{_material(each.material)} on {percent(each.share)} ({size(each.extent)})" for each in part.surfaces]
    return some(words, _SURFACES_SHOWN)


def _material(name: str | None) -> str:
    return "no material" if name is None else quoted(name)


def _traits(part: Part) -> Iterator[str]:
    if part.framing in ("partly", "outside"):
        yield "partly in frame" if part.framing == "partly" else "out of frame"
    if part.modifiers:
        yield f"modifiers {some(list(map(_modifier, part.modifiers)), _MODIFIERS_SHOWN)}"
    if part.uv and part.uv.names:
        yield {True: "UVs overlap", False: "UVs without overlap", None: "UVs, overlap unknown"}[part.uv.overlap]
    yield from animation_of(part)
    if part.shape_keys:
        yield f"shape keys {named(part.shape_keys, _NAMES_SHOWN)}"
    if part.physics:
        yield f"physics {some(part.physics, _NAMES_SHOWN)}"
    if part.deforms:
        yield "may deform"
    if rig := part.rig:
        yield f"{counted(len(rig.bones), 'bone')} ({named(rig.bones, 6)})"
        yield counted(len(rig.constraints), "constraint")
        yield f"moves {counted(len(rig.bound_parts), 'object')}"


def _modifier(modifier: Modifier) -> str:
    group = modifier.settings.get("node_group")
    return modifier.type + (f" {quoted(str(group))}" if group else "") + ("" if modifier.rendered else " (off)")
