"""Writing a run's `report.html`, from its stored files alone."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .. import __version__
from ..common.errors import InputError
from ..common.files import write_text
from ..common.progress import OnProgress, Progress, ignore_progress
from ..common.reading import read_json
from ..judge.checks.running import JUDGE as CHECKS_JUDGE
from ..judge.report.page import render_page
from ..judge.report.tasks import describe_pending_task, describe_task
from ..judge.result import Result
from .examples import BUILDER as EXAMPLE_BUILDER
from .run_folder import RunFolder
from .summary import summarise

_MOST_REPLAYS_INLINE = 24


def write_report(run: RunFolder, on_progress: OnProgress = ignore_progress) -> Path:
    """It covers the tasks of the run's plan, so those that an interruption left out show as such."""
    plan = run.stored_plan()
    results = {task_id: run.stored_result(task_id) for task_id in plan["task_ids"]}
    overall = summarise(list(results.values()))
    summary = _summary(run, overall)
    data = {
        "name": run.path.resolve().name,
        "version": __version__,
        "render": plan.get("render"),
        "example_builder": EXAMPLE_BUILDER,
        "checks_judge": CHECKS_JUDGE,
        "overall": overall,
        "pass_at_1": summary.get("pass_at_1"),
        "metrics": summary.get("metrics"),
        "groups": {name: group for name, group in summary.items() if _is_part(group, overall)},
        "tasks": _describe_tasks(run, results, _dimension_weight(plan), on_progress),
    }
    write_text(run.report, render_page(data))
    return run.report


def _describe_tasks(
    run: RunFolder, results: dict[str, Result | None], dimension_weight: float | None, on_progress: OnProgress
) -> list[dict[str, Any]]:
    def describe(task_id: str) -> dict[str, Any]:
        folder = run.task_folder(task_id)
        if result := results[task_id]:
            return describe_task(
                result, folder, run.path, dimension_weight, is_small_run=len(results) <= _MOST_REPLAYS_INLINE
            )
        return describe_pending_task(task_id, folder, run.path)

    tasks: list[dict[str, Any]] = []
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as threads:  # Pillow decodes without the GIL
        for task in threads.map(describe, results):
            tasks.append(task)
            on_progress(Progress("Writing the report", len(tasks), len(results)))
    return tasks


def _summary(run: RunFolder, overall: dict[str, Any]) -> dict[str, Any]:
    """Empty if a kill left it behind the results."""
    try:
        summary = read_json(run.path / "summary.json")
    except InputError:
        return {}
    return summary if isinstance(summary, dict) and summary.get("overall") == overall else {}


def _is_part(group: Any, overall: dict[str, Any]) -> bool:
    return isinstance(group, dict) and 0 < group.get("task_count", 0) < overall["task_count"]


def _dimension_weight(plan: dict[str, Any]) -> float | None:
    match plan:
        case {"protocol": {"dimension_weight": float(weight)}}:
            return weight
    return None
