"""The workers of a run, each building one rollout at a time."""

import queue
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..agent.limits import Limits
from ..agent.loop import Agent
from ..agent.record import ENDED, Record
from ..agent.site import CLIENT, Site
from ..benchmark_data.task import Task
from ..common.cancelling import Cancellation
from ..common.errors import InputError, WorldwrightError, explain
from ..common.files import remove
from ..common.progress import OnProgress, Progress
from ..llm.choice import ModelChoice
from ..llm.errors import AccessError
from ..llm.providers import open_model
from ..mcp_server.attempt import Attempt, start_attempt
from ..mcp_server.call import Call
from ..mcp_server.crafts import craft_of
from ..mcp_server.folder import WorkFolder
from ..mcp_server.reply import Reply
from ..mcp_server.setup import Setup
from ..mcp_server.workshop import Workshop
from .build_folder import BuildFolder, Rollout
from .hearings import Hearings
from .workplaces import workplaces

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
    ray: str | None = None
    resume: bool = False


@dataclass
class _Bench:
    """One worker's place. Its workshop stays warm for as long as no model has run code in it."""

    setup: Setup
    _workshop: Workshop | None = None

    def workshop(self, *, is_fresh: bool) -> Workshop:
        if is_fresh:
            self.close()
        self._workshop = self._workshop or Workshop(self.setup, Hearings())
        self._workshop.blender.tidy()
        return self._workshop

    def close(self) -> None:
        if self._workshop:
            self._workshop.close()
            self._workshop = None


@dataclass
class Crew:
    build: Build
    folder: BuildFolder
    runs_code: bool
    benches: "queue.SimpleQueue[_Bench]" = field(default_factory=queue.SimpleQueue)
    cancellation: Cancellation = field(default_factory=Cancellation)
    agents: dict[str, Agent] = field(default_factory=dict)
    rows: dict[str, Rollout] = field(default_factory=dict)
    refusal: AccessError | None = None
    pauses: int = 0
    """In a row. The provider is then taken to be down, and the rest is left for a resume."""

    def build_all(
        self, wanted: Sequence[tuple[Task, Rollout]], note: Callable[[Rollout, bool], None], on_progress: OnProgress
    ) -> None:
        with ExitStack() as stack:
            build, views = self.build, Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="worldwright-")))
            setup = replace(build.setup, shared_views=None if self.runs_code else views)
            launchers = stack.enter_context(workplaces(build.workers, setup.blender_bin, build.ray))
            for launcher in launchers:
                self.benches.put(stack.enter_context(closing(_Bench(replace(setup, launcher=launcher)))))
            threads = stack.enter_context(ThreadPoolExecutor(len(launchers), thread_name_prefix="worldwright-rollout"))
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
        bench = self.benches.get()
        try:
            workshop = bench.workshop(is_fresh=self.runs_code or bool(record.steps))
            site = Site(workshop, _attempt(workshop, task, folder, record), record, build.setup.render)
            agent = self.agents[name] = Agent(site, open_model(build.model), build.strategy, build.limits)
            try:
                agent.work(self.cancellation)
            finally:
                del self.agents[name]
        finally:
            if self.runs_code or record.status not in ENDED:
                bench.close()
            self.benches.put(bench)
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
