"""Reading one of our run folders."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ...benchmark_data.names import fold
from ...judge.verdicts import Verdict
from ..run_folder import RunFolder
from .sources import ANY_SCORE, Demand, Entry, by_key
from .task_folders import read_stored_task, submission_hashes


def read_our_run(path: Path) -> dict[str, Entry]:
    run = RunFolder(path)
    plan = run.stored_plan()
    return {fold(task_id): _entry(run, task_id, plan) for task_id in plan["task_ids"]}


def _entry(run: RunFolder, task_id: str, plan: dict[str, Any]) -> Entry:
    folder, result = run.task_folder(task_id), run.stored_result(task_id)
    task = read_stored_task(task_id, result.modality if result else "", folder)
    task = replace(task, benchmark=result.benchmark if result else "")
    if result is None:
        return Entry(task, "pending")
    # The result's own wording and weights are what it was scored by, and it has them even with no rubric beside it.
    rubric = {
        fold(each.id): replace(
            task.rubric.get(fold(each.id), Demand(each.id, "", 1)), text=each.criterion, weight=each.weight
        )
        for each in result.criteria
    }
    low, high = result.score_min, result.score_max
    return Entry(
        replace(task, rubric=rubric),
        result.status,
        ANY_SCORE if result.status == "error" or low is None or high is None else (low, high),
        by_key(
            Verdict(each.id, each.verdict, each.judge, each.evidence, each.checks, each.opinions)
            for each in result.criteria
        ),
        {rating.id: rating for rating in result.dimensions},
        submission_hashes(task_id, folder, plan),
        result.builder,
        is_practice=result.mode == "practice" or result.self_judged,
    )
