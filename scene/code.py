"""Running a script."""

import contextlib
import io
import traceback

from ..bridge.errors import RequestError
from ..bridge.requests import RunCode


def run_code(request: RunCode) -> str:
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(request.code, request.filename, "exec"), {"__name__": "__main__"})
    except (Exception, SystemExit) as error:  # noqa: BLE001 - a script may raise anything
        lines = [step.lineno for step in traceback.extract_tb(error.__traceback__) if step.filename == request.filename]
        line = lines[-1] if lines else getattr(error, "lineno", "?")
        raise RequestError(f"{request.filename}, line {line}: {type(error).__name__}: {error}") from None
    return printed.getvalue()
