"""What an evaluation is asked to do, and the cases that this comes to."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..benchmark_data.datasets import carried_benchmark, load_tasks, of_one_benchmark, select_tasks
from ..benchmark_data.library.opening import open_library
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
from ..judge.profiles import in_terms_of
from ..judge.result import Mode
from ..judge.side_files import locate_side_files
from .build_folder import BuildFolder, Index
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
    assets: Path | None = None
    """None for the starter kit."""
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


def list_cases(evaluation: Evaluation) -> tuple[Evaluation, Benchmark, list[Case]]:
    """With the evaluation, as its submissions and their benchmark complete it.

    Raises InputError for whatever would spoil the whole run. One task's faults are left for its own row.
    """
    single, many = evaluation.submission, evaluation.submissions
    if (source := single or many) is None or (single and many):
        raise InputError("Name either one --submission, or a folder of them with --submissions.")
    if many is not None and not many.is_dir():
        raise InputError(f"{many}: not a folder. --submissions is a folder of them; one alone is a --submission.")
    built = BuildFolder(many).index() if many else None
    evaluation = _with_its_sources(evaluation, source, built)
    dataset = load_tasks(evaluation.dataset)
    named = evaluation.task_ids or [each.task_id for each in (built.results if built else ())]
    tasks = [_task_of(single, select_tasks(dataset, named), evaluation)] if single else of_one_benchmark(dataset, named)
    benchmark, run = BENCHMARKS[tasks[0].benchmark], RunFolder(evaluation.output)
    evaluation = replace(evaluation, render=evaluation.render and in_terms_of(benchmark.profiles, evaluation.render))
    if evaluation.assets:
        open_library(evaluation.assets)  # a wrong folder is one error, not one for each task
    cases = _rollouts(evaluation, BuildFolder(source), built, tasks) if built else _submitted(evaluation, source, tasks)
    task_ids, all_ids = ([task.task_id for task in some] for some in (tasks, dataset))
    names = [case.name for case in cases]
    checks = locate_side_files(evaluation.checks, task_ids, all_ids, "--checks")
    verdicts = locate_side_files(evaluation.verdicts, names, [*all_ids, *names], "--verdicts")
    cases = [
        replace(case, checks=checks.get(case.task.task_id), verdicts=verdicts.get(case.name), assets=evaluation.assets)
        for case in cases
    ]
    for case in cases:
        if run.path.resolve().is_relative_to(case.submission.resolve()):
            raise InputError(f"{run.given}: lies inside the submission {case.submission}. Choose another --output.")
        for path in filter(None, (case.submission, case.checks, case.verdicts)):
            if path.resolve().is_relative_to(case.folder.resolve()):
                raise InputError(f"{path}: lies among the run's evidence, which gets rewritten. Copy it elsewhere.")
        if single and not single.exists() and case.folder.exists():
            raise InputError(f"{single}: no such file or folder. Check the path; the run was left as it is.")
    return evaluation, benchmark, cases


def _with_its_sources(evaluation: Evaluation, source: Path, built: Index | None) -> Evaluation:
    """The output of `run` names its dataset and its assets, and some submissions hold their own tasks."""
    if built:
        dataset, assets = (source / each if each else None for each in (built.dataset, built.assets))
    else:
        dataset, assets = source if evaluation.dataset is None and carried_benchmark(source) else None, None
    return replace(evaluation, dataset=evaluation.dataset or dataset, assets=evaluation.assets or assets)


def _submitted(evaluation: Evaluation, source: Path, tasks: Sequence[Task]) -> list[Case]:
    cases = []
    for task in tasks:
        try:
            submission, obstacle = evaluation.submission or BENCHMARKS[task.benchmark].find_submission(source, task), ""
        except InputError as error:
            submission, obstacle = source / task.task_id, str(error)
        folder = RunFolder(evaluation.output).task_folder(task.task_id)
        cases.append(
            Case(task, submission, folder, None, None, evaluation.render, obstacle, builder=evaluation.builder)
        )
    return cases


def _rollouts(evaluation: Evaluation, source: BuildFolder, built: Index, tasks: Sequence[Task]) -> list[Case]:
    """One that a kill or an outage cut short is no score of the model's."""
    by_id, cases = {task.task_id: task for task in tasks}, []
    for each in (each for each in built.results if each.task_id in by_id):
        obstacle = "" if each.has_ended else f"The agent has not ended ({each.status}). Carry on with `run --resume`."
        folder, trajectory = RunFolder(evaluation.output).task_folder(each.name), source.trajectory(each)
        case = Case(by_id[each.task_id], source.submission(each), folder, None, None, evaluation.render, obstacle)
        cases.append(replace(case, rollout=each.rollout, builder=built.builder, trajectory=trajectory))
    if not cases:
        raise InputError(f"{source.given}: holds no rollout of those tasks. Check --task-id.")
    return cases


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
