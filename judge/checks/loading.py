"""A task's checks and the roles that they name, from its rubric and from a side file."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...benchmark_data.task import Task
from ...common.errors import InputError
from ...common.schema import suggest, validate
from ..side_files import match_id, read_side_file
from .of_scene import MOTION_MEASURES
from .schema import Annotation, Check, CheckFile, InlineChecks, InlineRoles, Role


@dataclass(frozen=True)
class TaskChecks:
    criteria: dict[str, list[Check]]
    roles: dict[str, Role]
    """Only those that a check names."""

    @property
    def need_motion(self) -> bool:
        conditions = (
            each for checks in self.criteria.values() for check in checks for each in (check, check.when) if each
        )
        return any(MOTION_MEASURES.keys() & each.expectations.keys() for each in conditions)

    def to_json(self) -> dict[str, Any]:
        """All that can change a verdict."""
        return {
            "criteria": {key: [each.model_dump(mode="json") for each in self.criteria[key]] for key in self.criteria},
            "roles": {name: role.model_dump(mode="json") for name, role in self.roles.items()},
        }


def load_checks(task: Task, side_file: Path | None) -> TaskChecks:
    """Where a side file speaks of a criterion or a role, it replaces the rubric's own."""
    criteria: dict[str, list[Check]] = {}
    sources: dict[str, str] = {}
    roles: dict[str, Role] = {}
    for criterion in task.criteria:
        source = sources[criterion.id] = f"{task.source}, {criterion.id}"
        criteria[criterion.id] = validate(InlineChecks, criterion.record, source).checks
        if any(check.roles for check in criteria[criterion.id]):  # elsewhere the key may be somebody else's
            for name, role in validate(InlineRoles, criterion.record, source).roles.items():
                if roles.setdefault(name, role) != role:
                    raise InputError(f"{source}: an earlier criterion has another role {name!r}. Rename one of them.")
    if side_file is not None:
        written = validate(CheckFile, read_side_file(side_file, task.task_id), str(side_file))
        roles |= written.roles
        for written_id, entry in written.criteria.items():
            key = match_id(written_id, criteria, "criterion", side_file)
            sources[key] = f"{side_file}, {written_id}"
            criteria[key] = read_entry(entry, sources[key]).checks
    for key, checks in criteria.items():
        demand_roles(checks, roles, sources[key])
    named = (name for checks in criteria.values() for check in checks for name in check.roles)
    return TaskChecks(criteria, {name: roles[name] for name in named})


def read_entry(entry: Any, source: str) -> Annotation:
    """What a side file has under one criterion's id."""
    is_annotated = isinstance(entry, dict) and "of" not in entry and {"criterion", "checks"} & set(entry)
    return validate(Annotation, entry if is_annotated else {"checks": entry}, source)


def demand_roles(checks: Sequence[Check], declared: Collection[str], source: str) -> None:
    for name in (name for check in checks for name in check.roles if name not in declared):
        way_out = suggest(name, declared) if declared else 'Describe it under "roles".'
        raise InputError(f"{source}: the role {name!r} is not declared. {way_out}")
