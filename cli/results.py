"""Results and summaries, for people."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..batch.run_folder import RunFolder
from .console import plain, print_table, say, warn
from .findings import print_findings

_STYLES = {"pass": "green", "scored": "green", "fail": "red", "failed": "red", "error": "magenta"}
_Json = Mapping[str, Any]


def print_result_line(result: _Json, was_kept: bool) -> None:
    status = plain(f"{result['status']:<8}", _STYLES.get(result["status"], "yellow"))
    verdicts = Counter(criterion["verdict"] for criterion in result["criteria"])
    tally = ", ".join(f"{verdicts[word]} {word}" for word in ("pass", "fail", "unjudged") if verdicts[word])
    detail = f"{_score(result['score'], result):<14}{result['error'] or tally}{' (kept)' if was_kept else ''}"
    say(plain(f"{result['task_id']}  ", "bold") + status + plain(f" {detail}"))
    for warning in result["warnings"]:
        warn(warning)


def print_criteria(result: _Json) -> None:
    if result["error"]:
        return
    rows = [
        (
            criterion["id"],
            plain(criterion["verdict"], _STYLES.get(criterion["verdict"], "yellow")),
            plain(criterion["criterion"]) + plain(f"\n{criterion['evidence']}", "dim"),
        )
        for criterion in result["criteria"]
    ]
    say()
    print_table(("Criterion", "Verdict", "Demand and evidence"), rows)


def print_summary(summary: _Json, output: Path) -> None:
    """A single task's findings, the score, and where to look next."""
    overall, results = summary["overall"], summary["results"]
    if len(results) == 1 and not results[0]["error"]:
        say()
        print_findings(results[0]["findings"])
    say()
    label = "Score" if overall["task_count"] == 1 else f"Mean score of {overall['task_count']} tasks"
    say(f"{label}: {_score(overall['mean_score'], overall)}", "bold")
    partial = [result for result in results if result["status"] == "partial"]
    if partial:
        criteria = sum(criterion["verdict"] == "unjudged" for result in partial for criterion in result["criteria"])
        ratings = sum(rating["score"] is None for result in partial for rating in result["dimensions"])
        say(f"Unjudged criteria: {criteria}. Unrated dimensions: {ratings}.")
        say("To close the range, evaluate again with the same flags and --resume --verdicts FILE.")
    if overall["errors"]:
        say(f"Tasks that ended in an error, and have no score: {overall['errors']}. --resume tries them again.")
    say(f"Results and evidence: {output}")
    if (report := RunFolder(output).report).is_file():
        print_report_path(report)


def print_report_path(report: Path) -> None:
    say(plain("Report: ") + plain(report, "bold"))


def exit_status(summary: _Json) -> int:
    return 2 if summary["overall"]["failed"] or summary["overall"]["errors"] else 0


def _score(score: float | None, bounds: _Json) -> str:
    if score is not None:
        return f"{score:.1f}"
    return "no score" if bounds["score_min"] is None else f"{bounds['score_min']:.1f} to {bounds['score_max']:.1f}"
