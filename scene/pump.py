"""Emptying a local Blender's queue from a timer, in a Blender that has a window."""

import time

import bpy

from ..bridge.local import LocalBlender

_INTERVAL = 0.001
"""The event loop's own 5 ms is the floor, and an idle tick costs nothing that can be measured."""
_LINGER_SECONDS = 0.006
"""A client's next call often comes sooner than the next tick would."""
_LONGEST_TICK = 0.03


class Pump:
    def __init__(self, blender: LocalBlender) -> None:
        self._blender = blender
        self._timer = self._tick  # Blender knows a timer by its identity

    def start(self) -> None:
        bpy.app.timers.register(self._timer, persistent=True)

    def stop(self) -> None:
        if bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)

    def _tick(self) -> float:
        ends = time.monotonic() + _LONGEST_TICK
        busy = self._blender.step()
        # A job that has paused is waiting for the window, so the window gets its turn.
        while busy and not self._blender.is_paused and time.monotonic() < ends:
            busy = self._blender.step(block=True, timeout=_LINGER_SECONDS)
        return _INTERVAL
