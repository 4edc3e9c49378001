"""The ways in which asking a Blender can go wrong."""

from ..common.errors import CancelledError, WorldwrightError


class BlenderError(WorldwrightError):
    """Blender gave no answer."""


class BlenderUnavailableError(BlenderError):
    """No Blender could be started, so no other request will fare better."""


class RequestError(BlenderError):
    """Blender refused a request or failed at it, and is still running."""


class LimitError(RequestError):
    """The scene is beyond a limit of ours, or of this Blender. That is no score, unless its builder knew of it."""


class UnreadableFileError(RequestError):
    """Blender could not read a file."""


class BlenderCrashedError(BlenderError):
    """The worker died of its own accord."""


class BlenderLostError(BlenderError):
    """The machine that the worker ran on is gone, which is no fault of the scene's."""


class BlenderTimeoutError(BlenderError):
    """The worker was silent for too long, and was ended."""


class JobCancelledError(BlenderError, CancelledError):
    """The request was stopped before it had an answer."""
