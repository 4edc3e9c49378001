"""A model drafts one task's checks from its brief and rubric. Only what the loader accepts is kept."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...benchmark_data.names import fold
from ...benchmark_data.task import Task
from ...common.errors import InputError
from ...common.schema import validate
from ...llm.errors import UnusableAnswerError
from ...llm.insisting import ATTEMPTS, insist
from ...llm.messages import Answer, Request
from ...llm.model import Ask
from ...llm.structured import read_json_answer
from ..checks.loading import demand_roles, load_checks
from ..checks.schema import Check, InlineRoles
from ..side_files import FORMAT_VERSION
from .drafting_prompt import drafting_request

MOST_CHECKS = 20
_NOTE = "Drafted by a model that saw no submission. Read it before you rely on it: a failed check fails its criterion."


@dataclass(frozen=True)
class Draft:
    content: dict[str, Any]
    """That of a checks file."""
    left_out: dict[str, str]
    """For each criterion that lost something, why."""


def draft_task(task: Task, ask: Ask, drafter: str, attempts: int = ATTEMPTS) -> Draft:
    """Raises UnusableAnswerError if nothing at all could be used."""
    drafting = _Drafting(task)
    try:
        if drafting.open:
            insist(ask, drafting.request, drafting.read, attempts)
    except UnusableAnswerError as error:
        if len(drafting.open) == len(drafting.wanted) and not any(each.checks for each in drafting.entries.values()):
            raise UnusableAnswerError(f"{drafter} gave no usable answer: {str(error).rstrip('.')}.") from None
    return drafting.finish(drafter)


@dataclass(frozen=True)
class _Entry:
    """A criterion's valid checks, as they were written."""

    checks: list[dict[str, Any]]
    roles: list[str]
    note: str
    faults: list[str]


class _Drafting:
    """A criterion that was answered soundly is not asked about again."""

    def __init__(self, task: Task) -> None:
        self._task, self._inline = task, load_checks(task, None)
        self.wanted = [criterion for criterion in task.criteria if not self._inline.criteria[criterion.id]]
        self.open = list(self.wanted)
        self.entries: dict[str, _Entry] = {}
        self._roles = {name: role.model_dump(exclude_defaults=True) for name, role in self._inline.roles.items()}
        self._earlier: dict[str, Any] = {}

    def request(self, complaint: str) -> Request:
        return drafting_request(self._task, self.open, self._roles, self._earlier, complaint)

    def read(self, answer: Answer) -> None:
        written = read_json_answer(answer)
        if not isinstance(criteria := written.get("criteria"), dict):
            raise UnusableAnswerError('it has no "criteria" object')
        faults = self._read_roles(written.get("roles") or {})
        by_id = {fold(key.strip()): entry for key, entry in criteria.items()}
        self._earlier = {}
        for criterion in list(self.open):
            key = criterion.id
            entry = self._read_entry(key, by_id.get(fold(key)))
            if entry.checks or not entry.faults or key not in self.entries:
                self.entries[key] = entry
            if not entry.faults:
                self.open.remove(criterion)
            elif fold(key) in by_id:
                self._earlier[key] = by_id[fold(key)]
            faults += entry.faults
        if self.open:
            raise UnusableAnswerError("\n".join(faults))

    def finish(self, drafter: str) -> Draft:
        entries = {criterion.id: self.entries[criterion.id] for criterion in self.wanted}
        left_out = {key: " ".join(entry.faults) for key, entry in entries.items() if entry.faults}
        used = [name for entry in entries.values() for name in entry.roles if name not in self._inline.roles]
        criteria = {}
        for criterion in self.wanted:
            note, checks = entries[criterion.id].note, entries[criterion.id].checks
            if criterion.id in left_out:  # what remains cannot prove what the lost check was to prove
                note = f"{note} Left out: {left_out[criterion.id]}".strip()
                checks = [{key: value for key, value in check.items() if key != "settles"} for check in checks]
            criteria[criterion.id] = {"criterion": criterion.text, "note": note, "checks": checks}
        head = {"format_version": FORMAT_VERSION, "task_id": self._task.task_id, "drafted_by": drafter, "note": _NOTE}
        return Draft(head | {"roles": {name: self._roles[name] for name in used}, "criteria": criteria}, left_out)

    def _read_roles(self, written: Any) -> list[str]:
        """A role is never redefined, as checks that were accepted rely on it."""
        if not isinstance(written, Mapping):
            return ['"roles" should be a JSON object.']
        faults = []
        for name, role in written.items():
            try:
                [known_as] = validate(InlineRoles, {"roles": {name: role}}, "the answer").roles
                self._roles.setdefault(known_as, role)
            except InputError as error:
                faults.append(str(error))
        return faults

    def _read_entry(self, key: str, written: Any) -> _Entry:
        listed = written.get("checks") if isinstance(written, dict) else written
        if not isinstance(listed, list) or len(listed) > MOST_CHECKS:
            fault = "it was not answered" if written is None else f'"checks" should be a list of at most {MOST_CHECKS}'
            return _Entry([], [], "", [f"{key}: {fault}."])
        checks, roles, faults = [], [], []
        for number, each in enumerate(listed, 1):
            try:
                check = validate(Check, each, source := f"{key}, check {number}")
                demand_roles([check], self._roles, source)
            except InputError as error:
                faults.append(str(error))
            else:
                checks.append(each)
                roles += check.roles
        note = written.get("note") if isinstance(written, dict) else None
        return _Entry(checks, roles, note if isinstance(note, str) else "", faults)


def laid_out(value: Any, indent: str = "") -> str:
    """A checks file as people write one: a line for each role and each check."""
    inner = f"{indent}  "
    if isinstance(value, dict) and value and (len(indent) < 4 or "checks" in value):
        lines = [f"{inner}{laid_out(key)}: {laid_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + laid_out(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
