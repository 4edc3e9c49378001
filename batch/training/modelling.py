"""An episode in which the model runs code, and so has a Blender that nobody has had before it or will have after."""

import itertools
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ...agent import briefing
from ...agent.site import CLIENT
from ...agent.strategies.plain import Plain
from ...benchmark_data.task import Task
from ...benchmark_data.vwe.transcripts import Transcript
from ...bridge.errors import RequestError
from ...bridge.leasing import Lease
from ...bridge.requests import Describe
from ...bridge.worker import Launcher
from ...common.errors import CancelledError, InputError
from ...mcp_server.attempt import start_attempt
from ...mcp_server.call import Call
from ...mcp_server.crafts import craft_of
from ...mcp_server.folder import WorkFolder
from ...mcp_server.reply import Reply, ToolError
from ...mcp_server.setup import Setup
from ...mcp_server.table import tools_for_agent
from ...mcp_server.tool import Tool
from ...mcp_server.workshop import Workshop
from ..hearings import Hearings
from .play import Outcome, Referee

_NO_TIME = "The time for calls is spent. Answer without a call, and the scene is scored as it stands."
T = TypeVar("T")


class Workshops:
    """It keeps one warm for the next episode. As many may be at work at once as there are workers."""

    def __init__(self, setup: Setup, launchers: Sequence[Launcher]) -> None:
        self.turn = threading.Semaphore(len(launchers))
        self._setup, self._launchers = setup, itertools.cycle(launchers)
        self._spare: Workshop | None = None
        self._lock = threading.Lock()

    def take(self) -> Workshop:
        with self._lock:
            taken, self._spare = self._spare or self._new(), self._new()
            return taken

    def close(self) -> None:
        if self._spare:
            self._spare.close()

    def _new(self) -> Workshop:
        workshop = Workshop(replace(self._setup, launcher=next(self._launchers).another()), Hearings())
        workshop.blender.submit(Describe())
        return workshop


class ModellingPlay:
    turns, closing_call = Plain.turns, Plain.closing_call

    def __init__(self, task: Task, workshops: Workshops, referee: Referee, seconds: float) -> None:
        self._seconds_left = seconds
        self._task, self._referee, self._turn = task, referee, workshops.turn
        self._scratch = tempfile.TemporaryDirectory(prefix="worldwright-", ignore_cleanup_errors=True)
        self._folder, self._workshop = WorkFolder(Path(self._scratch.name, "work")), workshops.take()
        self.tools = {
            name: each for name, each in tools_for_agent(has_polyhaven=False).items() if not each.is_for_worlds
        }

    @property
    def system(self) -> str:
        return briefing.system_prompt(Plain.instructions, self._workshop.info, has_artist=False)

    def open(self) -> Reply:
        def start(call: Call) -> Reply:
            attempt, _ = start_attempt(call, self._task, self._folder)
            return craft_of(self._task).describe(call, attempt)

        return self._do("Starting", start)

    def use(self, tool: Tool, arguments: Mapping[str, Any]) -> Reply:
        def within_the_time_left(call: Call) -> Reply:
            began, timer = time.monotonic(), threading.Timer(self._seconds_left, call.cancel)
            timer.daemon = True
            timer.start()
            try:
                return tool.run(call, arguments)
            except CancelledError:
                raise ToolError(_NO_TIME) from None
            except RequestError as error:
                raise ToolError(str(error)) from None
            finally:
                timer.cancel()
                self._seconds_left -= time.monotonic() - began

        if self._seconds_left <= 0:
            raise ToolError(_NO_TIME)
        return self._do(tool.name, within_the_time_left)

    def observe(self, turns_left: int) -> Reply:
        return Reply("")

    def progress(self) -> None:
        return None

    def conclude(self, transcript: Transcript) -> Outcome:
        attempt, archive = self._workshop.open_attempt(), self._folder.archive
        try:
            with Lease(self._referee.lender) as packer:
                self._do("Packing", lambda call: craft_of(self._task).pack(call, attempt, packer, archive))
        except (ToolError, InputError):  # its scene crashes Blender, or is too large to hand in
            return Outcome(0)
        return self._referee.judge(self._task, archive, Path(self._scratch.name, "evidence"))

    def close(self) -> None:
        self._workshop.close()
        if launcher := self._workshop.setup.launcher:
            launcher.tidy()
        self._scratch.cleanup()

    def _do(self, label: str, work: Callable[[Call], T]) -> T:
        """On this thread, so that an error keeps its type, which tells whose fault it is."""
        with self._turn:
            return work(Call(self._workshop, label, label, CLIENT))
