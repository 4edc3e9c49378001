"""The environment of one of verl's processes, and a reward in its terms."""

import asyncio
import atexit
import json
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from omegaconf import OmegaConf

from ..environment import Environment
from ..episode import Episode, Step
from .estimator import UNUSABLE

T = TypeVar("T")

_environments: dict[str, Environment] = {}
_making = threading.Lock()
_threads = ThreadPoolExecutor(1024, thread_name_prefix="worldwright-episode")  # most only wait for a Blender


def begin(configured: Any, task: Mapping[str, Any]) -> Episode:
    """verl makes a loop for each rollout, and they share one environment."""
    options = OmegaConf.to_container(OmegaConf.create(configured or {}), resolve=True)
    with _making:
        if (key := json.dumps(options, sort_keys=True)) not in _environments:
            _environments[key] = Environment(**options)
            atexit.register(_environments[key].close)
    return _environments[key].reset(task)


async def aside(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, work, *arguments)


def result_of(episode: Episode) -> dict[str, Any]:
    """One that has run out of tokens is scored as it stands."""
    return in_verls_terms(episode.last if episode.last.done else episode.step([]))


def in_verls_terms(step: Step) -> dict[str, Any]:
    """Every rollout has to have the same keys."""
    score = UNUSABLE if step.reward is None else step.reward
    return {"score": score, "total_reward": step.score or 0.0, "usable": float(not step.fault), "reason": step.fault}
