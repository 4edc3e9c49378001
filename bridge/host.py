"""The worker's side of the wire: it feeds a local Blender from its driver."""

import ctypes
import json
import os
import signal
import sys
import threading
from concurrent.futures import Future
from typing import IO, Any, NoReturn

from . import wire
from .codec import decode
from .job import Job
from .local import LocalBlender
from .requests import Request

_SET_PARENT_DEATH_SIGNAL = 1


def claim_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Take stdin and stdout for the wire. Blender prints from C, and scripts may read, so both get other files."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return incoming, outgoing


def host(blender: LocalBlender, incoming: IO[bytes], outgoing: IO[bytes]) -> NoReturn:
    """Answer requests until the driver goes away."""

    def reply(outcome: Future[Any]) -> None:
        if error := outcome.exception():
            wire.send(outgoing, error=type(error).__name__, message=str(error))
        else:
            wire.send(outgoing, answer=outcome.result())

    def listen() -> None:
        job: Job[Any] | None = None
        try:
            for message in map(json.loads, incoming):
                if "request" in message:
                    request = decode(Request.named(message["request"]), message["arguments"])
                    job = blender.submit(request, lambda progress: wire.send(outgoing, progress=progress))
                    job.outcome.add_done_callback(reply)
                elif job is not None:
                    job.cancel()
        finally:
            os._exit(0)  # even in the middle of a render: a killed driver leaves no Blender behind

    if sys.platform == "linux":  # the listener needs the GIL to leave, and a long call into C may be holding it
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    outgoing.write(wire.GREETING)
    outgoing.flush()
    threading.Thread(target=listen, name="worldwright-driver", daemon=True).start()
    while True:
        blender.step(block=True)
