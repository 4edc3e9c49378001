"""The starter cases, all synthetic. Their files are made only when they are opened."""

import io
import json
from collections.abc import Callable
from typing import Any

from ..task import Resource, Task
from ..vwe import cases
from ..vwe.maps import Entry
from . import worlds


def starter_cases() -> list[Task]:
    village = _verified(
        "Tidy the village",
        "Remove the crate by the market stall. Move the bench 3 m along "
        "+y, and plant one birch tree at x = 24.5, y = 23.5.",
        {"type": "exact_match", "expected_name": "crate", "expected_pos": [22.3, 14, 0]},
        {
            "type": "position_delta",
            "element_name": "bench",
            "original_pos": [16.8, 23, 0],
            "expected_pos": [16.8, 26, 0],
        },
        {
            "type": "proximity",
            "expected_element_name": "birch tree",
            "expected_pos": [24.5, 23.5, 0],
            "acceptance_radius": 1,
        },
    )
    farm = _verified(
        "整理农场",
        "把手推车 (cart) 的 z 轴旋转角设为 120°，并删除树桩 (tree stump)。",
        {"type": "rotation_z", "element_name": "cart", "original_pos": [19, 18.5, 0], "expected_rotate": [0, 0, 120]},
        {"type": "exact_match", "expected_name": "tree stump", "expected_pos": [15.6, 26.5, 0]},
    )
    oasis = {
        "title": "A livelier oasis",
        "description": "This camp feels abandoned. Make it a trading stop where caravans would want to stay.",
    }
    hamlet = {"title": "Build a forest hamlet", "task_setting": "generate", "theme": "forest"}
    hamlet["user_query"] = (
        "Build a woodcutters' hamlet: two or three huts around a campfire, ringed by pines, with a pond to one side."
    )
    return [
        _case("village_edit", village, worlds.VILLAGE),
        _case("farm_edit", farm | {"language": "zh"}, worlds.FARM),
        _case("oasis_refine", oasis, worlds.OASIS),
        _case("hamlet_build", hamlet, None),
    ]


def _verified(title: str, request: str, *rules: Entry) -> dict[str, Any]:
    return {"title": title, "verifier_type": "verified", "description": request, "verification_criteria": list(rules)}


def _case(task_id: str, query: dict[str, Any], seed: worlds.Seed | None) -> Task:
    usual = {"task_setting": "refine", "synthetic": True, "query_type": "starter", "language": "en"}
    files = {cases.INIT_MAP: seed.map, cases.PALETTE: worlds.palette, cases.CAMERAS: seed.cameras} if seed else {}
    resources = [_file(name, make) for name, make in files.items()]
    return cases.make_task(
        task_id, usual | ({"theme": seed.theme} if seed else {}) | query, resources, f"{task_id}/{cases.QUERY}"
    )


def _file(name: str, make: Callable[[], Any]) -> Resource:
    return Resource(
        "attachment", name, None, None, lambda: io.BytesIO(json.dumps(make(), ensure_ascii=False, indent=1).encode())
    )
