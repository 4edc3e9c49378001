"""Lending a few Blenders to more tasks, so that one that waits for a model holds none up."""

import queue
from collections.abc import Sequence
from typing import Any

from ..common.progress import OnProgress, ignore_progress
from .blender import Blender
from .job import Job
from .requests import Answer, Request


class Lender:
    def __init__(self, blenders: Sequence[Blender]) -> None:
        self.idle: queue.SimpleQueue[Blender] = queue.SimpleQueue()
        self.last_lent_to: dict[Blender, Lease] = {}
        for blender in blenders:
            self.idle.put(blender)


class Lease(Blender):
    """For one thread, which waits for each answer. It takes a Blender when it first asks, and keeps it until it rests.

    From then on it takes one for each request, and opens its file again if another task has had that Blender.
    """

    def __init__(self, lender: Lender) -> None:
        self._lender = lender
        self._held: Blender | None = None
        self._opening: Request[Any] | None = None
        self._has_rested = False

    def submit(
        self, request: Request[Answer], on_progress: OnProgress = ignore_progress, timeout: float | None = None
    ) -> Job[Answer]:
        if self._held is None:
            self._held = self._lender.idle.get()
            if self._lender.last_lent_to.get(self._held) is not self:
                self._lender.last_lent_to[self._held] = self
                self._held.tidy()
                if self._opening and not request.opens:
                    self._held.ask(self._opening, timeout=timeout)
        self._opening = request if request.opens else self._opening
        return self._held.submit(request, on_progress, timeout)

    def wait(self, job: Job[Answer]) -> Answer:
        try:
            return super().wait(job)
        finally:
            if self._has_rested:
                self.close()

    def rest(self) -> None:
        self._has_rested = True
        self.close()

    def close(self) -> None:
        if self._held is not None:
            self._lender.idle.put(self._held)
            self._held = None
