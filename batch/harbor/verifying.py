"""Our result as a Harbor verifier's files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ...benchmark_data.datasets import load_tasks
from ...common.errors import WorldwrightError
from ...common.files import remove, write_json

_REWARDS = {"reward": "score", "rubric_score": "rubric_score", "dimension_score": "dimension_score"}


def verify_trial(tests: Path, exports: Path, logs: Path, evaluate: Callable[..., Mapping[str, Any]]) -> dict[str, Any]:
    """Without a score there is no `reward.json`, so Harbor counts the trial as an error, and not as a zero."""
    remove(logs / "reward.json")
    write_json(logs / "metrics.json", {"ok": False, "status": "running"})
    try:
        [task] = load_tasks(tests / "dataset")
        named = (exports / f"{task.task_id}{suffix}" for suffix in (".zip", "", ".blend"))
        submission = next((each for each in named if each.exists()), exports)
        assets = tests / "assets" if (tests / "assets").is_dir() else None
        [result] = evaluate(logs / "run", dataset=tests / "dataset", submission=submission, assets=assets, resume=True)[
            "results"
        ]
    except WorldwrightError as error:
        result = {"ok": False, "status": "error", "score": None, "error": str(error)}
    write_json(logs / "metrics.json", result)
    if result["score"] is not None:
        is_failed = result["status"] == "failed"
        rewards = {
            name: (result[key] or 0) / 100 for name, key in _REWARDS.items() if result[key] is not None or is_failed
        }
        write_json(logs / "reward.json", rewards)
    return dict(result)
