"""Results and summaries, for people."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..batch.run_folder import RunFolder
from ..judge.result import rollout_name
from ..llm.messages import Usage
from .console import plain, print_table, say, warn
from .findings import print_findings

_STYLES = {"pass": "green", "scored": "green", "fail": "red", "failed": "red", "error": "magenta"}
_Json = Mapping[str, Any]


def print_result_line(result: _Json, was_kept: bool) -> None:
    status = plain(f"{result['status']:<8}", _STYLES.get(result["status"], "yellow"))
    verdicts = Counter(criterion["verdict"] for criterion in result["criteria"])
    tally = ", ".join(f"{verdicts[word]} {word}" for word in ("pass", "fail", "unjudged") if verdicts[word])
    detail = f"{_score(result['score'], result):<14}{result['error'] or tally}{' (kept)' if was_kept else ''}"
    say(plain(f"{rollout_name(result['task_id'], result['rollout'])}  ", "bold") + status + plain(f" {detail}"))
    for warning in result["warnings"]:
        warn(warning)


def print_criteria(result: _Json) -> None:
    if result["error"] and not result["models"]:
        return
    rows = [
        (
            criterion["id"],
            plain(criterion["verdict"], _STYLES.get(criterion["verdict"], "yellow")),
            plain(criterion["criterion"])
            + plain(f"\n{criterion['evidence']}", "dim")
            + plain(_doubts(criterion), "yellow"),
        )
        for criterion in result["criteria"]
    ]
    say()
    print_table(("Criterion", "Verdict", "Demand and evidence"), rows)
    if ratings := [
        (each["id"], each["score"] or "unrated", each["evidence"]) for each in result["dimensions"] if each["mark"]
    ]:
        say()
        print_table(("Dimension", "Rating", "Reasons"), ratings)


def print_summary(summary: _Json, output: Path) -> None:
    """A single task's findings, the score, and where to look next."""
    overall, results = summary["overall"], summary["results"]
    if len(results) == 1 and not results[0]["error"]:
        say()
        print_findings(results[0]["findings"])
    say()
    label = "Score" if overall["task_count"] == 1 else f"Mean score of {overall['task_count']} tasks"
    say(f"{label}: {_score(overall['mean_score'], overall)}", "bold")
    if overall["task_count"] > 1 and (rates := summary.get("pass_at_1")):
        _print_rates(rates)
    if figures := {name: value for name, value in summary.get("metrics", {}).items() if value is not None}:
        say(", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in figures.items()), "dim")
    partial = [result for result in results if result["status"] == "partial"]
    if partial:
        criteria = sum(criterion["verdict"] == "unjudged" for result in partial for criterion in result["criteria"])
        ratings = sum(rating["score"] is None for result in partial for rating in result["dimensions"])
        say(f"Unjudged criteria: {criteria}." + f" Unrated dimensions: {ratings}." * bool(partial[0]["dimensions"]))
        way = (
            "--resume, which asks only for the rest, or add"
            if partial[0]["models"]
            else "--resume, and --judge-model MODEL or"
        )
        say(f"To close the range, evaluate again with the same flags and {way} --verdicts FILE.")
    if any(result["models"] for result in results):
        _print_models(summary)
    if overall["errors"]:
        say(f"Tasks that ended in an error, and have no score: {overall['errors']}. --resume tries them again.")
    say(f"Results and evidence: {output}")
    if (report := RunFolder(output).report).is_file():
        print_report_path(report)


def _print_rates(rates: _Json) -> None:
    groups = [
        ("all", rates["overall"]),
        *(pair for key, some in rates.items() if key != "overall" for pair in some.items()),
    ]
    rows = [
        (
            name,
            f"{each['passed']} of {each['cases']}",
            _score(each["rate"], {f"score_{end}": each[f"rate_{end}"] for end in ("min", "max")}),
        )
        for name, each in groups
    ]
    print_table(("Cases", "Passed", "Pass@1, %"), rows)


def _print_models(summary: _Json) -> None:
    criteria = [criterion for result in summary["results"] for criterion in result["criteria"]]
    split, disputed = (sum(bool(criterion[mark]) for criterion in criteria) for mark in ("split", "dispute"))
    if split or disputed:
        say(f"Criteria on which votes split: {split}. On which the judges or checks disagree: {disputed}.")
    spent, usage = Usage(**summary["spent"]), Usage(**summary["usage"])
    stored = f" The results rest on {usage}." * (usage.calls > spent.calls)
    say(f"Asked of models now: {spent if spent.calls else 'nothing'}.{stored}")


def _doubts(criterion: _Json) -> str:
    return "\nThe votes were split." * criterion["split"] + (criterion["dispute"] and f"\n{criterion['dispute']}")


def print_report_path(report: Path) -> None:
    say(plain("Report: ") + plain(report, "bold"))


def exit_status(summary: _Json) -> int:
    return 2 if summary["overall"]["failed"] or summary["overall"]["errors"] else 0


def _score(score: float | None, bounds: _Json) -> str:
    if score is not None:
        return f"{score:.1f}"
    return "no score" if bounds["score_min"] is None else f"{bounds['score_min']:.1f} to {bounds['score_max']:.1f}"
