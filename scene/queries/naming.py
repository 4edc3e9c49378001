"""Finding a scene's objects by what they are called."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase

import bpy

from ...bridge.errors import RequestError

_SUGGESTIONS = 5


def natural(name: str) -> tuple[list[str | int], str]:
    """A sort key by which Leg 2 comes before Leg 10."""
    runs = re.split(r"(\d+)", name.casefold())
    return [int(run) if place % 2 else run for place, run in enumerate(runs)], name


def has_wildcards(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern


def fits(name: str, pattern: str) -> bool:
    """In any letter case. Brackets are plain characters, since linked objects have them in their names."""
    return fnmatchcase(name.casefold(), pattern.casefold().replace("[", "[[]"))


class Roster:
    """The objects of one scene, by their full names."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        self.objects: dict[str, bpy.types.Object] = {obj.name_full: obj for obj in scene.objects}
        self.children: defaultdict[str, list[str]] = defaultdict(list)
        for name, obj in self.objects.items():
            if obj.parent:
                self.children[obj.parent.name_full].append(name)

    def find(self, pattern: str) -> list[str]:
        """The object of that very name, or else all that fit. Finding none is an error."""
        if pattern in self.objects:
            return [pattern]
        found = [name for name, obj in self.objects.items() if fits(name, pattern) or fits(obj.name, pattern)]
        if not found:
            raise RequestError(f"This scene has no object {pattern[:100]!r}. {self._way_out(pattern)}")
        return sorted(found, key=natural)

    def find_one(self, pattern: str) -> str:
        name, *others = self.find(pattern)
        if others:
            raise RequestError(
                f"{len(others) + 1:,} objects fit, such as {name!r} and {others[0]!r}. Name one of them."
            )
        return name

    def families(self, heads: Iterable[str], without: Iterable[str] = ()) -> set[str]:
        """The heads and all that hangs from them, less the branches that begin at `without`."""
        found, barred = set(heads), set(without)
        pending = list(found)
        while pending:
            fresh = [name for name in self.children[pending.pop()] if name not in found and name not in barred]
            found.update(fresh)
            pending += fresh
        return found

    def _way_out(self, pattern: str) -> str:
        if not self.objects:
            return "It is empty."
        folded = {name.casefold(): name for name in sorted(self.objects, key=natural)}
        word = pattern[:100].casefold().strip("*? ")
        nearest = [name for name in folded if word in name][:_SUGGESTIONS]
        nearest = nearest or get_close_matches(word, folded, _SUGGESTIONS, cutoff=0.5)
        names = ", ".join(repr(folded[name]) for name in nearest or list(folded)[:_SUGGESTIONS])
        return f"{'Nearest' if nearest else 'It has'}: {names}. get_scene_info lists and searches them all."
