"""A prompt as a task, with the dataset card's settings for its clip."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...common.errors import InputError
from ..motion_checks import CHECKS
from ..names import check_task_id
from ..task import Criterion, Resource, Task
from .prompts import Record

NAME = "code4d"
_INDOORS = re.compile(
    r"\b(indoors?|\w*room|kitchen|office|desk|table(top)?|floor(?<!forest "
    r"floor)(?<!ocean floor)(?<!sea floor))\b|室内|房间|卧室|客厅|厨房|地板|桌",
    re.IGNORECASE,
)
_KINDS = dict.fromkeys(("nature", "natural", "outdoor", "outdoors"), "nature")
_KINDS |= dict.fromkeys(("indoor", "indoors", "interior"), "indoor")
_WHOLE = re.compile(r"\s*([0-9]{1,8})(?:\.0*)?\s*")
_LIMITS = {"width": 16_384, "height": 16_384, "frames": 5000, "samples": 65_536, "fps": 240}


@dataclass(frozen=True)
class ClipSettings:
    width: int = 1920
    height: int = 1080
    frames: int = 240
    samples: int = 128
    fps: int = 24


_BY_KIND = {"nature": ClipSettings(), "indoor": ClipSettings(frames=120, samples=196)}


def make_task(record: Record, number: int, resources: Sequence[Resource], source: str) -> Task:
    stated = str(record.get("id", record.get("task_id", number)))
    try:
        task_id = check_task_id(f"scene_{stated}" if stated.isdecimal() else stated)
    except ValueError as error:
        raise InputError(f"{source}, prompt {number}: {error}.") from None
    guess = "indoor" if _INDOORS.search(record["prompt"]) else "nature"
    if (kind := _KINDS.get(written := str(record.get("scene_type", guess)).strip().lower())) is None:
        raise InputError(f"{source}, {task_id}: scene_type is {written[:40]!r}. Write nature or indoor, or nothing.")
    settings = vars(_BY_KIND[kind]) | {key: record[key] for key in _LIMITS if key in record}
    for key, most in _LIMITS.items():
        whole = _WHOLE.fullmatch(text := str(settings[key]))
        if not (whole and 1 <= int(whole[1]) <= most):
            raise InputError(
                f"{source}, {task_id}: {key} should be a whole number from 1 to {most:,}, not {text[:20]}."
            )
        settings[key] = int(whole[1])
    known = record | {"category": kind} | settings
    criteria = tuple(Criterion(name, check.demand, 1, {}) for name, check in CHECKS.items())
    return Task(task_id, NAME, "text", record["prompt"], criteria, tuple(resources), known, {}, source)


def settings_of(task: Task) -> ClipSettings:
    return ClipSettings(**{key: task.record[key] for key in _LIMITS})
