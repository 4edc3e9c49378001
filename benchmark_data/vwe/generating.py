"""Making verified cases from any world. The same seed gives the same cases."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from ...common.errors import InputError
from ...common.files import staged, write_json
from ..resources import copy_resources
from ..rotations import degrees_of
from ..task import Task
from . import cases
from .edits import EDITS
from .maps import Entry, Map, distance, fault_of, fixed_entries, is_nested
from .world import World

Language = Literal["en", "zh"]
KINDS = ("add", "delete", "move", "rotate")
MOST_CASES = 100_000
_APART = 1.1
"""From a namesake, in metres. The verifier would confuse nearer ones."""
_RADIUS, _TRIES = 1.0, 60
_WORDS = {
    "add": ("Add one {name} at {to}.", "在 {to} 添加一个{name}。"),
    "delete": ("Delete the {name} at {pos}.", "删除位于 {pos} 的{name}。"),
    "move": ("Move the {name} at {pos} to {to}.", "把位于 {pos} 的{name}移动到 {to}。"),
    "rotate": (
        "Turn the {name} at {pos} so that its z rotation is {yaw}°.",
        "把位于 {pos} 的{name}的 z 轴旋转角设为 {yaw}°。",
    ),
}


@dataclass(frozen=True)
class _Change:
    words: dict[str, Any]
    rule: dict[str, Any]
    tool: str
    item: Any


def generate_query(world: World, seed: str, kinds: Sequence[str], language: Language = "en") -> dict[str, Any]:
    """One edit of each of `kinds`, each to another entry. `intended_calls` makes them, and `gt_map` is the result."""
    chance, maker = random.Random(seed), _Maker(world, random.Random(f"{seed} places"))
    subjects = maker.subjects()
    if len(subjects) < len(kinds):
        raise InputError("has too few fixed entries that are in its palette and stand apart from their namesakes")
    changes = [
        maker.by_kind[kind](entry) for kind, entry in zip(kinds, chance.sample(subjects, len(kinds)), strict=True)
    ]
    sentences = [_WORDS[kind][language == "zh"].format(**each.words) for kind, each in zip(kinds, changes, strict=True)]
    return {
        "task_setting": "refine",
        "verifier_type": "verified",
        "synthetic": True,
        "language": language,
        "query_type": f"synthetic {kinds[0] if len(set(kinds)) == 1 else 'mixed'}",
        "description": " ".join(sentences),
        "verification_criteria": [each.rule for each in changes],
        "intended_calls": [
            {"name": each.tool, "arguments": {"modified_data" if each.tool in KINDS else "corrections": [each.item]}}
            for each in changes
        ],
        "gt_map": reduce(lambda edited, each: EDITS[each.tool](edited, [each.item]), changes, world.map),
    }


def write_cases(
    worlds: Sequence[Task], output: Path, count: int, seed: int, edits: int, language: Language
) -> dict[str, Any]:
    if not (1 <= count <= MOST_CASES and edits >= 1):
        raise InputError(f"--count is from 1 to {MOST_CASES:,}, and --edits 1 or more.")
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output}: already exists. Name a new folder.")
    usable, warnings = _usable(worlds, edits)
    names = [f"synthetic_{number + 1:0{max(3, len(str(count)))}}" for number in range(count)]
    with staged(output.resolve()) as draft:
        for number, name in enumerate(names):
            chance = random.Random(f"{seed} {number}")
            task, world = chance.choice(usable)
            kinds = [KINDS[number % len(KINDS)], *chance.choices(KINDS, k=chance.randrange(edits))]
            query = generate_query(world, f"{seed} {number}", kinds, language)
            write_json(
                draft / name / cases.QUERY, {"theme": task.rubric.get("theme", ""), "seed_world": task.task_id} | query
            )
            copy_resources((each for each in task.resources if each.role == "attachment"), draft / name)
    return {"output": str(output.resolve()), "task_ids": names, "worlds": len(usable), "warnings": warnings}


def _usable(worlds: Sequence[Task], edits: int) -> tuple[list[tuple[Task, World]], list[str]]:
    usable, warnings = [], []
    for task in worlds:
        if task.benchmark == cases.NAME and not (world := cases.starting_world(task)).is_construction:
            try:
                generate_query(world, "", ["delete"] * edits)
                usable.append((task, world))
            except InputError as error:
                warnings.append(f"{task.task_id} {error}, so it is left out.")
    if not usable:
        raise InputError(" ".join(warnings[:3]) or "There is no world there. Name a folder with an init_map.json.")
    return usable, warnings


class _Maker:
    def __init__(self, world: World, chance: random.Random) -> None:
        self._world, self._chance = world, chance
        self._entries = [each for each in fixed_entries(world.map) if not fault_of(each)]
        self._taken: list[Entry] = []
        self.by_kind: dict[str, Callable[[Entry], _Change]] = dict(
            zip(KINDS, (self._add, self._delete, self._move, self._rotate), strict=True)
        )

    def subjects(self) -> list[Entry]:
        """Not the ground, which everything else stands on."""
        return [each for each in self._entries if self._is_apart(each) and not self._is_ground(each)]

    def _is_apart(self, entry: Entry) -> bool:
        namesakes = (each for each in self._entries if each is not entry and each["name"] == entry["name"])
        is_plain = entry["name"] in self._world.palette and not is_nested(entry["Extend"])
        return is_plain and all(distance(each["pos"], entry["pos"]) > _APART for each in namesakes)

    def _is_ground(self, entry: Entry) -> bool:
        return sum(distance(each["pos"][:2], entry["pos"]) < min(entry["Extend"][:2]) / 2 for each in self._entries) > 4

    def _add(self, like: Entry) -> _Change:
        name, to = like["name"], self._free_place(like)
        rule = {"type": "proximity", "expected_element_name": name, "expected_pos": to, "acceptance_radius": _RADIUS}
        item = {"name": name, "type_id": self._world.palette[name]["typeId"], "pos": to, "Extend": like["Extend"]}
        return _Change({"name": name, "to": to}, rule, "add", item)

    def _delete(self, entry: Entry) -> _Change:
        rule = {"type": "exact_match", "expected_name": entry["name"], "expected_pos": entry["pos"]}
        return _Change(entry, rule, "delete", entry)

    def _move(self, entry: Entry) -> _Change:
        to = self._free_place(entry)
        rule = {
            "type": "position_delta",
            "element_name": entry["name"],
            "original_pos": entry["pos"],
            "expected_pos": to,
        }
        return _Change(entry | {"to": to}, rule, "rotation_and_translation", _correction(entry, pos=to))

    def _rotate(self, entry: Entry) -> _Change:
        *tilt, yaw = entry.get("rotate") or [
            round(each, 2) + 0 for each in degrees_of(self._world.palette[entry["name"]]["rot"])
        ]
        turned = [*tilt, (5 * round(yaw / 5) + self._chance.choice((45, 90, 135, 180, 225, 270))) % 360]
        rule = {
            "type": "rotation_z",
            "element_name": entry["name"],
            "original_pos": entry["pos"],
            "expected_rotate": turned,
        }
        return _Change(entry | {"yaw": turned[2]}, rule, "rotation_and_translation", _correction(entry, rotate=turned))

    def _free_place(self, entry: Entry) -> list[float]:
        """Among the others if there is room, and never where a namesake would already do."""
        others = [each for each in (*self._entries, *self._taken) if not is_nested(each["Extend"])]
        solid = [each for each in others if not self._is_ground(each)]
        spans = [(min(axis), max(axis)) for axis in zip(*(each["pos"][:2] for each in others), strict=True)]
        for tried in range(100 * _TRIES):
            margin = tried // _TRIES * max(1, *entry["Extend"][:2])
            to = [
                *(round(self._chance.uniform(low - margin, high + margin), 1) for low, high in spans),
                entry["pos"][2],
            ]
            is_clear = all(distance(each["pos"][:2], to) > _radius(each) + _radius(entry) for each in solid)
            if is_clear and all(
                distance(each["pos"], to) > 2 * _APART for each in others if each["name"] == entry["name"]
            ):
                self._taken.append(entry | {"pos": to})
                return to
        raise InputError("The world has no free place left. Use another.")


def _radius(entry: Entry) -> float:
    return math.hypot(*entry["Extend"][:2]) / 2


def _correction(entry: Entry, **changes: Any) -> Map:
    return {"original_data": entry, "modified_data": entry | changes}
