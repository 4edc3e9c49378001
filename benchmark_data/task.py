"""A task as the rest of the program sees it, whichever benchmark and layout it came from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import IO, Any, Literal

ResourceRole = Literal["attachment", "reference_image", "reference_video", "supplement", "judge_reference_image"]
SHOWN_TO_BUILDER: tuple[ResourceRole, ...] = ("attachment", "reference_image", "reference_video")


@dataclass(frozen=True)
class Criterion:
    id: str
    text: str
    weight: int
    record: Mapping[str, Any]
    """The criterion as it was stored, with its `checks` and any keys that we do not know."""


@dataclass(frozen=True)
class Resource:
    """A file that belongs to a task. It may lie in a folder, in a ZIP or in a Base64 table."""

    role: ResourceRole
    path: str
    """Relative to the task's folder."""
    size: int | None
    sha256: str | None
    open: Callable[[], IO[bytes]] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Task:
    task_id: str
    """Safe as a file name."""
    benchmark: str
    modality: str
    brief: str
    criteria: tuple[Criterion, ...]
    resources: tuple[Resource, ...]
    record: Mapping[str, Any]
    """The task as it was stored, with any keys that we do not know."""
    rubric: Mapping[str, Any]
    """The rubric as it was stored, likewise."""
    source: str
    """The rubric's file, for messages."""
