"""Worldwright's Python interface. These names are kept from release to release; all others are internal.

Each function does what the command of that name does, and returns what the command prints with `--json`.
Bad input raises `WorldwrightError`, with a message that is fit to show.
"""

import importlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .batch.workplaces import workplaces
from .benchmark_data.resources import prepare_inputs
from .benchmark_data.submission import pack_submission as _pack_submission
from .benchmark_data.task import Task
from .bridge.blender import Blender
from .bridge.local import LocalBlender
from .bridge.worker import WorkerBlender
from .common.errors import InputError, WorldwrightError
from .common.progress import OnProgress, Progress, ignore_progress
from .judge.examiner import DEFAULT_TIMEOUT, Examiner
from .judge.inspection import check_file_motion, inspect_file
from .judge.profiles import DEFAULT_PROFILE, render_settings

if TYPE_CHECKING:
    from .batch.training.environment import Environment
    from .batch.training.episode import Episode, Step

# What only some functions need is imported by them, as it would add a third of a second to every command.

__all__ = [
    "Environment",
    "Episode",
    "Progress",
    "Step",
    "WorldwrightError",
    "compare",
    "demo",
    "download",
    "draft_checks",
    "evaluate",
    "export_harbor",
    "export_rl",
    "export_sft",
    "generate",
    "index_assets",
    "inspect",
    "motion",
    "pack_submission",
    "prepare",
    "read_sft",
    "report",
    "run",
    "score",
    "search_assets",
    "tasks",
    "verify",
    "views",
]

_ON_DEMAND = {
    "Environment": ".batch.training.environment",
    "Episode": ".batch.training.episode",
    "Step": ".batch.training.episode",
    # These extend Harbor's and verl's classes, and so exist only where those are installed.
    "HarborAgent": ".batch.harbor.agent",
    "VerlAgentLoop": ".batch.training.verl.loop",
    "VerlTool": ".batch.training.verl.tool",
    "verl_reward": ".batch.training.verl.tool",
}
_Path = str | os.PathLike[str]
_Json = dict[str, Any]


def tasks(dataset: _Path | None = None, *, modality: str | None = None) -> list[_Json]:
    """The tasks of a dataset, or the starter tasks."""
    from .benchmark_data import datasets

    listed = datasets.load_tasks(_optional(dataset))
    return [datasets.describe_task(task) for task in listed if modality in (None, task.modality)]


def download(
    output: _Path,
    *,
    benchmark: str | None = None,
    include: Sequence[str] = (),
    hub: str = "huggingface",
    repo_id: str | None = None,
    revision: str | None = None,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """Fetch a dataset, carrying on from an earlier try, and verify it."""
    from .benchmark_data.download import download_dataset

    return download_dataset(
        Path(output),
        benchmark=benchmark,
        include=_listed(include),
        hub=hub,
        repo_id=repo_id,
        revision=revision,
        on_progress=on_progress,
    )


def verify(dataset: _Path, *, on_progress: OnProgress = ignore_progress) -> _Json:
    """Check a dataset's records, files and checksums."""
    from .benchmark_data.datasets import verify_dataset

    return verify_dataset(Path(dataset), on_progress)


def prepare(task_id: str, output: _Path, *, dataset: _Path | None = None) -> _Json:
    """Make a new folder of what a builder may see of a task."""
    return prepare_inputs(_task(dataset, task_id), Path(output))


def pack_submission(source: _Path, task_id: str, output: _Path) -> _Json:
    """Write a ZIP that the official evaluator accepts."""
    return _pack_submission(Path(source), task_id, Path(output))


def inspect(
    file: _Path,
    *,
    blender_bin: _Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """The facts of a .blend or a submission. For a file from a newer Blender, `opens` may be false."""
    with _blenders(1, blender_bin) as [blender]:
        return inspect_file(Path(file), Examiner(blender, timeout, on_progress))


def motion(
    file: _Path,
    *,
    prompt: str = "",
    blender_bin: _Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """The measured checks of an animated .blend or submission, and its trajectories."""
    with _blenders(1, blender_bin) as [blender]:
        return check_file_motion(Path(file), prompt, Examiner(blender, timeout, on_progress))


def views(
    file: _Path,
    output: _Path,
    *,
    profile: str = DEFAULT_PROFILE,
    resolution: int | None = None,
    samples: int | None = None,
    device: str | None = None,
    work_light: bool = False,
    assets: _Path | None = None,
    blender_bin: _Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """Render the judge's views of a .blend, a submission, or a VWE case or result."""
    from .judge.viewing import render_file

    settings = replace(render_settings(profile, resolution, samples, device), work_light=work_light)
    with _blenders(1, blender_bin) as [blender]:
        return render_file(
            Path(file), _optional(assets), Path(output), settings, Examiner(blender, timeout, on_progress)
        )


def evaluate(
    output: _Path,
    *,
    dataset: _Path | None = None,
    submission: _Path | None = None,
    submissions: _Path | None = None,
    task_ids: Sequence[str] = (),
    checks: _Path | None = None,
    verdicts: _Path | None = None,
    assets: _Path | None = None,
    judge_model: str | None = None,
    judge_api_endpoint: str | None = None,
    scene_judge_model: str | None = None,
    votes: int = 1,
    dry_run: bool = False,
    resume: bool = False,
    render: bool = True,
    profile: str = DEFAULT_PROFILE,
    resolution: int | None = None,
    samples: int | None = None,
    device: str | None = None,
    workers: int = 1,
    ray: str | None = None,
    blender_bin: _Path | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: OnProgress = ignore_progress,
    on_result: Callable[[_Json, bool], None] | None = None,
) -> _Json:
    """Score submissions into a run folder, and return its summary. One task's trouble is its row, not an exception.

    `on_result` is given each task's result as it ends, and whether that was kept from an earlier run.
    """
    from .batch import evaluating
    from .batch.job import Evaluation
    from .judge.models.choice import choose_judges

    settings = render_settings(profile, resolution, samples, device)
    evaluation = Evaluation(
        output=Path(output),
        dataset=_optional(dataset),
        submission=_optional(submission),
        submissions=_optional(submissions),
        task_ids=_listed(task_ids),
        checks=_optional(checks),
        verdicts=_optional(verdicts),
        assets=_optional(assets),
        render=settings if render else None,
        resume=resume,
        timeout=timeout,
        blender_bin=os.fspath(blender_bin) if blender_bin else None,
        judges=choose_judges(
            judge_model, judge_api_endpoint, scene_model=scene_judge_model, votes=votes, patience=timeout
        ),
    )
    if dry_run:
        return evaluating.dry_run(evaluation)
    with _blenders(workers, blender_bin, ray) as blenders:
        return evaluating.evaluate(evaluation, blenders, on_progress, on_result)


def run(
    output: _Path,
    *,
    model: str,
    base_url: str | None = None,
    dataset: _Path | None = None,
    task_ids: Sequence[str] = (),
    prompt: str | None = None,
    references: Sequence[_Path] = (),
    assets: _Path | None = None,
    retrieve_server: str | None = None,
    exact: bool = False,
    strategy: str = "default",
    rollouts: int = 1,
    max_turns: int | None = None,
    max_tokens: int | None = None,
    max_seconds: float | None = None,
    context_tokens: int | None = None,
    outage_wait: float | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    resume: bool = False,
    workers: int = 1,
    ray: str | None = None,
    offline: bool = False,
    profile: str = "draft",
    resolution: int | None = None,
    samples: int | None = None,
    device: str | None = None,
    blender_bin: _Path | None = None,
    on_progress: OnProgress = ignore_progress,
    on_result: Callable[[_Json, bool], None] | None = None,
) -> _Json:
    """Have a model build tasks, or one prompt, into a folder that `evaluate` takes as its `submissions`."""
    from .agent.limits import Limits
    from .batch.building import run_agent
    from .batch.crew import Build
    from .bridge.launch import is_online_access_on
    from .llm.choice import ModelChoice
    from .mcp_server.setup import Setup

    limits: _Json = {"tokens": max_tokens, "seconds": max_seconds}
    limits |= {"context_tokens": context_tokens, "outage_seconds": outage_wait}
    setup = Setup(
        output=Path(output),
        dataset=_optional(dataset),
        assets=_optional(assets),
        retrieve_server=retrieve_server,
        is_exact=exact,
        mode="benchmark",
        render=render_settings(profile, resolution, samples, device),
        has_polyhaven=not offline and is_online_access_on(),
        blender_bin=os.fspath(blender_bin) if blender_bin else None,
    )
    build = Build(
        setup=setup,
        model=replace(ModelChoice.parse(model, base_url), patience=timeout),
        strategy=strategy,
        limits=Limits(**{name: limit for name, limit in limits.items() if limit is not None}),
        max_turns=max_turns,
        prompt=prompt,
        references=_paths(references),
        task_ids=_listed(task_ids),
        rollouts=rollouts,
        workers=workers,
        ray=ray,
        resume=resume,
    )
    return run_agent(build, on_progress, on_result or (lambda *_: None))


def report(run: _Path, *, on_progress: OnProgress = ignore_progress) -> _Json:
    """Write a run's `report.html` again, from its stored files alone. The answer's `report` is its path."""
    from .batch.build_folder import BuildFolder
    from .batch.reporting import write_report
    from .batch.run_folder import RunFolder

    if index := (built := BuildFolder(Path(run))).index():
        return {"report": str(built.write_report(index))}
    return {"report": str(write_report(RunFolder(Path(run)), on_progress))}


def compare(
    runs: Sequence[_Path],
    output: _Path | None = None,
    *,
    include_practice: bool = False,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """What `report` does with several runs: a leaderboard, and how far their judges agree."""
    from .batch.comparing import comparison

    return comparison.compare(
        _paths(runs), _optional(output), include_practice=include_practice, on_progress=on_progress
    )


def draft_checks(
    output: _Path,
    *,
    dataset: _Path | None = None,
    task_ids: Sequence[str] = (),
    judge_model: str | None = None,
    judge_api_endpoint: str | None = None,
    force: bool = False,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """Have a model write a file of checks for each task. One task's trouble is its row, not an exception."""
    from .batch import drafting
    from .judge.models.choice import choose_judges

    if (judges := choose_judges(judge_model, judge_api_endpoint)) is None:
        raise InputError("Checks are drafted by a model. Name one with --judge-model.")
    return drafting.draft_checks(_optional(dataset), Path(output), _listed(task_ids), judges, force, on_progress)


def score(task_id: str, verdicts: _Path, *, dataset: _Path | None = None) -> _Json:
    """The score that a verdict file gives a task, or its range. It needs no submission and no Blender."""
    from .judge.benchmarks import BENCHMARKS

    task = _task(dataset, task_id)
    return dict(BENCHMARKS[task.benchmark].score_verdicts(task, Path(verdicts)))


def index_assets(
    folder: _Path,
    *,
    thumbnails: bool = True,
    model: str | None = None,
    base_url: str | None = None,
    embeddings: str | None = None,
    blender_bin: _Path | None = None,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """`assets index`. `model` writes captions, and `embeddings` names a sentence-transformers model."""
    from .batch.indexing import Indexing
    from .llm.choice import ModelChoice

    captioner = ModelChoice.parse(model, base_url) if model else None
    with _blenders(1, blender_bin) as [blender]:
        return Indexing(Path(folder).absolute(), on_progress).run(
            blender if thumbnails else None, captioner, embeddings
        )


def search_assets(
    query: str, *, assets: _Path | None = None, top_k: int = 5, retrieve_server: str | None = None
) -> list[_Json]:
    """`assets search`, in a folder or in the starter kit. `size` is in metres."""
    from .benchmark_data.kit.library import provide
    from .benchmark_data.library.opening import open_library
    from .benchmark_data.library.protocol import retrieve

    hits = retrieve(open_library(_optional(assets)), retrieve_server, query, top_k, {})
    for hit in hits:
        provide(hit.asset)
    return [hit.to_json() for hit in hits]


def generate(
    output: _Path, *, worlds: _Path | None = None, count: int = 20, seed: int = 0, edits: int = 2, language: str = "en"
) -> _Json:
    """Write synthetic VWE cases that rules verify, from those cases' worlds or from the starter ones."""
    from .benchmark_data.datasets import load_tasks
    from .benchmark_data.vwe.generating import write_cases

    if language not in ("en", "zh"):
        raise InputError(f"There is no language {language!r}. Choose en or zh.")
    return write_cases(
        load_tasks(_optional(worlds)), Path(output), count, seed, edits, "zh" if language == "zh" else "en"
    )


def export_harbor(
    output: _Path,
    *,
    dataset: _Path | None = None,
    task_ids: Sequence[str] = (),
    assets: _Path | None = None,
    gpus: int = 0,
    profile: str = DEFAULT_PROFILE,
    resolution: int | None = None,
    samples: int | None = None,
    device: str | None = None,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """Write tasks for Harbor, with our judge as their verifier. Its agent is `HarborAgent`, of this module."""
    from .batch.harbor import exporting
    from .benchmark_data.datasets import load_tasks, select_tasks

    settings = render_settings(profile, resolution, samples, device)
    stated = {"profile": settings.profile, "resolution": resolution, "samples": samples, "device": settings.device}
    flags = [f"--{name}={value}" for name, value in stated.items() if value]
    chosen = select_tasks(load_tasks(_optional(dataset)), _listed(task_ids))
    return exporting.export_harbor(chosen, Path(output), _optional(assets), flags, gpus, on_progress)


def export_sft(
    runs: Sequence[_Path] | _Path,
    output: _Path,
    *,
    min_score: float = 100,
    include_practice: bool = False,
    images: bool = True,
    val_share: float = 0.05,
    seed: int = 42,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """`export sft`: the episodes of scored runs that reached `min_score`, as parquet."""
    from .batch.training import exporting

    split = exporting.Split(Path(output), val_share, seed, on_progress)
    return exporting.export_sft(_paths(runs), split, min_score, images=images, include_practice=include_practice)


def export_rl(
    dataset: _Path | None,
    output: _Path,
    *,
    task_ids: Sequence[str] = (),
    images: bool = True,
    val_share: float = 0.05,
    seed: int = 42,
    on_progress: OnProgress = ignore_progress,
    **environment: Any,
) -> _Json:
    """`export rl`: each task's first prompt, as parquet. Other keywords are those of `Environment`."""
    from .batch.training import exporting
    from .batch.training.environment import Environment
    from .benchmark_data.datasets import load_tasks, of_one_benchmark

    split = exporting.Split(Path(output), val_share, seed, on_progress)
    chosen = of_one_benchmark(load_tasks(_optional(dataset)), _listed(task_ids))
    with Environment(dataset, render=images, **environment) as opened:
        return exporting.export_rl(chosen, opened, split, images=images)


def read_sft(file: _Path) -> Iterator[_Json]:
    """The rows of an SFT parquet, ours or upstream's: `messages`, Pillow `images`, and `tools` with no padding."""
    from .batch.training import exporting

    return exporting.read_sft(Path(file))


def demo(
    output: _Path,
    *,
    task_id: str = "desk_lamp",
    blender_bin: _Path | None = None,
    on_progress: OnProgress = ignore_progress,
) -> _Json:
    """Build a starter task from its example script, and evaluate that with draft views."""
    from .batch import evaluating
    from .batch.examples import BUILDER, build_example
    from .batch.job import Evaluation

    task = _task(None, task_id)
    with _blenders(1, blender_bin) as blenders:
        evaluation = Evaluation(
            output=Path(output),
            submission=build_example(task, Path(output) / "example", blenders[0], on_progress),
            task_ids=[task.task_id],
            render=render_settings("draft"),
            resume=True,
            mode="practice",
            builder=BUILDER,
        )
        return evaluating.evaluate(evaluation, blenders, on_progress)


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_ON_DEMAND[name], __package__), name)


@contextmanager
def _blenders(workers: int, blender_bin: _Path | None, ray: str | None = None) -> Iterator[list[Blender]]:
    """That many workers; or for 0, this process itself."""
    if workers < 0 or (workers == 0 and (blender_bin or ray)):
        raise InputError(
            "--workers is 1 or more, or 0 to work in this process, which rules out --blender-bin and --ray."
        )
    program = os.fspath(blender_bin) if blender_bin else None
    with ExitStack() as stack:
        launchers = stack.enter_context(workplaces(workers, program, ray))
        blenders: list[Blender] = [WorkerBlender(launcher=each) for each in launchers]
        yield [stack.enter_context(blender) for blender in blenders or [_this_blender()]]


def _this_blender() -> Blender:
    try:
        from .scene.handlers import HANDLERS  # only now, as it imports bpy
        from .scene.language import english_names
    except ImportError as error:
        raise InputError(f"This Python is no Blender ({error}). Use --workers 1 or more.") from None
    return LocalBlender(HANDLERS, english_names)


def _task(dataset: _Path | None, task_id: str) -> Task:
    from .benchmark_data import datasets

    return datasets.select_tasks(datasets.load_tasks(_optional(dataset)), [task_id])[0]


def _listed(task_ids: Sequence[str]) -> Sequence[str]:
    return [task_ids] if isinstance(task_ids, str) else task_ids


def _paths(paths: Sequence[_Path] | _Path) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def _optional(path: _Path | None) -> Path | None:
    return None if path is None else Path(path)
