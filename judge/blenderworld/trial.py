"""Putting one submission before the checks, and then what they leave open before the model judges."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ...benchmark_data.task import Criterion
from ...bridge.blender import Blender
from ...common.progress import Progress
from ...llm.errors import ModelError
from ...llm.model import Ask
from ...llm.storing import Album
from ..benchmark import Case
from ..checks.loading import TaskChecks
from ..checks.running import judge_by_checks
from ..examiner import Examiner
from ..given_verdicts import GivenVerdicts
from ..models.digest import describe_findings
from ..models.docket import Basis, Docket, Question
from ..models.gallery import Gallery, shown
from ..models.jury import ANSWERS, Jury
from ..models.observations import Observations
from ..models.roles import cast_roles
from ..models.sitting import Sitting
from ..models.toolbox import Exhibit
from ..models.votes import decide, rate
from ..result import ModelRecord
from ..verdicts import Rating, Verdict
from .evidence import WORKSPACE, Evidence
from .scoring import DIMENSIONS, SCALE

_BASES: dict[str, Basis] = {"scene_summary": "data", "render": "pictures"}


@dataclass(frozen=True)
class Outcome:
    """Before any given verdict overrules it."""

    verdicts: Mapping[str, Verdict]
    ratings: Mapping[str, Rating] = field(default_factory=dict)
    models: ModelRecord | None = None
    failure: str = ""
    """A provider's."""
    notes: list[str] = field(default_factory=list)


@dataclass
class Trial:
    case: Case
    evidence: Evidence
    checks: TaskChecks
    given: GivenVerdicts
    examiner: Examiner
    _is_open: bool = False

    def hold(self, jury: Jury | None) -> Outcome:
        if jury is None:
            return Outcome(self._measure(None, ""))
        self.examiner.blender.rest()
        self.examiner.on_progress(Progress(f"Asking {jury.choice.name}"))
        sitting = Sitting(jury, self.case.folder)
        try:
            measured = self._measure(sitting.ask_scene_model, jury.choice.scene.name)
        except ModelError as error:  # what the judges are asked depends on the roles, so it has to wait for them
            return Outcome(self._measure(None, ""), models=sitting.record, failure=str(error))
        sitting.hear(self._docket(measured, jury), self._tools(jury))
        return Outcome(
            {key: decide(verdict, sitting.opinions.get(key, ())) for key, verdict in measured.items()},
            {name: rate(name, mark) for name, mark in sitting.marks.items()},
            sitting.record,
            " ".join(dict.fromkeys(sorted(sitting.failures))),
            sitting.notes,
        )

    @cached_property
    def _gallery(self) -> Gallery:
        media = self.evidence.media
        return Gallery(self.case.folder, media.references, self.evidence.view_pictures, media.images, media.clips)

    def _measure(self, ask: Ask | None, judge: str) -> dict[str, Verdict]:
        scene = cast_roles(self.checks, self.evidence.inspection, lambda: shown(self._gallery.glance), ask, judge)
        return {key: judge_by_checks(key, checks, scene) for key, checks in self.checks.criteria.items()}

    def _docket(self, measured: Mapping[str, Verdict], jury: Jury) -> Docket:
        task, views = self.case.task, self.evidence.views
        return Docket(
            brief=task.brief,
            questions=[self._question(criterion, measured[criterion.id]) for criterion in task.criteria],
            scale=SCALE if set(DIMENSIONS) - set(self.given.ratings) else None,
            inspection=self.evidence.inspection,
            findings=describe_findings(self.evidence.findings),
            gallery=self._gallery,
            has_vision=bool(jury.choice.vision and views and self._gallery.submission),
            is_invisible=views is not None and not views.views,
        )

    def _question(self, criterion: Criterion, measured: Verdict) -> Question:
        record = criterion.record
        conditions = {key: str(record[key]) for key in ("pass_condition", "fail_condition") if record.get(key)}
        basis = _BASES.get(str(record.get("evidence_type")).strip().lower(), "either")
        wording = {"criterion": criterion.text, **conditions}
        return Question(criterion.id, wording, basis, measured, criterion.id in self.given.verdicts)

    def _tools(self, jury: Jury) -> Observations:
        folder, render = self.case.folder, self.case.render
        examiner = Examiner(jury.blender, self.examiner.timeout) if jury.blender else self.examiner

        def opened() -> Blender:
            if not self._is_open:
                examiner.open(self.evidence.project)
                self._is_open = True
            return examiner.blender

        def after_crash() -> None:
            self._is_open = False

        device = render.device if render else None
        exhibit = Exhibit(self.evidence.inspection, folder / WORKSPACE, opened, bool(render), device, examiner.timeout)
        kept, album = folder / "evidence" / "observations", Album(folder / ANSWERS / "pictures")
        return Observations(jury.open_toolbox(exhibit), kept, album, self.evidence.scene_key, after_crash)
