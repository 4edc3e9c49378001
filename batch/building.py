"""Running the agent over tasks. Each rollout has a worker of its own, which is never told of a key or a rubric."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..agent.strategies import benchmark_for, strategy_named
from ..benchmark_data.datasets import benchmark_named, load_tasks, of_one_benchmark
from ..benchmark_data.library.opening import open_library
from ..benchmark_data.task import Task
from ..bridge.codec import encode
from ..bridge.launch import worker_command
from ..common.errors import InputError
from ..common.progress import OnProgress
from ..llm.keys import demand_key
from .build_folder import BuildFolder, Index, Rollout
from .crew import Build, Crew
from .pacing import Pacer
from .subjects import task_from_words

MOST_ROLLOUTS = 1000
PROMPT_TASK = "prompt"


def run_agent(
    build: Build, on_progress: OnProgress, on_result: Callable[[dict[str, Any], bool], None]
) -> dict[str, Any]:
    """Returns what `run.json` holds. A key or endpoint that is refused is raised; other trouble is a rollout's row."""
    _check(build)
    folder, dataset = BuildFolder(build.setup.output), build.setup.dataset
    tasks = [] if build.prompt else of_one_benchmark(load_tasks(dataset), build.task_ids)
    place = folder.prompt.name if build.prompt else dataset and str(dataset.absolute())
    strategy, assets = (
        strategy_named(build.strategy, tasks[0].benchmark if tasks else benchmark_for(build.strategy)),
        build.setup.assets,
    )
    build = replace(
        build, limits=replace(build.limits, turns=strategy.turns if build.max_turns is None else build.max_turns)
    )
    index = Index(
        model=build.model.name,
        strategy=strategy.name,
        dataset=place or None,
        assets=str(assets.absolute()) if assets else None,
    )
    with folder.claimed(resume=build.resume) as earlier:
        if earlier and earlier.builder != index.builder:
            raise InputError(f"{folder.given}: was built by {earlier.builder}. Name those, or choose a new folder.")
        rows = {each.name: each for each in earlier.results} if earlier else {}
        folder.store(index, list(rows.values()))
        tasks = tasks or [_task_from_prompt(build, folder, is_new=earlier is None)]
        wanted = [(task, Rollout(task.task_id, n + 1)) for n in range(build.rollouts) for task in tasks]
        rows = {rollout.name: rollout for _, rollout in wanted} | rows
        crew, pacer = Crew(build, folder, strategy.runs_code), Pacer()

        def note(rollout: Rollout, was_kept: bool) -> None:
            rows[rollout.name] = rollout
            if not was_kept or rollout != before.get(rollout.name):
                pacer.now_and_then(lambda: folder.store(index, list(rows.values())))
            on_result(encode(rollout), was_kept)

        before = dict(rows)
        try:
            folder.store(index, list(rows.values()))
            crew.build_all(wanted, note, on_progress)
        finally:
            index = folder.store(index, list((rows | crew.rows).values()))
            folder.write_report(index)
    if crew.refusal:
        raise crew.refusal
    return {**encode(index), "report": str(folder.report)}


def _check(build: Build) -> None:
    if build.prompt is not None and (build.setup.dataset or build.task_ids or not build.prompt.strip()):
        raise InputError("Give either a --prompt that says what to build, or tasks with --dataset and --task-id.")
    if build.references and build.prompt is None:
        raise InputError("--reference goes with --prompt. A task brings its own references.")
    if not 1 <= build.rollouts <= MOST_ROLLOUTS or build.workers < 1:
        raise InputError(f"--rollouts is from 1 to {MOST_ROLLOUTS}. --workers is 1 or more: a model's code needs one.")
    if build.setup.assets:
        open_library(build.setup.assets)
    demand_key(build.model)
    if build.ray is None:
        worker_command(build.setup.blender_bin)


def _task_from_prompt(build: Build, folder: BuildFolder, *, is_new: bool) -> Task:
    text = (build.prompt or "").replace("\r\n", "\n").strip()
    if is_new:
        kind, _ = benchmark_named(benchmark_for(build.strategy)).kind
        task_from_words(kind, text, folder.prompt, task_id=PROMPT_TASK, references=build.references)
    tasks = load_tasks(folder.prompt) if folder.prompt.is_dir() else []
    if [task.brief.strip() for task in tasks] != [text]:
        raise InputError(f"{folder.given}: holds a run of another prompt. Repeat that one, or choose a new folder.")
    return tasks[0]
