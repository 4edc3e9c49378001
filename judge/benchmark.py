"""What shared code needs of a benchmark, so that it never has to ask which one it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from ..benchmark_data.task import Task
from ..bridge.views import RenderSettings
from .examiner import Examiner, ViewSet
from .models.jury import Jury
from .result import Result
from .verdicts import Scale


@dataclass(frozen=True)
class Case:
    """One submission to one task, with all that it is to be judged by."""

    task: Task
    submission: Path
    """It may be missing, or broken."""
    folder: Path
    """Where its evidence and result are kept."""
    checks: Path | None
    verdicts: Path | None
    render: RenderSettings | None
    """None to render nothing."""
    obstacle: str = ""
    """Why it cannot be judged, through no fault of the submission's: two files could be it, say."""
    rollout: int | None = None
    builder: str | None = None
    trajectory: Path | None = None
    assets: Path | None = None
    """The library that it was built from. None for the starter kit."""

    @property
    def name(self) -> str:
        return self.folder.name


class Admitted(Protocol):
    """A case whose files have been read and found in order, without Blender."""

    @property
    def submission_hash(self) -> str: ...

    @property
    def inputs(self) -> Any:
        """JSON values that change whenever the result could."""

    @property
    def inventory(self) -> Mapping[str, Any]:
        """What a dry run says of the submission."""

    def will_render(self, examiner: Examiner) -> bool: ...

    def judge(self, examiner: Examiner, jury: Jury | None) -> Result:
        """Gather the evidence, reusing what is stored and still holds, and score it."""


class Benchmark(Protocol):
    """The judging half of a benchmark. `benchmark_data` has the half that loads its tasks.

    A SubmissionError from any step fails the task. Any other error is ours, and leaves it without a score.
    """

    @property
    def profiles(self) -> Mapping[str, RenderSettings]: ...

    @property
    def scale(self) -> Scale: ...

    @property
    def plan_entries(self) -> Mapping[str, Any]:
        """What its own evaluator states in `plan.json`."""

    def find_submission(self, folder: Path, task: Task) -> Path:
        """The task's submission in a folder of them, or else where it should have been."""

    def admit(self, case: Case) -> Admitted: ...

    def clear_verdicts(self, case: Case) -> None:
        """Remove what it wrote of an earlier result, which is about to be replaced. Evidence stays."""

    def amend(self, task: Task, result: Result, verdicts: Path, folder: Path) -> Result:
        """A stored result, with these verdicts in place of any that were given before. It needs no Blender."""

    def score_verdicts(self, task: Task, verdicts: Path) -> Mapping[str, Any]:
        """The score that a file of verdicts gives by itself."""

    def groups(self, tasks: Sequence[Task]) -> Mapping[str, Sequence[Task]]:
        """The sets of tasks whose means a summary gives, beside the overall one."""

    def summarise(self, folder: Path, tasks: Mapping[str, Task], results: Mapping[str, Result]) -> Mapping[str, Any]:
        """What it adds to a run's summary. It may also write files of its own in the run's folder."""

    def render_views(
        self, path: Path, assets: Path | None, settings: RenderSettings, folder: Path, examiner: Examiner
    ) -> ViewSet:
        """The judge's views of a submission, with no task."""
