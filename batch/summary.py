"""A run's results together: `summary.json` and `results.csv`."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from ..benchmark_data.task import Task
from ..common.files import write_json, write_text
from ..judge.benchmark import Benchmark
from ..judge.result import Result
from ..llm.messages import Usage
from .run_folder import FORMAT_VERSION, RunFolder

_OFFICIAL_COLUMNS = ("task_id", "modality", "ok", "score", "rubric_score", "dimension_score", "error")
_COLUMNS = (*_OFFICIAL_COLUMNS, "status", "score_min", "score_max")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_summary(
    run: RunFolder,
    benchmark: Benchmark,
    tasks: Mapping[str, Task],
    results: Mapping[str, Result],
    spent: Usage | None = None,
) -> dict[str, Any]:
    """Both are by the names of the cases. `spent` is what models have cost since the run was last started."""
    rows = [results[name].to_json() for name in tasks if name in results]
    groups = {"overall": list(tasks)}
    for group, members in benchmark.groups(list(tasks.values())).items():
        ids = {task.task_id for task in members}
        groups[group] = [name for name, task in tasks.items() if task.task_id in ids]
    summary = {
        "format_version": FORMAT_VERSION,
        "complete": len(rows) == len(tasks),
        **{name: summarise(list(map(results.get, members))) for name, members in groups.items()},
        **benchmark.summarise(run.path, tasks, results),
        "usage": vars(sum((each.models.usage for each in results.values() if each.models), Usage())),
        "spent": vars(spent or Usage()),
        "results": rows,
    }
    write_json(run.path / "summary.json", summary)
    write_text(run.path / "results.csv", _as_csv(rows))
    return summary


def summarise(results: Sequence[Result | None]) -> dict[str, Any]:
    """None stands for a task that is still to come. Like an error, it could yet score anything."""
    done = [result for result in results if result]
    scores = [result.score for result in done if result.score is not None]
    lows = [result.score_min if result and result.score_min is not None else 0.0 for result in results]
    highs = [result.score_max if result and result.score_max is not None else 100.0 for result in results]
    statuses = Counter(result.status for result in done)
    return {
        "task_count": len(results),
        "completed": len(done),
        "succeeded": statuses["scored"],
        "partial": statuses["partial"],
        "failed": statuses["failed"],
        "errors": statuses["error"],
        "mean_score": fmean(scores) if results and len(scores) == len(results) else None,
        "score_min": fmean(lows) if results else None,
        "score_max": fmean(highs) if results else None,
    }


def _as_csv(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    columns = (*_COLUMNS, "rollout") if any(row["rollout"] for row in rows) else _COLUMNS
    writer.writerow(columns)
    writer.writerows([as_text(row[column]) for column in columns] for row in rows)
    return text.getvalue()


def as_text(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
