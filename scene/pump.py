"""Emptying a local Blender's queue from a timer, in a Blender that has a window."""

import math
import time

import bpy

from ..bridge.local import LocalBlender

_INTERVAL = 0.001
"""The event loop's own 5 ms is the floor, and an idle tick costs nothing that can be measured."""
_LINGER_SECONDS = 0.006
"""A client's next call often comes sooner than the next tick would."""
_LONGEST_TICK = 0.03
_LISTEN_SECONDS = 0.01
"""A call wakes us at once, but cannot cut Blender's sleep short. With that sleep, this is under a frame at 60 Hz."""
_ATTENTION_SECONDS = 30
"""How long after a call another is expected. Without one, the window is never kept waiting."""
_REST_SECONDS = 0.1
"""Longer than the gaps in a drag or in playback, which listening must not slow."""
_IDLE_CPU_SECONDS = 0.001
"""A turn of the event loop that draws or handles anything takes more."""


class Pump:
    listens = True
    """Whether to wait for calls while the window is at rest, which may make other timers late by as long."""

    def __init__(self, blender: LocalBlender) -> None:
        self._blender = blender
        self._timer = self._tick  # Blender knows a timer by its identity
        self._window_worked = time.monotonic()
        self._cpu_after_tick, self._last_called = 0.0, -math.inf

    def start(self) -> None:
        bpy.app.timers.register(self._timer, persistent=True)

    def stop(self) -> None:
        if bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)

    def _tick(self) -> float:
        now = time.monotonic()
        if time.thread_time() - self._cpu_after_tick > _IDLE_CPU_SECONDS:
            self._window_worked = now
        is_at_rest = now - self._window_worked > _REST_SECONDS
        expects_a_call = self.listens and now - self._last_called < _ATTENTION_SECONDS
        if busy := self._blender.step(block=expects_a_call and is_at_rest, timeout=_LISTEN_SECONDS):
            self._last_called = now
        ends = time.monotonic() + _LONGEST_TICK
        # A job that has paused is waiting for the window, so the window gets its turn.
        while busy and not self._blender.is_paused and time.monotonic() < ends:
            busy = self._blender.step(block=True, timeout=_LINGER_SECONDS)
        self._cpu_after_tick = time.thread_time()
        return _INTERVAL
