"""A task's result, as it stands in `result.json`."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

from ..benchmark_data.task import Task
from ..bridge.codec import decode_stored, encode
from ..bridge.findings import Finding
from ..bridge.motion_report import MotionReport
from ..common.errors import InputError
from ..llm.messages import Usage
from .outputs import Output
from .verdicts import CheckResult, Opinion, Rating, Ruling

FORMAT_VERSION = 1

Status = Literal["scored", "partial", "failed", "error"]
Mode = Literal["benchmark", "practice"]


@dataclass(frozen=True)
class JudgedCriterion:
    id: str
    verdict: Ruling
    judge: str | None
    evidence: str
    criterion: str
    weight: int
    checks: list[CheckResult] = field(default_factory=list)
    opinions: list[Opinion] = field(default_factory=list)
    split: bool = False
    dispute: str = ""


@dataclass(frozen=True)
class ModelRecord:
    """How models took part in a result."""

    vision: str | None
    scene: str | None
    votes: int
    usage: Usage
    """Of every answer that the result rests on, replayed or not."""
    spent: Usage
    """The part of that which was not replayed."""
    calls: dict[str, int]
    """By purpose."""
    blind_description: str = ""
    blind_reference_description: str = ""


@dataclass(frozen=True)
class Picture:
    """Paths are relative to the task's folder."""

    name: str
    path: str


@dataclass(frozen=True)
class Clip:
    name: str
    path: str
    frames: list[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    format_version: int = FORMAT_VERSION
    task_id: str
    benchmark: str
    modality: str
    mode: Mode = "benchmark"
    builder: str | None = None
    """Who or what made the submission, where that is known."""
    rollout: int | None = None
    """Which of the agent's tries at the task this is, from 1."""
    self_judged: bool = False
    """Whether some verdicts are the builder's own."""
    status: Status
    ok: bool = False
    score: float | None = None
    score_min: float | None = None
    score_max: float | None = None
    rubric_score: float | None = None
    dimension_score: float | None = None
    error: str = ""
    warnings: list[str] = field(default_factory=list)
    criteria: list[JudgedCriterion] = field(default_factory=list)
    dimensions: list[Rating] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    outputs: list[Output] = field(default_factory=list)
    references: list[Picture] = field(default_factory=list)
    views: list[Picture] = field(default_factory=list)
    images: list[Picture] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)
    motion: MotionReport | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    """Figures that a benchmark gives beside the score."""
    device: str | None = None
    models: ModelRecord | None = None
    inputs_key: str = ""
    """A hash of everything that this result depends on. Resuming keeps the result while that stays the same."""

    @property
    def name(self) -> str:
        return rollout_name(self.task_id, self.rollout)

    @classmethod
    def without_verdicts(cls, task: Task, status: Literal["failed", "error"], cause: str) -> Self:
        """A failed submission scores 0, as upstream. An error of ours has no score at all."""
        score = 0.0 if status == "failed" else None
        return cls(
            task_id=task.task_id,
            benchmark=task.benchmark,
            modality=task.modality,
            status=status,
            score=score,
            score_min=score,
            score_max=score,
            error=cause,
            criteria=[JudgedCriterion(each.id, "unjudged", None, "", each.text, each.weight) for each in task.criteria],
        )

    @classmethod
    def from_json(cls, stored: Any, source: str) -> Self:
        version = stored.get("format_version") if isinstance(stored, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise NewerFormatError(f"{source}: written by a newer Worldwright (format {version}). Upgrade.")
        try:
            return decode_stored(cls, stored)
        except (TypeError, AttributeError):
            raise InputError(f"{source}: not a result of Worldwright. Run `evaluate --resume` to redo it.") from None

    def to_json(self) -> dict[str, Any]:
        return encode(self)


def rollout_name(task_id: str, rollout: int | None) -> str:
    """What its folders and files are called."""
    return task_id if rollout in (None, 1) else f"{task_id}~{rollout}"


class NewerFormatError(InputError):
    """A stored file that we must neither guess at nor overwrite."""
