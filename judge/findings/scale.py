"""Sizes that cannot be meant, as when millimetres were typed for metres."""

import re
from collections.abc import Iterator

from ...bridge.facts import Extent, Facts
from ...bridge.findings import Finding, in_words

_SMALLEST_SCENE_M, _LARGEST_SCENE_M = 0.002, 50_000.0
_MEND = "Scale it to its real size, or correct Scene > Units > Unit Scale."

# The longest side, in metres, that a thing so named can have. The bounds are wide: only a blunder is reported.
_EVERYDAY_SIZES = {
    "bottle cup mug teapot vase bowl phone book shoe 瓶 瓶子 杯 杯子 茶壶 花瓶 碗 手机": (0.02, 1.2),
    "chair armchair stool 椅 椅子 凳子": (0.2, 3.0),
    "table desk sofa couch bed wardrobe bookshelf 桌 桌子 沙发 床 衣柜 书架": (0.25, 12.0),
    "person human man woman 人物 人体": (0.3, 4.0),
    "car sedan 汽车 轿车": (0.03, 15.0),
    "house cabin cottage 房子 房屋": (0.05, 200.0),
}
_BOUNDS = {word: bounds for words, bounds in _EVERYDAY_SIZES.items() for word in words.split()}
_SAYS_NOTHING = ("body", "mesh", "geo", "root", "model")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\da-zA-Z_]+")


def find_scale_faults(facts: Facts) -> Iterator[Finding]:
    if not facts.subjects:
        return
    subject = facts.subjects[0]
    whole = _longest_side(subject.extent)
    if 0 < whole < _SMALLEST_SCENE_M or whole > _LARGEST_SCENE_M:
        message = f"The whole subject is {in_words(whole)} across."
        yield Finding.about("implausible_scale", "warning", subject.parts, message, _MEND, value=whole, unit="m")
        return
    odd = []
    for name, size in _sizes_of_things(facts).items():
        word = _noun(name)
        least, most = _BOUNDS[word]
        # A small one within a larger scene may be a toy, or a part that is named for its whole.
        if size > most or 0.5 * whole < size < least:
            odd.append((size, name, word))
    if odd:
        size, name, word = max(odd)
        message = f"{name} is {in_words(size)} across, which is implausible for a {word}."
        names = [name for _, name, _ in sorted(odd, reverse=True)]
        yield Finding.about("implausible_scale", "note", names, message, _MEND, value=size, unit="m")


def _noun(name: str) -> str:
    """The last word says what a thing is: a "coffee table" is a table, and a "table leg" is not."""
    words = [word.lower() for word in _WORD.findall(name)]
    return next((word for word in reversed(words) if word not in _SAYS_NOTHING), "")


def _sizes_of_things(facts: Facts) -> dict[str, float]:
    """For each object named as an everyday thing: its longest side, or for a parent that of its largest part."""
    parents, backdrop = {part.name: part.parent for part in facts.parts}, set(facts.backdrop)
    found: dict[str, float] = {}
    for part in facts.parts:
        if part.extent and part.instances == 1 and part.name not in backdrop:
            for name in (part.name, parents[part.name]):
                if name and _noun(name) in _BOUNDS:
                    found[name] = max(found.get(name, 0), _longest_side(part.extent))
    return found


def _longest_side(extent: Extent) -> float:
    return round(max(extent.length_m, extent.bounds_m[1][2] - extent.bounds_m[0][2]), 6)
