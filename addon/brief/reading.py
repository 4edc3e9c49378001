"""The brief's properties as plain data, which any thread may hold. Reading touches no file and never fails."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy

from .criterion import WEIGHTS
from .properties import brief_of, path_of

if TYPE_CHECKING:
    from ...bridge.attempts import AttemptRecord
    from ...judge.checks.picking import Picked
    from ...mcp_server.attempt import Attempt
    from ...mcp_server.own_brief import OwnBrief, OwnCriterion


def own_task(scene: bpy.types.Scene) -> Callable[["AttemptRecord", Path], "Attempt"] | None:
    """For a scene with a brief of its own: work, for any thread, that writes it as a task and resumes the attempt."""
    return read_brief(brief).resume if (brief := brief_of(scene)) else None


def read_brief(brief: Any) -> "OwnBrief":
    from ...mcp_server.own_brief import OwnBrief

    criteria, references = list(map(read_criterion, brief.criteria)), list(map(path_of, brief.references))
    return OwnBrief(brief.title, read_text(brief), criteria, references, brief.format_version)


def read_text(brief: Any) -> str:
    return brief.text.as_string() if brief.text else brief.words


def read_criterion(criterion: Any) -> "OwnCriterion":
    from ...judge.checks.presets import FIXED, WITH_FIELDS
    from ...mcp_server.own_brief import OwnCriterion

    kind = criterion.kind.lower()
    preset = (
        WITH_FIELDS[kind](*(_value(criterion, name) for name in field_names(kind))) if kind in WITH_FIELDS else None
    )
    weight = WEIGHTS.get(criterion.importance, 1)
    return OwnCriterion(f"R{criterion.number:02}", criterion.wording, weight, preset or FIXED.get(kind))


def field_names(kind: str) -> list[str]:
    from ...judge.checks.presets import WITH_FIELDS

    preset: Any = WITH_FIELDS.get(kind.lower())
    return [field.name for field in dataclasses.fields(preset)] if preset else []


def _value(criterion: Any, name: str) -> Any:
    if name == "picked":
        return _picked(criterion) if criterion.of == "OBJECT" else None
    value = getattr(criterion, name)
    return value.lower() if criterion.bl_rna.properties[name].type == "ENUM" else value


def _picked(criterion: Any) -> "Picked":
    from ...judge.checks.picking import Picked

    target, names = criterion.target, criterion.id_data.objects.keys()
    if target is None or target.name not in names:  # a deleted object lives on for as long as we point at it
        return Picked("")
    names.remove(target.name)
    return Picked(target.name, tuple(names))
