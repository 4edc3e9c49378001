import time
from concurrent.futures import wait
from typing import Annotated

from pydantic import Field

from ...common.schema import suggest
from ..call import Call
from ..reply import Reply, ToolError
from ..tool import tool

_POLL_SECONDS = 0.2
_SHARE_OF_PATIENCE = 0.9


@tool(read_only=True, audiences=("client",))
def job(
    call: Call,
    job_id: Annotated[str | None, Field(description="Leave out to list the jobs")] = None,
    wait_s: Annotated[float, Field(ge=0)] = 30,
    cancel: bool = False,
) -> Reply:
    """Wait for, or cancel, a call that answered with a job id. Returns its result, or its progress after wait_s."""
    jobs = dict(call.workshop.jobs)
    if job_id is None:
        if cancel:
            raise ToolError("Say which job to cancel, with job_id.")
        lines = [f"{key}: {each.tool}, {each.logged.state}" for key, each in jobs.items()]
        return Reply("\n".join(lines) or "There are no jobs.")
    if (wanted := jobs.get(job_id)) is None:
        raise ToolError(f"There is no job {job_id!r}. {suggest(job_id, jobs) if jobs else 'None was started.'}")
    if cancel:
        wanted.cancel()
    ends = time.monotonic() + min(wait_s, _SHARE_OF_PATIENCE * call.workshop.setup.patience)
    while not (wanted.outcome.done() or call.cancelled) and time.monotonic() < ends:
        call.progress = wanted.progress
        wait([wanted.outcome], _POLL_SECONDS)
    if not wanted.outcome.done():
        return Reply(f"{job_id} is stopping." if wanted.cancelled else wanted.status)
    reply = wanted.outcome.result()
    return Reply(f"{job_id} was cancelled.") if cancel and reply.is_error else reply
