"""Errors that are shown to people as they are, with no traceback.

A message names the file, the cause and the way out.
"""

import traceback
from pathlib import Path

from .clashes import describe_clashes


class WorldwrightError(Exception):
    """Something we could not do. In a run it makes the task an `error`, which is never a score."""


class InputError(WorldwrightError):
    """A dataset, a side file or an argument is wrong."""


class SubmissionError(InputError):
    """The submission itself is at fault. In a run it makes the task `failed`, which scores 0."""


class CancelledError(WorldwrightError):
    def __init__(self, message: str = "Cancelled.") -> None:
        super().__init__(message)


def explain(error: Exception) -> str:
    """Any error, as a line that is fit to show."""
    if isinstance(error, WorldwrightError):
        return str(error)
    if isinstance(error, OSError):
        return explain_os_error(error)
    if isinstance(error, ImportError | AttributeError | TypeError) and (clashes := describe_clashes()):
        return f"{error!r}. {clashes}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"A fault in Worldwright: {error!r} ({Path(frame.filename).name}:{frame.lineno}). Please report it."


def explain_os_error(error: OSError) -> str:
    """One line for a full disk, a missing permission and their kind."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}." if error.filename else f"{cause}."
