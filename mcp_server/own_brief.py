"""A brief that an artist wrote for their own scene, as a task and as an attempt at it."""

import re
import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..benchmark_data.authoring import Draft, DraftCriterion, replace_task
from ..bridge.attempts import AttemptRecord
from ..common.errors import InputError
from ..common.files import remove
from ..judge.checks.presets import Preset
from .attempt import Attempt, resume_attempt
from .folder import WorkFolder

FORMAT_VERSION = 1
_TASK_FOLDER = "task"
_ATTEMPT_ID = re.compile(r"brief_[0-9a-f]{6}-[0-9a-f-]{1,40}")
_writing = threading.Lock()


@dataclass(frozen=True)
class OwnCriterion:
    id: str
    wording: str
    weight: int
    preset: Preset | None = None
    """None if it is judged by eye."""

    @property
    def text(self) -> str:
        return self.wording.strip() or (self.preset.sentence() if self.preset else "")

    def draft(self) -> DraftCriterion:
        try:
            if not self.text:
                raise InputError("it has no wording. Say what to look for, or remove it.")
            return DraftCriterion(self.id, self.text, self.weight, self.preset.checks() if self.preset else ())
        except InputError as error:
            raise InputError(f"Criterion {self.id}: {error}") from None


@dataclass(frozen=True)
class OwnBrief:
    title: str
    text: str
    criteria: Sequence[OwnCriterion]
    references: Sequence[Path] = ()
    format_version: int = FORMAT_VERSION

    def draft(self, task_id: str) -> Draft:
        """An InputError says what is still wanting."""
        if self.format_version > FORMAT_VERSION:
            raise InputError("This brief was written with a newer Worldwright. Upgrade to go on with it.")
        if not self.text.strip():
            raise InputError("The brief is empty. Write it under My Own Brief.")
        if not self.criteria:
            raise InputError("The brief has no criteria. Add one under My Own Brief.")
        return Draft(task_id, self.title.strip(), self.text, [each.draft() for each in self.criteria], self.references)

    def resume(self, record: AttemptRecord, output: Path) -> Attempt:
        """Write the task as it now stands into the attempt's folder, which is made anew in `output` if it is gone."""
        draft, folder = self.draft(record.task_id), _folder_of(record, output)
        task = folder.path / _TASK_FOLDER
        with _writing:
            replace_task(draft, task)
            remove(folder.inputs)
            return resume_attempt(replace(record, folder=str(folder.path), dataset=str(task)), [], output)


def new_record(output: Path) -> AttemptRecord:
    """The task's id owes nothing to its title, which may change."""
    task_id = f"brief_{secrets.token_hex(3)}"
    folder = WorkFolder.new(output, task_id).path
    return AttemptRecord(folder.name, task_id, str(folder), str(folder / _TASK_FOLDER))


def _folder_of(record: AttemptRecord, output: Path) -> WorkFolder:
    """Files in it get replaced, so a .blend cannot name just any folder."""
    name = record.attempt_id
    if _ATTEMPT_ID.fullmatch(name) and (folder := WorkFolder.of(record, output)).path.name == name:
        return folder
    raise InputError("This scene's record of its brief is damaged. Remove the brief, and write it again.")
