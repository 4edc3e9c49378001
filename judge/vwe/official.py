"""The files that upstream's scorer writes: each case's verified trajectory, and its report on a run."""

from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from ...benchmark_data.task import Task
from ...benchmark_data.vwe.cases import SCOPE, Route, route_of
from ...common.errors import InputError
from ...common.files import write_json
from ...common.reading import read_json
from ..result import Result
from .rules import Verification
from .scoring import is_pass

VERIFIED, REPORT = "sft_trajectory_verified.json", "verification_report.json"
_VERSIONS: dict[Route, tuple[str, str]] = {
    "verified": ("verified", "v1"),
    "unverified": ("unverified", "v2"),
    "generate": ("onestep_scene", "onestep_scene_v1"),
}
_NAMES_KEPT = 10


def scope_violation(verification: Verification) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for word, entries in (("delete", verification.removed), ("add", verification.added)):
        found[f"illegal_{word}_count"] = len(entries)
        found[f"illegal_{word}_names"] = [each.get("name") for each in entries[:_NAMES_KEPT]]
    return found


def write_verified(folder: Path, task: Task, result: Result, stored: Mapping[str, Any]) -> None:
    """`stored` is the trajectory, with any `reward_info` that the verdicts alone do not give. No score is null."""
    route, reward = route_of(task.rubric), None if result.score is None else round(result.score / 100, 4)
    passes = {each.id: {"pass": 1, "fail": 0}.get(each.verdict) for each in result.criteria}
    info: dict[str, Any] = dict(stored.get("reward_info", {})) | dict(
        zip(("verifier_type", "verifier_version"), _VERSIONS[route], strict=True)
    )
    info |= {"route": route, "query_tag": task.rubric.get("query_tag", ""), "total_reward": reward, "soft_reward": 0.0}
    info |= {"error": result.error} if result.error else {}
    if route == "verified":
        rules = [each for each in result.criteria if each.id != SCOPE]
        kinds = (each.get("type") for each in task.rubric.get("verification_criteria") or ())
        listed = [
            {"type": kind, "pass": each.verdict == "pass", "reason": each.evidence}
            for kind, each in zip(kinds, rules, strict=False)
        ]
        info |= {"hard_reward": reward, "pass_count": sum(each["pass"] for each in listed), "total_count": len(rules)}
        info |= {"criteria_results": listed} | ({} if rules else {"error": "no verification_criteria"})
    else:
        info |= {key: info.get(key, {}) | {"pass": passed} for key, passed in passes.items()}
        info |= {
            "hard_pass": is_pass(result),
            "hard_summary": " ".join(f"{each.id}:{each.verdict}" for each in result.criteria),
        }
    write_json(folder / VERIFIED, {**stored, "reward_info": info})


def stored_verified(folder: Path) -> dict[str, Any]:
    try:
        return stored if isinstance(stored := read_json(folder / VERIFIED), dict) else {}
    except InputError:
        return {}


def write_report(folder: Path, tasks: Mapping[str, Task], results: Mapping[str, Result]) -> None:
    """Unlike upstream's, it keeps crashed cases in the averages, and has none while a case is without a score."""
    cases = []
    for name, task in tasks.items():
        result, route = results.get(name), route_of(task.rubric)
        case = {"case_name": name, "route": route, "query_tag": task.rubric.get("query_tag", "")}
        case["total_reward"] = None if result is None or result.score is None else round(result.score / 100, 4)
        case["perfect" if route == "verified" else "hard_pass"] = is_pass(result)
        verdicts = {
            each.id: {"pass": {"pass": 1, "fail": 0}.get(each.verdict)} for each in (result.criteria if result else ())
        }
        case |= {} if route == "verified" else {"hard_result": verdicts}
        cases.append(case | ({"error": result.error} if result and result.error else {}))
    by_route = {}
    for route in _VERSIONS:
        some, word = (
            [each for each in cases if each["route"] == route],
            "perfect" if route == "verified" else "hard_pass",
        )
        by_route[route] = {"n": len(some), "avg_reward": _mean(some), word: sum(bool(each[word]) for each in some)}
    summary = {"total_cases": len(cases), "avg_reward": _mean(cases), "by_route": by_route}
    write_json(folder / REPORT, {"summary": summary, "cases": cases})


def _mean(cases: list[dict[str, Any]]) -> float | None:
    rewards = [each["total_reward"] for each in cases]
    return None if None in rewards or not rewards else round(fmean(rewards), 4)
