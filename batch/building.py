"""Running the agent over tasks. Each rollout has a worker of its own, which is never told of a key or a rubric."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..agent.limits import Limits
from ..agent.loop import Agent
from ..agent.record import ENDED, Record
from ..agent.site import CLIENT, Site
from ..agent.strategies import benchmark_for, strategy_named
from ..benchmark_data.authoring import Draft, DraftCriterion, replace_task
from ..benchmark_data.datasets import load_tasks, of_one_benchmark
from ..benchmark_data.library.opening import open_library
from ..benchmark_data.task import Task
from ..bridge.codec import encode
from ..bridge.launch import worker_command
from ..common.cancelling import Cancellation
from ..common.errors import InputError, WorldwrightError, explain
from ..common.files import remove, write_json
from ..common.progress import OnProgress, Progress
from ..llm.choice import ModelChoice
from ..llm.errors import AccessError
from ..llm.keys import demand_key
from ..llm.providers import open_model
from ..mcp_server.attempt import Attempt, start_attempt
from ..mcp_server.call import Call
from ..mcp_server.crafts import craft_of
from ..mcp_server.folder import WorkFolder
from ..mcp_server.reply import Reply
from ..mcp_server.setup import Setup
from ..mcp_server.workshop import Workshop
from .build_folder import BuildFolder, Index, Rollout
from .hearings import Hearings

MOST_ROLLOUTS = 1000
PROMPT_TASK = "prompt"
_PAUSES_TO_GIVE_UP = 2
_POLL_SECONDS = 0.25


@dataclass(frozen=True, kw_only=True)
class Build:
    setup: Setup
    model: ModelChoice
    strategy: str
    limits: Limits
    """Its turns are the strategy's own, unless `max_turns` is given."""
    max_turns: int | None = None
    prompt: str | None = None
    references: Sequence[Path] = ()
    task_ids: Sequence[str] = ()
    rollouts: int = 1
    workers: int = 1
    resume: bool = False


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
        crew = _Crew(build, folder)

        def note(rollout: Rollout, was_kept: bool) -> None:
            rows[rollout.name] = rollout
            if not was_kept or rollout != before.get(rollout.name):
                folder.store(index, list(rows.values()))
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
    worker_command(build.setup.blender_bin)


def _task_from_prompt(build: Build, folder: BuildFolder, *, is_new: bool) -> Task:
    text = (build.prompt or "").replace("\r\n", "\n").strip()
    if is_new and benchmark_for(build.strategy):
        write_json(folder.prompt / "prompts.json", [{"id": PROMPT_TASK, "prompt": text}])
    elif is_new:
        criterion = DraftCriterion("R01", "The scene is what the brief asks for.", 3)
        replace_task(Draft(PROMPT_TASK, "", text, [criterion], build.references), folder.prompt)
    tasks = load_tasks(folder.prompt) if folder.prompt.is_dir() else []
    if [task.brief.strip() for task in tasks] != [text]:
        raise InputError(f"{folder.given}: holds a run of another prompt. Repeat that one, or choose a new folder.")
    return tasks[0]


@dataclass
class _Crew:
    build: Build
    folder: BuildFolder
    cancellation: Cancellation = field(default_factory=Cancellation)
    agents: dict[str, Agent] = field(default_factory=dict)
    rows: dict[str, Rollout] = field(default_factory=dict)
    refusal: AccessError | None = None
    pauses: int = 0
    """In a row. The provider is then taken to be down, and the rest is left for a resume."""

    def build_all(
        self, wanted: Sequence[tuple[Task, Rollout]], note: Callable[[Rollout, bool], None], on_progress: OnProgress
    ) -> None:
        with ThreadPoolExecutor(self.build.workers, thread_name_prefix="worldwright-rollout") as threads:
            pending: set[Future[tuple[Rollout, bool] | None]] = {threads.submit(self._one, *each) for each in wanted}
            try:
                while pending:
                    done, pending = wait(pending, _POLL_SECONDS, FIRST_COMPLETED)
                    for outcome in filter(None, (each.result() for each in done)):
                        note(*outcome)
                    for name, agent in list(self.agents.items())[:1]:
                        on_progress(Progress(f"{name}: {agent.doing}", len(wanted) - len(pending), len(wanted)))
            finally:
                self.cancellation.cancel()

    def _one(self, task: Task, rollout: Rollout) -> tuple[Rollout, bool] | None:
        if self.cancellation.is_cancelled or self.refusal or self.pauses >= _PAUSES_TO_GIVE_UP:
            return None
        work, submission, was_kept = self.folder.work(rollout), self.folder.submission(rollout), False
        try:
            record = Record.load(work.agent)
            may_go_on = record.status == "limit" and not self.build.limits.reached_by(record)
            was_kept = record.status in ENDED and not may_go_on and (submission.exists() or work.archive.is_file())
            if not was_kept:
                remove(submission)
                self._work(task, work, record)
            if record.status in ENDED and work.archive.is_file():
                submission.parent.mkdir(exist_ok=True)
                craft_of(task).publish(Attempt(rollout.name, task, None, work), submission.parent / rollout.name)
            rollout = self._row(rollout, record)
        except Exception as error:  # noqa: BLE001 - even a fault in our own code costs only this rollout
            rollout = replace(rollout, status="error", cause=explain(error))
        self.rows[rollout.name] = rollout
        return rollout, was_kept

    def _work(self, task: Task, folder: WorkFolder, record: Record) -> None:
        build, name = self.build, folder.path.name
        with Workshop(build.setup, Hearings()) as workshop:
            site = Site(workshop, _attempt(workshop, task, folder, record), record, build.setup.render)
            agent = self.agents[name] = Agent(site, open_model(build.model), build.strategy, build.limits)
            try:
                agent.work(self.cancellation)
            finally:
                del self.agents[name]
        self.pauses = self.pauses + 1 if record.status == "paused" else 0
        if isinstance(agent.failure, AccessError):
            self.refusal = agent.failure

    def _row(self, rollout: Rollout, record: Record) -> Rollout:
        files = {"submission": self.folder.submission(rollout), "trajectory": self.folder.trajectory(rollout)}
        paths = {key: path.relative_to(self.folder.path).as_posix() for key, path in files.items() if path.exists()}
        return replace(
            rollout, **record.outcome, submission=paths.get("submission"), trajectory=paths.get("trajectory")
        )


def _attempt(workshop: Workshop, task: Task, folder: WorkFolder, record: Record) -> Attempt:
    """A workshop's Blender starts from its attempt's latest edit, so carrying on takes only naming the attempt."""
    if record.steps:
        if not folder.latest.is_file():
            raise InputError(f"{folder.latest}: is gone, so the work cannot go on. Delete its folder to start anew.")
        workshop.attempt = Attempt(folder.path.name, task, None, folder)
        workshop.attempt.lay_out()
        return workshop.attempt

    def start(call: Call) -> Reply:
        start_attempt(call, task, folder)
        return Reply("")

    if (reply := workshop.begin("Starting", CLIENT, start).outcome.result()).is_error:
        raise WorldwrightError(reply.text)
    return workshop.open_attempt()
