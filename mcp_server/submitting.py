"""Turning an attempt into a submission that stands alone."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from ..benchmark_data.names import fold, is_litter
from ..benchmark_data.submission import open_submission, pack_submission
from ..benchmark_data.submission_layout import PROJECT
from ..bridge.attempts import Snapshot, WriteProject
from ..bridge.blender import Blender
from ..common.files import remove, staged
from ..common.progress import Progress
from ..judge.examiner import Examiner
from ..judge.inspection import Inspection, inspect_submission
from .attempt import Attempt
from .call import Call


@dataclass(frozen=True)
class Submitted:
    archive: Path
    inspection: Inspection
    """Of the submission as it was opened again."""
    warnings: list[str]


def submit_attempt(call: Call, attempt: Attempt, blender: Blender, archive: Path) -> Submitted:
    """Write the submission, and open it again to be sure."""
    warnings, folder = write_submission(call, attempt, blender, archive), attempt.folder.submission
    inspection = inspect_submission(open_submission(folder), folder, Examiner(blender, on_progress=call.report))
    return Submitted(archive, inspection, warnings)


def write_submission(call: Call, attempt: Attempt, blender: Blender, archive: Path) -> list[str]:
    """Returns warnings. `blender` is a worker, whose open file is lost."""
    folder = attempt.folder.submission
    with call.snapshot() as snapshot, staged(folder) as draft:
        call.report(Progress("Packing the scene"))
        warnings = [*snapshot.notes, *_write_project(attempt, snapshot, blender, draft)]
        _copy_outputs(attempt, draft)
        with staged(archive) as packed:
            pack_submission(draft, attempt.task.task_id, packed)
        remove(folder)
    return warnings


def _copy_outputs(attempt: Attempt, submission: Path) -> None:
    """Less any .blend, as one that a script saved holds the artist's scenes too."""
    outputs = attempt.folder.outputs
    for path in sorted(outputs.rglob("*")):
        name = path.relative_to(outputs).as_posix()
        is_draft = path.name.startswith(".") and ".part" in path.name
        if path.is_file() and not (is_litter(name) or is_draft or fold(path.suffix).startswith(".blend")):
            target = submission / outputs.name / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def _write_project(attempt: Attempt, snapshot: Snapshot, blender: Blender, folder: Path) -> list[str]:
    private = (Path.home(), Path.home().resolve(), attempt.folder.path.parent, Path(snapshot.path).parent)
    return blender.ask(WriteProject(snapshot, str(folder / PROJECT), [str(path) for path in private]))
