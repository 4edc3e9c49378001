"""Tasks as an environment for reinforcement learning."""

import os
import tempfile
import threading
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from ...agent.strategies.worlds.loop import PlainWorld, WorldLoop
from ...benchmark_data.datasets import load_tasks, select_tasks
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.task import Task
from ...benchmark_data.vwe import cases, rows
from ...bridge.launch import worker_command
from ...bridge.leasing import Lender
from ...bridge.worker import WorkerBlender
from ...common.errors import InputError, WorldwrightError
from ...judge.models.choice import choose_judges
from ...judge.models.jury import Jury
from ...judge.profiles import in_terms_of, render_settings
from ...judge.side_files import locate_side_files
from ...judge.vwe.staging import PROFILES
from ...mcp_server.judge_tools import open_toolbox
from ...mcp_server.setup import Setup
from ..workplaces import workplaces
from .episode import Episode
from .modelling import ModellingPlay, Workshops
from .placing import PlacingPlay, Start
from .play import Play, Referee, Reward
from .studio import Studio

_Path = str | os.PathLike[str]
_STRATEGIES = {each.name: each for each in (WorldLoop, PlainWorld)}
_STARTS_KEPT = 4096


class Environment:
    """Any number of threads may reset it, and each episode has a state of its own. No Blender starts unneeded."""

    def __init__(
        self,
        dataset: _Path | None = None,
        *,
        assets: _Path | None = None,
        checks: _Path | None = None,
        reward: Reward = "score",
        discount: bool = False,
        max_turns: int | None = None,
        max_seconds: float = 1800,
        strategy: str = "default",
        exact: bool = False,
        retrieve_server: str | None = None,
        judge_model: str | None = None,
        judge_api_endpoint: str | None = None,
        render: bool = True,
        profile: str = "draft",
        resolution: int | None = None,
        samples: int | None = None,
        device: str | None = None,
        workers: int = 1,
        ray: str | None = None,
        blender_bin: _Path | None = None,
    ) -> None:
        if reward not in ("score", "rubric") or strategy not in _STRATEGIES:
            raise InputError("reward is 'score' or 'rubric', and strategy is 'default' or 'plain'.")
        if workers < 1 or not 1 <= max_seconds <= threading.TIMEOUT_MAX or (max_turns is not None and max_turns < 1):
            raise InputError("workers, max_turns and max_seconds are 1 or more.")
        self._tasks = {task.task_id: task for task in load_tasks(Path(dataset) if dataset else None)}
        self._strategy, self._max_turns, self._discount = _STRATEGIES[strategy], max_turns, discount
        self._max_seconds = max_seconds
        library, program = Path(assets) if assets else None, os.fspath(blender_bin) if blender_bin else None
        open_library(library)
        side_files = locate_side_files(Path(checks) if checks else None, self.task_ids, self.task_ids, "checks")
        settings, jury = render_settings(profile, resolution, samples, device), None
        if judges := choose_judges(judge_model, judge_api_endpoint):
            (jury := Jury(judges, open_toolbox)).check()
        if render and ray is None:
            worker_command(program)
        self._start_of = lru_cache(_STARTS_KEPT)(lambda task_id: Start.of(self._tasks[task_id], self._setup))
        self._episodes: set[Episode] = set()
        self._lock = threading.Lock()
        with ExitStack() as stack:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="worldwright-")))
            launchers = stack.enter_context(workplaces(workers, program, ray))
            lender = Lender([stack.enter_context(WorkerBlender(launcher=each)) for each in launchers])
            self._setup = Setup(
                output=scratch,
                assets=library,
                retrieve_server=retrieve_server,
                is_exact=exact,
                mode="benchmark",
                render=settings,
                blender_bin=program,
            )
            self._studio = Studio(lender, in_terms_of(PROFILES, settings)) if render else None
            self._referee = Referee(lender, reward, jury, settings, library, side_files)
            self._workshops = stack.enter_context(closing(Workshops(self._setup, launchers)))
            self._held: ExitStack | None = stack.pop_all()

    @property
    def task_ids(self) -> list[str]:
        return list(self._tasks)

    def reset(self, task: str | Mapping[str, Any]) -> Episode:
        """A new episode of a task, by its id or by the `extra_info` of a row of RL parquet."""
        return self._begin(task, needs_reward=True)

    def _begin(self, task: str | Mapping[str, Any], *, needs_reward: bool) -> Episode:
        play, task_id = self._play_of(task, needs_reward=needs_reward)
        turns = self._max_turns or play.turns
        episode = Episode(task_id, play, turns, discount=self._discount, on_close=self._episodes.discard)
        if not episode.last.done:
            self._episodes.add(episode)
        return episode

    def opening(self, task: str | Mapping[str, Any]) -> list[dict[str, Any]]:
        """The first two messages of an episode, as `Episode.messages` has them. It needs no judge."""
        with self._begin(task, needs_reward=False) as episode:
            if episode.last.fault:
                raise WorldwrightError(f"{episode.task_id}: {episode.last.fault}")
            return episode.messages

    def close(self) -> None:
        with self._lock:
            held, self._held = self._held, None
        if held:
            with held:
                for episode in list(self._episodes):
                    episode.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _play_of(self, named: str | Mapping[str, Any], *, needs_reward: bool) -> tuple[Play, str]:
        if self._held is None:
            raise InputError("This environment is closed. Make another.")
        task, is_listed = self._task_of(named)
        lacks_judge = needs_reward and self._referee.jury is None
        if task.benchmark != cases.NAME:
            if lacks_judge and self._referee.reward == "score":
                raise InputError(
                    f"{task.task_id}: its score takes a model. Name a judge_model, or set reward='rubric'."
                )
            return ModellingPlay(task, self._workshops, self._referee, self._max_seconds), task.task_id
        start = self._start_of(task.task_id) if is_listed else Start.of(task, self._setup)
        if lacks_judge and start.rules is None:
            raise InputError(f"{task.task_id}: no rules verify it, so its reward takes a model. Name a judge_model.")
        return PlacingPlay(start, self._strategy, self._setup, self._studio, self._referee), task.task_id

    def _task_of(self, named: str | Mapping[str, Any]) -> tuple[Task, bool]:
        if not isinstance(named, str) and rows.holds_case(named):
            return rows.case_of(named, "case", "extra_info"), False
        task_id = named if isinstance(named, str) else str(named.get("task_id"))
        return self._tasks.get(task_id) or select_tasks(list(self._tasks.values()), [task_id])[0], True
