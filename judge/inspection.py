"""Looking at one .blend or submission, with no task: its facts, and its views."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from ..benchmark_data.submission import Submission, open_submission
from ..bridge.codec import encode
from ..bridge.facts import Facts
from ..bridge.findings import Finding
from ..bridge.views import RenderSettings
from .examiner import Examiner, NewerBlenderError, Project, ViewSet
from .findings.gathering import scene_findings
from .motion import asked_by
from .outputs import Output, measure_outputs

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Inspection:
    saved_with: str
    facts: Facts
    outputs: list[Output]
    findings: list[Finding]
    notes: list[str]


def project_of(submission: Submission, root: Path) -> Project:
    """The submission's main file, in the folder `root` where it now lies."""
    if submission.path.is_file() and submission.root is not None:  # a bare .blend, which has no files of its own
        return Project(root / submission.project, str(submission.path))
    return Project(root / submission.project, f"{submission.path}/{submission.project}", texture_root=root)


def inspect_submission(
    submission: Submission, root: Path, examiner: Examiner, inputs: Collection[str] = (), *, with_motion: bool = False
) -> Inspection:
    project = project_of(submission, root)
    facts, notes = examiner.measure(project)
    if with_motion:
        facts.motion_checks = examiner.check_motion(project, asked_by(""))[0].findings
    outputs = measure_outputs(root, submission.files, facts, inputs, examiner.ask)
    findings = scene_findings(facts, travels_alone=project.texture_root is None)
    return Inspection(project.saved_with, facts, outputs, findings, notes)


def inspect_file(path: Path, examiner: Examiner) -> dict[str, Any]:
    """What `inspect --json` prints. A file that is too new to open is still described, as far as its header goes."""
    with _on_disk(path, examiner) as (submission, root):
        head = {
            "format_version": FORMAT_VERSION,
            "file": str(path),
            "saved_with": project_of(submission, root).saved_with,
        }
        try:
            inspection = inspect_submission(submission, root, examiner)
        except NewerBlenderError as error:
            unknown = dict.fromkeys(field.name for field in fields(Facts))
            return (
                head | {"opens": False, "error": str(error)} | unknown | {"outputs": [], "findings": [], "warnings": []}
            )
    tail = {
        "outputs": encode(inspection.outputs),
        "findings": encode(inspection.findings),
        "warnings": [*submission.warnings, *inspection.notes],
    }
    return head | {"opens": True, "error": ""} | encode(inspection.facts) | tail


def check_file_motion(path: Path, prompt: str, examiner: Examiner) -> dict[str, Any]:
    """What `motion --json` prints."""
    with _on_disk(path, examiner) as (submission, root):
        report, notes = examiner.check_motion(project_of(submission, root), asked_by(prompt))
    return {
        "format_version": FORMAT_VERSION,
        "file": str(path),
        **encode(report),
        "warnings": [*submission.warnings, *notes],
    }


def render_submission(path: Path, settings: RenderSettings, folder: Path, examiner: Examiner) -> ViewSet:
    with _on_disk(path, examiner) as (submission, root):
        rendered = examiner.render_views(project_of(submission, root), settings, folder)
    return replace(rendered, notes=[*submission.warnings, *rendered.notes])


@contextmanager
def _on_disk(path: Path, examiner: Examiner) -> Iterator[tuple[Submission, Path]]:
    """A folder or a .blend is read where it is, with the files around it. A ZIP is unpacked for the while."""
    submission = open_submission(path)
    if submission.root is not None:
        yield submission, submission.root.absolute()
        return
    with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
        submission.extract(Path(scratch) / "submission", examiner.on_progress)
        yield submission, Path(scratch) / "submission"
