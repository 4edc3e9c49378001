"""What an evaluation is asked to do, and the cases that this comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..benchmark_data.datasets import load_tasks, select_tasks
from ..benchmark_data.names import fold
from ..benchmark_data.submission import open_submission
from ..benchmark_data.task import Task
from ..bridge.blender import Blender
from ..bridge.views import RenderSettings
from ..common.cancelling import Cancellation
from ..common.errors import InputError
from ..judge.benchmark import Benchmark, Case
from ..judge.benchmarks import BENCHMARKS
from ..judge.examiner import DEFAULT_TIMEOUT
from ..judge.models.choice import JudgeChoice
from ..judge.result import Mode
from ..judge.side_files import locate_side_files
from .run_folder import RunFolder


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    output: Path
    dataset: Path | None = None
    """None for the starter tasks."""
    submission: Path | None = None
    submissions: Path | None = None
    task_ids: Sequence[str] = ()
    checks: Path | None = None
    verdicts: Path | None = None
    render: RenderSettings | None = None
    resume: bool = False
    timeout: float = DEFAULT_TIMEOUT
    blender_bin: str | None = None
    mode: Mode = "benchmark"
    builder: str | None = None
    judges: JudgeChoice | None = None
    earlier: Sequence[Path] = ()
    """Runs whose models' answers may be replayed."""
    judges_blender: Blender | None = None
    """For the scene judge's tools, if the one that renders holds a scene that may change meanwhile."""
    cancellation: Cancellation = field(default_factory=Cancellation)


def list_cases(evaluation: Evaluation) -> tuple[Benchmark, list[Case]]:
    """Raises InputError for whatever would spoil the whole run. One task's faults are left for its own row."""
    single, many = evaluation.submission, evaluation.submissions
    if (source := single or many) is None or (single and many):
        raise InputError("Name either one --submission, or a folder of them with --submissions.")
    if many is not None and not many.is_dir():
        raise InputError(f"{many}: not a folder. --submissions is a folder of them; one alone is a --submission.")
    dataset = load_tasks(evaluation.dataset)
    tasks = select_tasks(dataset, evaluation.task_ids)
    if single is not None:
        tasks = [_task_of(single, tasks, evaluation)]
    benchmark = BENCHMARKS[tasks[0].benchmark]
    task_ids, all_ids = ([task.task_id for task in some] for some in (tasks, dataset))
    checks = locate_side_files(evaluation.checks, task_ids, all_ids, "--checks")
    verdicts = locate_side_files(evaluation.verdicts, task_ids, all_ids, "--verdicts")
    run, cases = RunFolder(evaluation.output), []
    for task in tasks:
        try:
            submission, ambiguity = single or benchmark.find_submission(source, task), ""
        except InputError as error:
            submission, ambiguity = source / task.task_id, str(error)
        if run.path.resolve().is_relative_to(submission.resolve()):
            raise InputError(f"{evaluation.output}: lies inside the submission {submission}. Choose another --output.")
        side_files = checks.get(task.task_id), verdicts.get(task.task_id)
        for path in filter(None, (submission, *side_files)):
            if path.resolve().is_relative_to(run.task_folder(task.task_id).resolve()):
                raise InputError(f"{path}: lies among the run's evidence, which gets rewritten. Copy it elsewhere.")
        if single and not single.exists() and run.task_folder(task.task_id).exists():
            raise InputError(f"{single}: no such file or folder. Check the path; the run was left as it is.")
        cases.append(Case(task, submission, run.task_folder(task.task_id), *side_files, evaluation.render, ambiguity))
    return benchmark, cases


def _task_of(submission: Path, tasks: Sequence[Task], evaluation: Evaluation) -> Task:
    """The only task there is, or the one that the submission's name or manifest names."""
    if len(tasks) == 1:
        return tasks[0]
    if evaluation.task_ids:
        raise InputError("One --submission answers one task. Give one --task-id, or use --submissions.")
    by_name = {fold(task.task_id): task for task in tasks}
    for name in (submission.stem, submission.absolute().parent.name):
        if fold(name) in by_name:
            return by_name[fold(name)]
    if task := by_name.get(fold(open_submission(submission).task_id or "")):
        return task
    among = "task of the dataset" if evaluation.dataset else "starter task (there is no --dataset)"
    raise InputError(f"{submission}: its name is that of no {among}. Say which it answers with --task-id.")
