"""One result of one case, read and found in order, and the judging of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ...benchmark_data.resources import check_resource
from ...benchmark_data.task import Task
from ...benchmark_data.vwe import cases
from ...benchmark_data.vwe.maps import Map, entries_of
from ...benchmark_data.vwe.results import Result as Submitted
from ...bridge.codec import encode
from ...common.files import write_json
from ...common.progress import Progress
from ..benchmark import Case
from ..checks.running import JUDGE
from ..examiner import Examiner
from ..given_verdicts import GivenVerdicts
from ..models.jury import Jury
from ..models.votes import decide
from ..result import JudgedCriterion, Result
from ..verdicts import CheckResult, Verdict
from .boxes import collisions
from .evidence import Evidence, Gatherer
from .findings import label_of, map_findings
from .hearing import Hearing
from .official import scope_violation, write_verified
from .rules import is_scope_checked, verify
from .scoring import standing
from .staging import Stage

_NAMES_TOLD = 5


@dataclass(frozen=True)
class Trial:
    case: Case
    submitted: Submitted
    start: Stage
    end: Stage
    initial: Map
    """With its header."""
    given: GivenVerdicts

    @cached_property
    def submission_hash(self) -> str:
        return self.submitted.sha256()

    @cached_property
    def inputs(self) -> Any:
        resources, models = map(check_resource, self.case.task.resources), self.end.models.values()
        ruled = encode(self._ruled)
        return [self.submission_hash, list(resources), [each.key for each in models], encode(self.given), ruled]

    @property
    def inventory(self) -> Mapping[str, Any]:
        counts = {"checked_criteria": len(self._ruled[0]), "given_verdicts": len(self.given.verdicts)}
        return counts | {
            "entries": len(entries_of(self.submitted.map)),
            "warnings": list(self.end.world.unplaced(self.end.library)),
        }

    def will_render(self, examiner: Examiner) -> bool:
        return not self._gatherer(examiner).is_stored

    def judge(self, examiner: Examiner, jury: Jury | None) -> Result:
        task, folder, (ruled, fields) = self.case.task, self.case.folder, self._ruled
        write_json(folder / "task.json", {"task_id": task.task_id, **task.record, "metadata": task.record})
        write_json(folder / cases.INIT_MAP, self.initial)
        evidence = self._gatherer(examiner).gather()
        hearing = self._hearing(evidence)
        wanted = [each.id for each in task.criteria if each.id not in ruled and each.id not in self.given.verdicts]
        notes, models = (
            [*self.start.world.notes, *filter(None, [self.submitted.transcript_fault]), *evidence.notes],
            None,
        )
        if jury and wanted and evidence.after:
            examiner.blender.rest()
            examiner.on_progress(Progress(f"Asking {jury.choice.name}"))
            models = hearing.hold(jury, folder, wanted)
        elif jury and wanted:
            notes.append("There are no views, so the judge was not asked.")
        verdicts = {
            each.id: decide(_verdict(each.id, ruled.get(each.id)), list(filter(None, [hearing.opinions.get(each.id)])))
            for each in task.criteria
        }
        criteria, scores = judged(task, self.given, verdicts)
        failure = " ".join(dict.fromkeys(sorted(hearing.failures)))
        result = Result(
            task_id=task.task_id,
            benchmark=task.benchmark,
            modality=task.modality,
            **({"status": "error", "error": failure} if failure else scores),
            warnings=notes + ["The case has no rules, so upstream's reward is 0."] * (set(ruled) == {cases.SCOPE}),
            criteria=criteria,
            findings=[*map_findings(self._rules, self.initial, self.end), *evidence.findings],
            references=[replace(each, name=f"{each.name}, before") for each in evidence.before],
            views=evidence.after,
            device=evidence.device,
            models=models,
        )
        extra = {"reward_info": fields | hearing.fields} | ({"reward_instruction": hearing.exchanges} if models else {})
        write_verified(folder, task, result, self.submitted.stored_transcript | extra)
        return result

    @property
    def _route(self) -> cases.Route:
        return cases.route_of(self.case.task.rubric)

    @property
    def _rules(self) -> list[Any]:
        return list(self.case.task.rubric.get("verification_criteria") or []) if self._route == "verified" else []

    @cached_property
    def _ruled(self) -> tuple[dict[str, tuple[bool, str]], dict[str, Any]]:
        """What needs no model, by criterion; and what upstream's `reward_info` has of it."""
        if self._route == "verified":
            return self._by_rules()
        if self._route == "generate" and not entries_of(self.submitted.map):
            return {each.id: (False, "The map is empty.") for each in self.case.task.criteria}, {}
        issues = collisions(self.submitted.map)
        ruled = {"H4": (not issues, " ".join(each["problem"] for each in issues[:_NAMES_TOLD]) or "No two boxes do.")}
        fields: dict[str, Any] = {"H4": {"issues": issues}}
        if self._route == "generate" and not self.submitted.transcript.retrievals:
            ruled["H5"], fields["H5"] = (True, "No retrieval is on record."), {"worst_tier": 0, "intents": []}
        return ruled, fields

    def _by_rules(self) -> tuple[dict[str, tuple[bool, str]], dict[str, Any]]:
        found = verify(self._rules, self.initial, self.submitted.map, self.case.task.source)
        ruled = {f"R{number}": (each.passed, each.reason) for number, each in enumerate(found.results, 1)}
        strays = {"Gone or moved": found.removed, "New or moved": found.added}
        told = [f"{words}: {', '.join(map(label_of, some[:_NAMES_TOLD]))}." for words, some in strays.items() if some]
        clean = (
            "Every other fixed entry is in place." if is_scope_checked() else "VERIFIED_STRICT_SCOPE turns this off."
        )
        ruled[cases.SCOPE] = (found.is_in_scope, " ".join(told) or clean)
        return ruled, {"scope_violation": scope_violation(found)}

    def _gatherer(self, examiner: Examiner) -> Gatherer:
        return Gatherer(self.case, self.submitted, self.start, self.end, self._route == "unverified", examiner)

    def _hearing(self, evidence: Evidence) -> Hearing:
        shown = {"before": evidence.before, "final": evidence.after}
        pictures = {
            f"{when}, {each.name} view": self.case.folder / each.path for when, some in shown.items() for each in some
        }
        palette = list(self.start.world.palette)
        return Hearing(self.case.task, self.initial, self.submitted.map, palette, self.submitted.transcript, pictures)


def judged(
    task: Task, given: GivenVerdicts, verdicts: Mapping[str, Verdict]
) -> tuple[list[JudgedCriterion], dict[str, Any]]:
    criteria = [
        JudgedCriterion(criterion=each.text, weight=each.weight, **vars(given.overrule(verdicts[each.id])))
        for each in task.criteria
    ]
    return criteria, standing(cases.route_of(task.rubric), {each.id: each.verdict for each in criteria})


def verdict_of(key: str, checks: list[CheckResult]) -> Verdict:
    """A criterion has one rule, or is left to a model."""
    if not checks:
        return Verdict(key, "unjudged", None, "It takes a model or a person.")
    return Verdict(key, checks[0].verdict, JUDGE, checks[0].evidence, checks)


def _verdict(key: str, ruled: tuple[bool, str] | None) -> Verdict:
    return verdict_of(key, [CheckResult("pass" if ruled[0] else "fail", ruled[1], [], True)] if ruled else [])
