"""Code4D as a benchmark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from ...benchmark_data.code4d.tasks import NAME, settings_of
from ...benchmark_data.motion_checks import CHECKS
from ...benchmark_data.submission import Submission, find_submission, open_submission
from ...benchmark_data.task import Task
from ...bridge.codec import encode
from ...bridge.views import RenderSettings
from ...common.errors import SubmissionError
from ...common.files import write_json
from ...common.progress import Progress
from ..benchmark import Case
from ..checks.running import verdict_from
from ..examiner import Examiner, ViewSet
from ..given_verdicts import GivenVerdicts, load_verdicts
from ..inspection import render_submission
from ..models.jury import Jury
from ..models.votes import rate
from ..motion import as_findings, verdict_on
from ..result import JudgedCriterion, Result
from ..verdicts import CheckResult, Mark, Rating
from .evidence import PROFILES, Gatherer
from .marks import HIGHEST, MEANINGS, SCALE, Marking
from .scoring import is_frozen, standing, summarise


class Code4d:
    profiles, scale = PROFILES, SCALE

    @property
    def plan_entries(self) -> Mapping[str, Any]:
        return {"protocol": {"benchmark": NAME, "engine": "CYCLES", "dimension_weight": 0.5}}

    def find_submission(self, folder: Path, task: Task) -> Path:
        return find_submission(folder, task.task_id) or folder / f"{task.task_id}.zip"

    def admit(self, case: Case) -> "_Trial":
        if not case.submission.exists():
            raise SubmissionError(f"{case.submission}: the submission is missing. Add it, or choose with --task-id.")
        return _Trial(case, open_submission(case.submission, case.task.task_id), _given(case.verdicts, case.name))

    def clear_verdicts(self, case: Case) -> None:
        """It has no files of its own for them."""

    def amend(self, task: Task, result: Result, verdicts: Path, folder: Path) -> Result:
        checks, marks = (
            {each.id: each.checks for each in result.criteria},
            {each.id: each.mark for each in result.dimensions},
        )
        return replace(result, **_judged(checks, marks, result.metrics, _given(verdicts, task.task_id)))

    def score_verdicts(self, task: Task, verdicts: Path) -> Mapping[str, Any]:
        scores = _judged({name: [] for name in CHECKS}, {}, {}, _given(verdicts, task.task_id))
        return {key: value for key, value in scores.items() if "score" in key}

    def groups(self, tasks: Sequence[Task]) -> Mapping[str, Sequence[Task]]:
        return {kind: [task for task in tasks if task.record["category"] == kind] for kind in ("nature", "indoor")}

    def summarise(self, folder: Path, tasks: Mapping[str, Task], results: Mapping[str, Result]) -> Mapping[str, Any]:
        return {"metrics": summarise(len(tasks), list(results.values()))}

    def render_views(
        self, path: Path, assets: Path | None, settings: RenderSettings, folder: Path, examiner: Examiner
    ) -> ViewSet:
        return render_submission(path, settings, folder, examiner)


@dataclass(frozen=True)
class _Trial:
    case: Case
    submission: Submission
    given: GivenVerdicts

    @cached_property
    def submission_hash(self) -> str:
        return self.submission.sha256()

    @property
    def inputs(self) -> Any:
        return [self.submission_hash, encode(self.given)]

    @property
    def inventory(self) -> Mapping[str, Any]:
        counts = {"checked_criteria": len(CHECKS), "given_verdicts": len(self.given.verdicts)}
        return counts | {"project": self.submission.project, "warnings": list(self.submission.warnings)}

    def will_render(self, examiner: Examiner) -> bool:
        return not Gatherer(self.case, self.submission, self.submission_hash, examiner).has_footage

    def judge(self, examiner: Examiner, jury: Jury | None) -> Result:
        task, folder = self.case.task, self.case.folder
        write_json(folder / "task.json", {"task_id": task.task_id, **task.record, "metadata": task.record})
        gatherer = Gatherer(self.case, self.submission, self.submission_hash, examiner)
        report, footage = gatherer.played.report, gatherer.footage()
        found = {name: verdict for name in CHECKS if (verdict := verdict_on(name, report.findings))}
        checks = {
            name: [CheckResult("pass" if passes else "fail", why, [], True)] for name, (passes, why) in found.items()
        }
        measured = "\n".join(
            f"{name} {'passes' if passes else 'FAILS'}: {why}" for name, (passes, why) in found.items()
        )
        marking, models = (
            Marking(task.brief, measured, [folder / each for each in (footage.clip.frames if footage.clip else ())]),
            None,
        )
        scores = _judged(checks, {}, footage.metrics, self.given)
        if jury and footage.clip and scores["score"] is None:
            examiner.blender.rest()
            examiner.on_progress(Progress(f"Asking {jury.choice.name}"))
            models = marking.hold(jury, folder)
            scores = _judged(checks, marking.marks, footage.metrics, self.given)
        notes = [
            *self.submission.warnings,
            *gatherer.played.notes,
            *footage.notes,
            *_length_notes(task, report.frame_range),
        ]
        notes += ["The clip is frozen, so it scores 0."] * is_frozen(scores["criteria"], footage.metrics)
        if failure := " ".join(dict.fromkeys(sorted(marking.failures))):
            scores = {"status": "error", "error": failure} | {key: scores[key] for key in ("criteria", "dimensions")}
        return Result(
            task_id=task.task_id,
            benchmark=task.benchmark,
            modality=task.modality,
            **scores,
            warnings=notes,
            findings=list(as_findings(report.findings)),
            clips=[footage.clip] if footage.clip else [],
            motion=report,
            metrics=footage.metrics,
            device=footage.device,
            models=models,
        )


def _given(verdicts: Path | None, name: str) -> GivenVerdicts:
    return load_verdicts(verdicts, name, list(CHECKS), list(MEANINGS), SCALE.ratings)


def _judged(
    checks: Mapping[str, list[CheckResult]],
    marks: Mapping[str, Mark | None],
    metrics: Mapping[str, float],
    given: GivenVerdicts,
) -> dict[str, Any]:
    """`checks` holds those that apply."""
    verdicts = (given.overrule(verdict_from(name, results)) for name, results in checks.items())
    criteria = [JudgedCriterion(criterion=CHECKS[each.id].demand, weight=1, **vars(each)) for each in verdicts]
    ratings: list[Rating] = [
        replace(given.overrule_rating(rate(name, marks.get(name))), out_of=HIGHEST) for name in MEANINGS
    ]
    return {"criteria": criteria, "dimensions": ratings, **standing(criteria, ratings, metrics)}


def _length_notes(task: Task, frames: tuple[int, int]) -> list[str]:
    has, asked = frames[1] - frames[0] + 1, settings_of(task).frames
    return [f"The scene has {has} frames, where the task's settings have {asked}."] * (abs(has - asked) > 1)
