"""The messages between a driver and its worker: one JSON object a line, over the worker's stdin and stdout."""

import json
from typing import IO, Any

from . import errors

GREETING = b"worldwright worker 1\n"
"""Blender prints a banner before any script runs. The protocol starts after this line."""

_ERRORS = (
    errors.RequestError,
    errors.LimitError,
    errors.UnreadableFileError,
    errors.JobCancelledError,
    errors.BlenderCrashedError,
    errors.BlenderUnavailableError,
    errors.BlenderError,
)


def send(pipe: IO[bytes], **message: Any) -> None:
    pipe.write(json.dumps(message, default=vars, separators=(",", ":")).encode() + b"\n")
    pipe.flush()


def rebuild_error(name: str, message: str) -> errors.BlenderError:
    return next((kind for kind in _ERRORS if kind.__name__ == name), errors.RequestError)(message)
