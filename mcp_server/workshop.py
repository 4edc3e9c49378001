"""A task, a mode, a Blender and a judge. Every tool is a function of this."""

import itertools
import threading
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import wait
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ..benchmark_data.blend_header import saved_version
from ..benchmark_data.datasets import load_tasks
from ..benchmark_data.library.opening import open_library
from ..benchmark_data.task import Task
from ..bridge.attempts import Focus
from ..bridge.blender import Blender
from ..bridge.errors import BlenderError
from ..bridge.requests import BlenderInfo, Describe, OpenFile
from ..bridge.worker import Ask, WorkerBlender
from ..common.errors import InputError
from ..common.schema import suggest
from ..judge.models.choice import JudgeChoice
from ..judge.side_files import holds_side_files, locate_side_files
from ..llm.messages import Usage
from .attempt import Attempt
from .call import Call, Logged, Work
from .connections import check_at_start
from .folder import WorkFolder
from .reply import Reply, ToolError
from .setup import Judge, Setup
from .table import tools_for

_MOST_AT_ONCE = 64
_JOBS_KEPT = _CLIENTS_KEPT = 20
_CALLS_LOGGED = 100
_CLOSING_SECONDS = 2
_AFTER_AN_ATTEMPT = ("load_task", "judge_model")
"""The tools that work after an attempt has ended, besides those that only read."""


class Workshop:
    """Given no Blender, it keeps a headless one, which comes back from its last edit whenever it has to restart."""

    def __init__(self, setup: Setup, judge: Judge, window: Blender | None = None) -> None:
        self.setup, self.judge = setup, judge
        self.has_window = window is not None
        self.attempt: Attempt | None = None
        self.jobs: dict[str, Call] = {}
        """The calls that answered with their id, oldest first."""
        self.judgements = 0
        """Rises whenever an evaluation is made or amended."""
        self.spent = Usage()
        """On models, by finished evaluations and tests of the connection."""
        self.clients: dict[str, float] = {}
        """When each was last heard from."""
        self.log: deque[Logged] = deque(maxlen=_CALLS_LOGGED)
        self.filing = threading.RLock()
        """Held while the attempt or its checkpoints change."""
        self.rendering = threading.RLock()
        """Held by a long render or an evaluation, as two at once only slow each other."""
        self.gate = threading.RLock()
        """Held to queue a request, and throughout an evaluation in the window."""
        self.marking = threading.Lock()
        self.blender = window or WorkerBlender(setup.blender_bin, self._resume, setup.launcher)
        self._scratch = WorkFolder.new(setup.output, "scene")
        self._running: set[Call] = set()
        self._numbers = itertools.count(1)
        self._spending = threading.Lock()
        self._clients_choice = (setup.judges, setup.judges)

    @property
    def folder(self) -> WorkFolder:
        return self.attempt.folder if self.attempt else self._scratch

    @property
    def references(self) -> list[Path]:
        return self.attempt.references if self.attempt else []

    @property
    def device(self) -> str | None:
        return self.setup.render.device

    @property
    def clients_judges(self) -> JudgeChoice | None:
        """The operator's, unless a client has chosen since the operator last did."""
        if self._clients_choice[0] != (operators := self.setup.judges):
            self._clients_choice = (operators, operators)
        return self._clients_choice[1]

    @clients_judges.setter
    def clients_judges(self, judges: JudgeChoice | None) -> None:
        self._clients_choice = (self.setup.judges, judges)

    @cached_property
    def info(self) -> BlenderInfo:
        return self.blender.ask(Describe())

    def check_setup(self) -> None:
        """Tell the operator now of what would otherwise surprise a model later."""
        task_ids = [task.task_id for task in self.tasks()]
        locate_side_files(self.setup.checks, task_ids, task_ids, "--checks")
        if self.setup.assets:
            open_library(self.setup.assets)
        self.setup.output.mkdir(parents=True, exist_ok=True)
        self.spend(check_at_start(self.setup.judges, is_online=self.setup.is_online))

    def spend(self, usage: Usage) -> None:
        with self._spending:
            self.spent += usage

    def greet(self, client: str) -> None:
        recent = {name: heard for name, heard in self.clients.items() if name != client}
        self.clients = dict(list(recent.items())[-_CLIENTS_KEPT:]) | {client: time.monotonic()}

    def dismiss_clients(self) -> None:
        dismissed, self.clients = self.clients, {}
        for call in list(self._running):
            if call.client in dismissed:
                call.cancel()

    def tasks(self) -> list[Task]:
        return load_tasks(self.setup.dataset)

    def checks_for(self, attempt: Attempt) -> Path | None:
        if self.setup.checks is None:
            return None
        task_ids = [each.task_id for each in load_tasks(attempt.dataset)]
        if self.setup.checks.is_dir() and not holds_side_files(self.setup.checks, task_ids):
            return None  # one folder serves all of a user's datasets
        return locate_side_files(self.setup.checks, task_ids, task_ids, "Checks").get(attempt.task.task_id)

    def open_attempt(self) -> Attempt:
        if self.attempt is None:
            raise ToolError("No task is loaded. Call list_tasks, then load_task.")
        if self.attempt.ended:
            raise ToolError("This attempt ended when it was scored. Call load_task to start another.")
        return self.attempt

    def start(self, name: str, arguments: Mapping[str, Any], client: str) -> Call:
        """Call a tool, without waiting for it."""

        def work(call: Call) -> Reply:
            tools = tools_for(self.setup.mode, has_polyhaven=True)
            if (tool := tools.get(name)) is None:
                raise ToolError(f"There is no tool {name[:80]!r}. {suggest(name, tools, most=len(tools))}")
            if tool.needs_polyhaven and not self.setup.has_polyhaven:
                raise ToolError("Online access is off, so Poly Haven is too. Model it, or use procedural materials.")
            if len(self._running) > _MOST_AT_ONCE and name != "job":
                raise ToolError(f"More than {_MOST_AT_ONCE} calls are under way. Wait for some to end.")
            if self.attempt and not tool.read_only and name not in _AFTER_AN_ATTEMPT:
                self.open_attempt()
            return tool.run(call, arguments)

        self.greet(client)
        return self.begin(name, client, work)

    def begin(self, label: str, client: str, work: Work) -> Call:
        call = Call(self, f"job-{next(self._numbers)}", label, client)
        self._running.add(call)
        self.log.append(call.logged)
        call.outcome.add_done_callback(lambda _: self._running.discard(call))
        # A daemon, as Blender has to be able to quit while a call is waiting for it.
        threading.Thread(target=call.run, args=(work,), name="worldwright-call", daemon=True).start()
        return call

    def hand_back(self, call: Call) -> Reply:
        """Let the call go on as a job."""
        finished = [key for key, job in list(self.jobs.items()) if job.outcome.done()]
        for key in finished[:-_JOBS_KEPT]:
            self.jobs.pop(key, None)
        self.jobs[call.job_id] = call
        return Reply(call.status)

    def close(self) -> None:
        """Never waits for a call, as a script may be the one that is closing us."""
        for call in list(self._running):
            call.cancel()
        if not self.has_window:
            self.blender.close()

    def wait_for_calls(self) -> None:
        """After closing, and only for a moment."""
        wait([call.outcome for call in list(self._running)], _CLOSING_SECONDS)

    def work_on(self, attempt: Attempt | None) -> None:
        """Point the tools at an attempt in the window, or with None at whichever scene it shows."""
        with self.gate:
            self.attempt = attempt
            self.blender.submit(Focus(attempt.attempt_id if attempt else None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _resume(self, ask: Ask) -> None:
        latest, file = self.folder.latest, self.setup.file and self.setup.file.absolute()
        if latest.is_file():
            try:
                ask(OpenFile(str(latest)))
            except BlenderError as error:
                aside = latest.replace(latest.with_name("unreadable.blend"))
                raise BlenderError(
                    f"The scene did not come back ({error}). It is in {aside}. Restore a checkpoint."
                ) from None
        else:
            _open_first(ask, file)
        ask(Focus(self.attempt.attempt_id if self.attempt else None, str(latest), str(file) if file else None))


def _open_first(ask: Ask, file: Path | None) -> None:
    if file is not None and not file.is_file():
        raise InputError(f"{file}: no such file. Check the path, or leave it out to start with an empty scene.")
    version = file and saved_version(file, str(file))
    try:
        ask(OpenFile(str(file) if file else None))
    except BlenderError as error:
        saved = "{}.{}".format(*version or (0, 0))
        raise InputError(
            f"{file}: Blender cannot open it ({error}). It needs Blender {saved}; see --blender-bin."
        ) from None
