"""A comparison of runs, for people."""

from collections.abc import Mapping
from typing import Any

from .console import print_table, say, warn

_Json = Mapping[str, Any]
_NONE = "-"


def print_comparison(comparison: _Json) -> None:
    """The overall leaderboard and each pair's agreement. The page has the rest."""
    for table in comparison["leaderboard"][:1]:
        interval = f"{comparison['bootstrap']['confidence']:.0%} interval"
        print_table(("Rank", "Source", "Mean score", interval, "Tasks"), map(_standing, table["rows"]))
        say()
    pairs = [
        *((f"{pair['first']} and {pair['second']}", pair) for pair in comparison["agreement"]),
        *((f"{pair['source']}: {pair['first']} and {pair['second']}", pair) for pair in comparison["within_runs"]),
    ]
    if rows := [_agreement(label, pair) for label, pair in pairs if any(_counts(pair))]:
        print_table(("Judges", "Agree", "Criteria", "Unjudged", "Kappa", "Spearman", "Submissions"), rows)
        say()
    elif comparison["agreement"]:
        say("There is no agreement to measure: no two sources judged the same submission.")
    for caveat in comparison["caveats"]:
        warn(caveat)
    say(comparison["disclaimer"])


def _standing(row: _Json) -> tuple[str, ...]:
    return (
        _span(row["best_rank"], row["worst_rank"], "d"),
        row["source"],
        _span(row["score_min"], row["score_max"], ".1f"),
        "{:.1f} to {:.1f}".format(*row["interval"]) if row["interval"] else "too few tasks",
        ", ".join(f"{count} {status}" for status, count in row["statuses"].items()),
    )


def _counts(pair: _Json) -> list[int]:
    return [pair[part]["n"] for part in ("criteria", "ratings", "scores") if part in pair]


def _agreement(label: str, pair: _Json) -> tuple[object, ...]:
    criteria, submissions = pair["criteria"], pair.get("submissions", {})
    words = {"same": "the same", "unknown": "not known to be the same", "different": "different, left out"}
    return (
        label,
        _figure(criteria["agreement"], ".1%"),
        criteria["n"],
        criteria["unjudged"],
        _figure(criteria["kappa"], ".2f"),
        _figure(pair.get("scores", {}).get("spearman"), ".2f"),
        "; ".join(f"{len(submissions[sort])} {word}" for sort, word in words.items() if submissions.get(sort)),
    )


def _span(low: float, high: float, form: str) -> str:
    return f"{low:{form}}" if low == high else f"{low:{form}} to {high:{form}}"


def _figure(value: float | None, form: str) -> str:
    return _NONE if value is None else f"{value:{form}}"
