"""Measurements, in words."""

import math
from collections import defaultdict
from collections.abc import Iterator

from ..bridge.facts import Extent, Motion, Span
from ..bridge.queries import Gap, InFrame, Measurements
from ..common.listing import some
from ..judge.fact_words import motion_in_words
from ..judge.figures import counted, figure, lengths, percent, size, size_and_bounds

_PARTS_SHOWN, _MOTIONS_SHOWN, _NAMES_SHOWN = 12, 8, 5
_STEADY = 0.02
_NEARLY_AT_REST = 0.25
_SEAMLESS = 0.9
_SAME_POSE = 0.1
_INDENT = "\n  "
_OUT_OF_SIGHT = {
    "behind": "it is behind the camera",
    "too near": "it is nearer than the camera's clip_start",
    "too far": "it is beyond the camera's clip_end",
    "outside": "it is outside the frame",
}
_CONTACTS = {"touching": "touches", "overlapping": "overlaps", "inside": "is inside", "around": "encloses"}


def measure_lines(found: Measurements, at_height: float | None, *, advises: bool) -> Iterator[str]:
    what = f"The subject ({found.reading})" if found.reading else "Measured"
    yield f"{what} at frame {found.frame}: {some(found.names, _NAMES_SHOWN)}"
    if found.extent is None:
        yield "No size, gap or framing: there are no faces that render."
    else:
        yield from _sizes(found, found.extent)
        if at_height is not None and found.cut_m is not None:
            yield f"Cut {lengths(at_height)} above its lowest point: {_cut(found.cut_m, found.checked_cut_m)}"
    for pattern, gap in found.gaps_to.items():
        yield f"Gap to {pattern}: {_gap(gap)}"
    if found.widest_gap:
        yield _widest_gap(found.widest_gap)
    if found.framing:
        yield f"In the frame of {found.framing.camera}: {'. '.join(_framing(found.framing))}."
    if found.motions is not None:
        yield _motions(found, found.motions, advises)
    yield from found.notes


def _sizes(found: Measurements, extent: Extent) -> Iterator[str]:
    yield f"Size: {size_and_bounds(extent, found.metres_per_unit)}; {counted(extent.triangles, 'triangle')}"
    if len(found.parts) > 1:
        parts = [f"{name} {size(each)}" for name, each in found.parts.items()]
        yield f"Parts, largest first: {some(parts, _PARTS_SHOWN, '; ')}"
    if readings := [f"{name}, {size(each)}" for name, each in found.other_readings.items()]:
        yield f"The subject can also be read as: {'; '.join(readings)}. A check decides only where all readings agree."


def _cut(cut: Span, checked: Span | None) -> str:
    if not any(cut):
        return "there is nothing at that height. at_height is in metres."
    breadth, length = cut
    is_even = length - breadth <= 0.005 * length
    words = f"{lengths(length)} across, both ways" if is_even else f"{lengths(length, breadth)} (length x breadth)"
    if checked and not all(math.isclose(*pair, rel_tol=0.005) for pair in zip(cut, checked, strict=True)):
        words += f". A check cuts within 1% of that height, and reads {lengths(*checked[::-1])}"
    return words


def _gap(gap: Gap) -> str:
    doubt = "" if gap.is_complete else " (among the pairs tried; name fewer objects to be sure)"
    if gap.relation == "apart":
        return f"{lengths(gap.distance_m)}, from {gap.first} to {gap.second}{doubt}"
    return f"0, {gap.first} {_CONTACTS[gap.relation]} {gap.second}{doubt}"


def _widest_gap(gap: Gap) -> str:
    if gap.relation != "apart":
        return "Gaps: none, all its pieces connect."
    pair = f"two pieces of {gap.first}" if gap.first == gap.second else f"{gap.first} and {gap.second}"
    where = f", between {pair}" if gap.first else ""
    return f"Gaps: its pieces do not all connect. The widest gap is {lengths(gap.distance_m)}{where}."


def _framing(framing: InFrame) -> Iterator[str]:
    if framing.rectangle is None:
        yield _OUT_OF_SIGHT[framing.place]
        return
    left, top, right, bottom = framing.rectangle
    if framing.place == "outside":
        sides = {"to the left": right < 0, "to the right": left > 1, "above": bottom < 0, "below": top > 1}
        yield ", ".join([_OUT_OF_SIGHT["outside"], *(side for side, is_there in sides.items() if is_there)])
        return
    x0, y0, x1, y1 = (f"{min(max(value, 0), 1):.3f}" for value in framing.rectangle)
    yield f"x {x0} to {x1}, y {y0} to {y1} (0 to 1 from the top left)"
    span = f"Spans {percent(framing.span)} of the frame and covers" if framing.span else "Covers"
    yield f"{span} {percent(framing.coverage)} of {'its' if framing.span else 'the'} area"
    overshoots = {"left": -left, "top": -top, "right": right - 1, "bottom": bottom - 1}
    cuts = [f"{edge} ({f'by {by:.3f}' if by < 1 else 'by far'})" for edge, by in overshoots.items() if by > 0]
    if cuts := cuts + framing.clipped:
        yield f"Cropped at: {', '.join(cuts)}; {percent(framing.surface_share or 0)} of its surface is in frame"
    else:
        yield "Not cropped"
    if blockers := [f"{name} {percent(share)}" for name, share in framing.hidden_by.items()]:
        yield f"{percent(sum(framing.hidden_by.values()))} of it is hidden, by {some(blockers, _NAMES_SHOWN)}"
    else:
        yield "Nothing opaque hides it"


def _motions(found: Measurements, motions: dict[str, Motion], advises: bool) -> str:
    first, last = found.frame_range
    title = f"Motion over frames {first} to {last} ({figure((last - first + 1) / found.fps)} s at {found.fps:g} fps):"
    if not motions:
        return f"{title} none."
    alike = defaultdict(list)
    for name in found.names:
        alike[motion_in_words(motions[name]) if name in motions else "still"].append(name)
    lines = [f"{some(names, _NAMES_SHOWN)}: {words}" for words, names in alike.items()]
    advice = dict.fromkeys(sentence for motion in motions.values() for sentence in _advice(motion, last))
    return _INDENT.join([title, some(lines, _MOTIONS_SHOWN, _INDENT), *(advice if advises else ())])


def _advice(motion: Motion, last: int) -> Iterator[str]:
    slowest, fastest = motion.travel_speed if motion.turn_speed_variation is None else motion.turn_speed
    is_steady = slowest >= (1 - _STEADY) * fastest
    mend = "If it is keyed and the speed should be constant, make the keys LINEAR and let them span the frame range."
    if motion.loop_seam is None or slowest < _NEARLY_AT_REST * fastest:
        yield f"It eases in and out, or pauses. {mend}"
    elif not is_steady:
        yield f"The speed is not constant. {mend}"
    if not motion.loops:
        yield "Played as a loop, it would jump: the last frame does not lead back to the first."
    elif motion.loop_seam is not None and motion.loop_seam < (_SEAMLESS if is_steady else _SAME_POSE):
        fault = "shows a pose twice: the last frame repeats the first" if motion.loop_seam < _SAME_POSE else "hesitates"
        yield f"The loop {fault}. A seam of 1 is smooth: key the closing pose at frame {last + 1}."
