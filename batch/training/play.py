"""What an episode needs of its kind of task, and what the kinds share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Protocol

from ...benchmark_data.task import Task
from ...benchmark_data.vwe.transcripts import Transcript
from ...bridge.leasing import Lease, Lender
from ...bridge.views import RenderSettings
from ...common.errors import WorldwrightError
from ...judge.benchmark import Case
from ...judge.benchmarks import BENCHMARKS
from ...judge.examiner import Examiner
from ...judge.models.jury import Jury
from ...judge.profiles import in_terms_of
from ...judge.result import Result
from ...mcp_server.reply import Reply
from ...mcp_server.tool import Tool
from ..runner import admit, verdict_on

Reward = Literal["score", "rubric"]
_A_GLANCE: dict[str, Any] = {"resolution": 64, "samples": 1, "stated": ["resolution", "samples"]}
"""With no model to look, pictures only have to show that there is something, and whether it moves."""


@dataclass(frozen=True)
class Outcome:
    reward: float
    """From 0 to 1."""
    criteria: Mapping[str, str] = field(default_factory=dict)


class Play(Protocol):
    """One try at one task. An InputError from a tool is the model's to mend; any other error spoils the try."""

    @property
    def system(self) -> str: ...

    @property
    def tools(self) -> Mapping[str, Tool]: ...

    @property
    def turns(self) -> int: ...

    @property
    def closing_call(self) -> str | None: ...

    def open(self) -> Reply: ...

    def use(self, tool: Tool, arguments: Mapping[str, Any]) -> str | Reply: ...

    def observe(self, turns_left: int) -> Reply:
        """What follows a turn's results."""

    def progress(self) -> tuple[int, int] | None:
        """The rules that are met and the rules that there are, where that costs nothing to know."""

    def conclude(self, transcript: Transcript) -> Outcome: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Referee:
    """The evaluator, for one submission at a time and with no run folder."""

    lender: Lender
    reward: Reward
    jury: Jury | None
    render: RenderSettings
    assets: Path | None
    checks: Mapping[str, Path]

    def judge(self, task: Task, submission: Path, folder: Path) -> Outcome:
        benchmark = BENCHMARKS[task.benchmark]
        render = in_terms_of(benchmark.profiles, self.render if self.jury else replace(self.render, **_A_GLANCE))
        case = Case(task, submission, folder, self.checks.get(task.task_id), None, render, assets=self.assets)
        with Lease(self.lender) as blender:
            if not isinstance(result := admit(benchmark, case), Result):
                # Or a policy could escape every 0 by breaking a limit.
                result = verdict_on(case, result, Examiner(blender), self.jury, limits_fail=True)
        return Outcome(self._figure(result) / 100, {each.id: each.verdict for each in result.criteria})

    def _figure(self, result: Result) -> float:
        is_half = self.reward == "rubric" and result.rubric_score is not None and result.score != 0
        if (figure := result.rubric_score if is_half else result.score) is None:
            unjudged: Sequence[str] = [each.id for each in result.criteria if each.verdict == "unjudged"]
            raise WorldwrightError(result.error or f"Left unjudged: {', '.join(unjudged) or 'its looks'}.")
        return figure
