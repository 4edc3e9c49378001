"""A task's checks, from its rubric and from a side file."""

from pathlib import Path

from ...benchmark_data.task import Task
from ...common.schema import validate
from ..side_files import match_id, read_side_file
from .schema import Check, CheckFile, InlineChecks


def load_checks(task: Task, side_file: Path | None) -> dict[str, list[Check]]:
    """The checks of each criterion. Where a side file speaks of a criterion, it replaces the rubric's own."""
    checks = {
        criterion.id: validate(InlineChecks, criterion.record, f"{task.source}, {criterion.id}").checks
        for criterion in task.criteria
    }
    if side_file is not None:
        written = validate(CheckFile, read_side_file(side_file, task.task_id), str(side_file))
        for criterion_id, replacement in written.criteria.items():
            checks[match_id(criterion_id, checks, "criterion", side_file)] = replacement
    return checks
