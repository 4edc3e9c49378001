"""The starter motion tasks. Each example is a list of recipes, with their parameters."""

from typing import Any

from ..task import Task
from .tasks import make_task

Plan = list[tuple[str, dict[str, Any]]]
_STARTERS: dict[str, tuple[str, str, Plan]] = {
    "winter_fire": (
        "A fire in the snow",
        "At dusk, a small fire burns on a stump in a snowy wood, and its light flickers on the trunks around it.",
        [("stump", {}), ("forest", {"SEASON": "winter", "TIME": "dusk", "VIEW": 2.2}), ("fire", {})],
    ),
    "spring_shower": (
        "A spring shower",
        "A shower of rain passes over a spring glade, and gusts rock a tree that is in pink blossom.",
        [
            ("broadleaf", {"LEAVES": (0.9, 0.35, 0.5), "ACCENT": (0.95, 0.75, 0.8)}),
            ("forest", {"SEASON": "spring", "TIME": "storm"}),
            ("rain", {}),
            ("wind", {}),
        ],
    ),
    "runaway_bottle": (
        "The runaway bottle",
        "In the morning sun, an empty green bottle rolls across a bedroom floor.",
        [
            ("bottle", {"GLASS": (0.1, 0.6, 0.15)}),
            ("interior", {"ROOM": "bedroom", "SURFACE": "floor", "LIGHT": "day", "VIEW": 0.5, "AIM": 0.25}),
            ("rolling", {}),
        ],
    ),
}


def starter_clips() -> list[Task]:
    records = (
        {"id": key, "title": title, "prompt": prompt, "frames": 72, "language": "en"}
        for key, (title, prompt, _) in _STARTERS.items()
    )
    return [make_task(record, 1, (), "the starter tasks") for record in records]


def example_plan(task: Task) -> Plan:
    return _STARTERS[task.task_id][2]
