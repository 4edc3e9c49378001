"""Comparing runs and verdicts, from their stored files alone."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any

from ... import __version__
from ...common.progress import OnProgress, ignore_progress
from . import caveats
from .agreement import between_sources, within_run
from .leaderboard import choose_entrants, rank
from .reading import read_sources
from .sources import Source, pool_tasks
from .statistics import CONFIDENCE, FEWEST_TO_RESAMPLE, RESAMPLES, SEED
from .writing import FORMAT, FORMAT_VERSION, PAGE, check_output, write_comparison

DEFAULT_OUTPUT = Path("runs/comparison")


def compare(
    paths: Sequence[Path],
    output: Path | None = None,
    *,
    include_practice: bool = False,
    on_progress: OnProgress = ignore_progress,
) -> dict[str, Any]:
    """Write the page, the JSON and the CSV into `output`. Returns what the JSON holds."""
    output, stored = output or DEFAULT_OUTPUT, read_sources(paths, on_progress)
    check_output(output, stored)
    sources = stored if include_practice else list(map(_without_practice, stored))
    tasks = pool_tasks(stored)
    entrants, common = choose_entrants(sources)
    comparison = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "worldwright": __version__,
        "report": str(output.absolute() / PAGE),
        "disclaimer": "No figure here is an official leaderboard figure.",
        "include_practice": include_practice,
        "bootstrap": {"seed": SEED, "resamples": RESAMPLES, "confidence": CONFIDENCE, "fewest": FEWEST_TO_RESAMPLE},
        "caveats": [
            *caveats.of_practice(stored, included=include_practice),
            *caveats.of_coverage(sources, entrants, common),
            *caveats.of_fairness(entrants, common),
        ],
        "sources": list(map(_describe, sources, stored)),
        "common_tasks": [tasks[key].task_id for key in common],
        "leaderboard": rank(entrants, {key: tasks[key] for key in common}),
        "agreement": [between_sources(first, second, tasks) for first, second in combinations(sources, 2)],
        "within_runs": [pair for source in sources for pair in within_run(source)],
    }
    write_comparison(comparison, output)
    return comparison


def _without_practice(source: Source) -> Source:
    """What a run of nothing but practice has yet to judge would be practice too."""
    kept = {key: entry for key, entry in source.entries.items() if not entry.is_practice}
    only_practice = len(kept) < len(source.entries) and all(entry.status == "pending" for entry in kept.values())
    return replace(source, entries={} if only_practice else kept)


def _describe(source: Source, stored: Source) -> dict[str, Any]:
    entries = source.entries.values()
    return {
        "name": source.name,
        "kind": source.kind,
        "task_count": len(entries),
        "left_out": len(stored.entries) - len(entries),
        "builders": sorted({entry.builder for entry in entries if entry.builder}),
        "judges": sorted({judge for entry in entries for judge in entry.judges}),
    }
