"""BlenderWorld as a benchmark: a rubric of weighted criteria and eight rated dimensions, half the score each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...benchmark_data.resources import check_resource
from ...benchmark_data.submission import Submission, find_submission, open_submission
from ...benchmark_data.submission_manifest import FORMAT
from ...benchmark_data.task import Criterion, Task
from ...bridge.codec import encode
from ...bridge.views import RenderSettings
from ...common.errors import SubmissionError
from ...common.files import remove, write_json
from ..benchmark import Case
from ..checks.loading import TaskChecks, load_checks
from ..checks.running import verdict_from
from ..examiner import Examiner, ViewSet
from ..given_verdicts import GivenVerdicts, load_verdicts
from ..inspection import render_submission
from ..models.jury import Jury
from ..models.votes import decide, rate
from ..profiles import PROFILES
from ..result import JudgedCriterion, Result
from ..verdicts import Rating, Verdict
from .evidence import Evidence, Gatherer, write_task_files
from .judgement import JUDGEMENT, official_judgement
from .scoring import DIMENSIONS, SCALE, Score, compute_score
from .trial import Outcome, Trial

_PROTOCOL = {
    "version": 1,
    "views": 8,
    "resolution": 1024,
    "samples": 64,
    "engine": "CYCLES",
    "max_corrective_rerenders": 2,
    "dimension_weight": 0.5,
    "score_cap": None,
    "structural_evidence": ["scene_summary"],
    "visual_evidence": ["render", "either"],
}


class BlenderWorld:
    profiles, scale = PROFILES, SCALE

    @property
    def plan_entries(self) -> Mapping[str, Any]:
        return {
            "protocol": _PROTOCOL,
            "submission_format": FORMAT,
        }

    def find_submission(self, folder: Path, task: Task) -> Path:
        return find_submission(folder, task.task_id) or folder / f"{task.task_id}.zip"

    def admit(self, case: Case) -> "_Admitted":
        if not case.submission.exists():
            raise SubmissionError(f"{case.submission}: the submission is missing. Add it, or choose with --task-id.")
        submission = open_submission(case.submission, case.task.task_id)
        given = _read_given(case.task, case.verdicts, case.name)
        return _Admitted(case, submission, load_checks(case.task, case.checks), given)

    def clear_verdicts(self, case: Case) -> None:
        remove(case.folder / JUDGEMENT)

    def amend(self, task: Task, result: Result, verdicts: Path, folder: Path) -> Result:
        # The rubric may have been edited since, and it is the one that was judged by that counts.
        records = {criterion.id: criterion.record for criterion in task.criteria}
        judged = (Criterion(each.id, each.criterion, each.weight, records.get(each.id, {})) for each in result.criteria)
        task = replace(task, criteria=tuple(judged))
        outcome = Outcome(
            {each.id: decide(verdict_from(each.id, each.checks), each.opinions) for each in result.criteria},
            {each.id: rate(each.id, each.mark) for each in result.dimensions},
        )
        criteria, ratings, score = _judge(task, _read_given(task, verdicts), outcome)
        result = replace(result, criteria=criteria, dimensions=ratings, **_standing(score))
        remove(folder / JUDGEMENT)
        if result.ok:
            write_json(folder / JUDGEMENT, official_judgement(task, result))
        return result

    def score_verdicts(self, task: Task, verdicts: Path) -> Mapping[str, Any]:
        silence = Outcome({each.id: Verdict(each.id, "unjudged", None, "") for each in task.criteria})
        return vars(_judge(task, _read_given(task, verdicts), silence)[2])

    def groups(self, tasks: Sequence[Task]) -> Mapping[str, Sequence[Task]]:
        return {
            "text": [task for task in tasks if task.modality == "text"],
            "multimodal": [task for task in tasks if task.modality != "text"],
        }

    def summarise(self, folder: Path, tasks: Mapping[str, Task], results: Mapping[str, Result]) -> Mapping[str, Any]:
        return {}

    def render_views(
        self, path: Path, assets: Path | None, settings: RenderSettings, folder: Path, examiner: Examiner
    ) -> ViewSet:
        return render_submission(path, settings, folder, examiner)


def _read_given(task: Task, verdicts: Path | None, name: str = "") -> GivenVerdicts:
    return load_verdicts(verdicts, name or task.task_id, [criterion.id for criterion in task.criteria], DIMENSIONS)


def _standing(score: Score) -> dict[str, Any]:
    return {"status": "partial" if score.score is None else "scored", "ok": score.score is not None, **vars(score)}


def _judge(task: Task, given: GivenVerdicts, outcome: Outcome) -> tuple[list[JudgedCriterion], list[Rating], Score]:
    criteria = [
        JudgedCriterion(criterion=each.text, weight=each.weight, **vars(given.overrule(outcome.verdicts[each.id])))
        for each in task.criteria
    ]
    ratings = [given.overrule_rating(outcome.ratings.get(name, Rating(name))) for name in DIMENSIONS]
    verdicts = [(criterion.weight, criterion.verdict) for criterion in criteria]
    return criteria, ratings, compute_score(verdicts, {rating.id: rating.score for rating in ratings})


@dataclass(frozen=True)
class _Admitted:
    case: Case
    submission: Submission
    checks: TaskChecks
    given: GivenVerdicts

    @cached_property
    def submission_hash(self) -> str:
        return self.submission.sha256()

    @cached_property
    def inputs(self) -> Any:
        resources = [resource.sha256 or check_resource(resource) for resource in self.case.task.resources]
        return [self.submission_hash, self.submission.warnings, resources, self.checks.to_json(), encode(self.given)]

    @property
    def inventory(self) -> Mapping[str, Any]:
        return {
            "project": self.submission.project,
            "files": len(self.submission.files),
            "checked_criteria": sum(map(bool, self.checks.criteria.values())),
            "given_verdicts": len(self.given.verdicts),
            "warnings": list(self.submission.warnings),
        }

    def will_render(self, examiner: Examiner) -> bool:
        return not Gatherer(self.case, self.submission, self.submission_hash, examiner).has_views

    def judge(self, examiner: Examiner, jury: Jury | None) -> Result:
        case = self.case
        write_task_files(case)
        evidence = Gatherer(case, self.submission, self.submission_hash, examiner).gather(
            with_motion=self.checks.need_motion
        )
        result = self._score(evidence, Trial(case, evidence, self.checks, self.given, examiner).hold(jury))
        if result.ok:
            write_json(case.folder / JUDGEMENT, official_judgement(case.task, result))
        return result

    def _score(self, evidence: Evidence, outcome: Outcome) -> Result:
        task, inspection, media = self.case.task, evidence.inspection, evidence.media
        criteria, ratings, score = _judge(task, self.given, outcome)
        view_notes = evidence.views.notes if evidence.views else []
        return Result(
            task_id=task.task_id,
            benchmark=task.benchmark,
            modality=task.modality,
            **({"status": "error", "error": outcome.failure} if outcome.failure else _standing(score)),
            warnings=[*self.submission.warnings, *inspection.notes, *media.notes, *view_notes, *outcome.notes],
            criteria=criteria,
            dimensions=ratings,
            findings=evidence.findings,
            outputs=inspection.outputs,
            references=media.references,
            views=evidence.view_pictures,
            images=media.images,
            clips=media.clips,
            device=evidence.views.device if evidence.views else None,
            models=outcome.models,
        )
