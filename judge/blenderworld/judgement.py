"""A complete result in the shape of the official evaluator's `judgement.json`, for tools that read those."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from ...benchmark_data.task import Task
from ..result import JudgedCriterion, Result

JUDGEMENT = "evaluation/judge_vlm/judgement.json"


def official_judgement(task: Task, result: Result) -> dict[str, Any]:
    criteria, sums = result.criteria, _sums(result.criteria)
    judges = sorted({judge for each in (*criteria, *result.dimensions) if (judge := getattr(each, "judge", None))})
    views, images = ([picture.path for picture in pictures] for pictures in (result.views, result.images))
    return {
        "ok": True,
        "created_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "model": ", ".join(judges),
        "reference_image_files": [picture.path for picture in result.references],
        "rendered_image_files": views,
        "extra_image_files": images,
        "image_files": views + images,
        "rubric_scores": [
            {"id": each.id, "score": int(each.verdict == "pass"), "evidence": each.evidence, "judge": each.judge}
            for each in criteria
        ],
        "rubric_count": len(criteria),
        "score": sums["raw_pass"],
        "max_score": len(criteria),
        "normalized_score": sums["raw_pass"] / len(criteria),
        "passed_count": sums["raw_pass"],
        "failed_count": len(criteria) - sums["raw_pass"],
        **sums,
        "score_summary": {
            **sums,
            "missing_scores": [],
            "extra_scores": [],
            "by_category": _sums_by(task, criteria, "category_v2", "category"),
            "by_importance": _sums_by(task, criteria, "importance"),
        },
        "dimension_scores": [
            {"id": each.id, "score": each.score, "reasons": each.evidence} for each in result.dimensions
        ],
        "dimension_missing": [],
        "dimension_pass": True,
        "dimension_weight": 0.5,
        "rubric_score_0_100": result.rubric_score,
        "dimension_score_0_100": result.dimension_score,
        "fused_score_0_100": result.score,
        "cap_applied": False,
        "cap_reason": "",
    }


def _sums(criteria: Sequence[JudgedCriterion]) -> dict[str, float]:
    passed = [each for each in criteria if each.verdict == "pass"]
    weight_passed, weight = (sum(each.weight for each in some) for some in (passed, criteria))
    return {
        "raw_pass": len(passed),
        "raw_total": len(criteria),
        "raw_score_0_100": 100 * len(passed) / len(criteria),
        "weighted_pass": weight_passed,
        "weighted_total": weight,
        "weighted_score_0_100": 100 * weight_passed / weight,
    }


def _sums_by(task: Task, criteria: Sequence[JudgedCriterion], *keys: str) -> dict[str, dict[str, float]]:
    groups = defaultdict(list)
    for stored, judged in zip(task.criteria, criteria, strict=True):
        groups[next((str(stored.record[key]) for key in keys if stored.record.get(key)), "unknown")].append(judged)
    return {name: _sums(members) for name, members in groups.items()}
