"""A brief of the artist's own, for the scene that is open."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from ...bridge.attempts import AttemptRecord

if TYPE_CHECKING:
    from ...mcp_server.attempt import Attempt


def own_task(scene: bpy.types.Scene) -> Callable[[AttemptRecord, Path], "Attempt"] | None:
    """For a scene with a brief of its own: work, for any thread, that writes it as a task and resumes the attempt."""
    return None
