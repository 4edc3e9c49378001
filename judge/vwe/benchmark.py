"""VWE-Bench as a benchmark. A score is 100 times upstream's reward."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...benchmark_data.datasets import load_tasks
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.task import Task
from ...benchmark_data.vwe import cases, results
from ...bridge.views import RenderSettings
from ...common.errors import InputError, SubmissionError
from ...common.files import remove
from ..benchmark import Case
from ..examiner import Examiner, ViewSet
from ..given_verdicts import GivenVerdicts, load_verdicts
from ..models.votes import decide
from ..result import Result
from ..verdicts import Scale
from . import official
from .scoring import pass_at_1
from .staging import PROFILES, Stage
from .trial import Trial, judged, verdict_of


class Vwe:
    profiles, scale = PROFILES, Scale({}, range(0), "")

    @property
    def plan_entries(self) -> Mapping[str, Any]:
        return {"protocol": {"benchmark": cases.NAME, "views": 5, "engine": "CYCLES"}}

    def find_submission(self, folder: Path, task: Task) -> Path:
        return results.find_result(folder, task.task_id)

    def admit(self, case: Case) -> Trial:
        task, submitted = case.task, results.Result.read(case.submission)
        if submitted.transcript_fault and cases.route_of(task.rubric) != "verified":  # rules never read it
            raise SubmissionError(submitted.transcript_fault)
        if task.rubric.get(cases.WITHHELD) or not task.rubric:
            raise InputError(f"{task.source}: is missing, or lacks the answer key. Name the cases with --dataset.")
        library, world = open_library(case.assets), cases.starting_world(task, is_exact=submitted.is_exact)
        stages = Stage(world, library), Stage(submitted.world_from(world), library)
        return Trial(case, submitted, *stages, cases.initial_map(task), _given(task, case.verdicts, case.name))

    def clear_verdicts(self, case: Case) -> None:
        remove(case.folder / official.VERIFIED)

    def amend(self, task: Task, result: Result, verdicts: Path, folder: Path) -> Result:
        stored = {each.id: decide(verdict_of(each.id, each.checks), each.opinions) for each in result.criteria}
        criteria, scores = judged(task, _given(task, verdicts), stored)
        result = replace(result, criteria=criteria, **scores)
        official.write_verified(folder, task, result, official.stored_verified(folder))
        return result

    def score_verdicts(self, task: Task, verdicts: Path) -> Mapping[str, Any]:
        _, scores = judged(task, _given(task, verdicts), {each.id: verdict_of(each.id, []) for each in task.criteria})
        return {key: scores.get(key) for key in ("score", "score_min", "score_max", "rubric_score", "dimension_score")}

    def groups(self, tasks: Sequence[Task]) -> Mapping[str, Sequence[Task]]:
        families = ("construction", "refinement")
        return {family: [task for task in tasks if cases.family_of(task.rubric) == family] for family in families}

    def summarise(self, folder: Path, tasks: Mapping[str, Task], results: Mapping[str, Result]) -> Mapping[str, Any]:
        official.write_report(folder, tasks, results)
        return {"pass_at_1": pass_at_1(tasks, results)}

    def render_views(
        self, path: Path, assets: Path | None, settings: RenderSettings, folder: Path, examiner: Examiner
    ) -> ViewSet:
        """A result shows its final map, and a case its start."""
        task, *others = load_tasks(path)
        if others:
            raise InputError(f"{path}: holds {len(others) + 1} cases. Name one, such as {task.task_id}.")
        world = cases.starting_world(task)
        if results.is_result(path):
            world = results.Result.read(path).world_from(world)
        stage = Stage(world, open_library(assets))
        warnings = examiner.ask(stage.request(is_alone=True)) or []
        _, rendering = stage.photograph(examiner.ask, settings, folder)
        return ViewSet(
            stage.views,
            settings,
            rendering.device,
            [*world.notes, *world.unplaced(stage.library), *warnings, *rendering.notes],
        )


def _given(task: Task, verdicts: Path | None, name: str = "") -> GivenVerdicts:
    return load_verdicts(verdicts, name or task.task_id, [criterion.id for criterion in task.criteria], ())
