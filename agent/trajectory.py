"""A record as an ATIF trajectory, which Harbor reads and our report replays."""

import json
from collections.abc import Sequence
from typing import Any

from .. import __version__
from ..common.files import write_text
from ..judge.report.replay import TRAJECTORY
from ..llm.messages import ToolSpec
from ..llm.pictures import MEDIA_TYPE
from ..mcp_server.attempt import Attempt
from .record import FORMAT_VERSION, Record, Step

_SCHEMA = "ATIF-v1.8"
_SOURCES = {"message": "user", "turn": "agent", "spoiled": "agent"}
_Json = dict[str, Any]


def write_trajectory(record: Record, attempt: Attempt, system: str, tools: Sequence[ToolSpec]) -> None:
    steps = [{"source": "system", "message": system, "extra": {"kind": "instructions"}}, *map(_step, record.steps)]
    usage = record.usage
    trajectory = {
        "schema_version": _SCHEMA,
        "session_id": attempt.attempt_id,
        "agent": {
            "name": "worldwright",
            "version": __version__,
            "model_name": record.model,
            "tool_definitions": [each.as_function() for each in tools],
        },
        "steps": [{"step_id": number} | step for number, step in enumerate(steps, 1)],
        "final_metrics": {
            "total_prompt_tokens": usage.input_tokens,
            "total_completion_tokens": usage.output_tokens,
            "total_cached_tokens": usage.cached_tokens,
            "total_steps": len(steps),
        },
        "extra": {
            "format_version": FORMAT_VERSION,
            "task_id": attempt.task.task_id,
            "checklist": [vars(item) for item in record.checklist],
            "strategy": record.strategy,
            **record.outcome,
        },
    }
    write_text(attempt.folder.agent / TRAJECTORY, json.dumps(trajectory, indent=1, ensure_ascii=False, default=vars))


def _step(step: Step) -> _Json:
    source, usage, actions = _SOURCES.get(step.kind, "system"), step.usage, step.actions
    written: _Json = {"timestamp": step.time, "source": source, "message": _content(step.text, step.pictures)}
    extra: _Json = {"kind": step.kind}
    if source == "agent":
        counts = {"prompt_tokens": usage.input_tokens, "completion_tokens": usage.output_tokens}
        written["metrics"] = counts | {"cached_tokens": usage.cached_tokens}
        written |= {"reasoning_content": step.reasoning} if step.reasoning else {}
    elif usage.calls:  # ATIF allows metrics only on an agent's step
        extra["usage"] = vars(usage)
    if actions:
        written["tool_calls"] = [
            {"tool_call_id": each.id, "function_name": each.name, "arguments": each.arguments} for each in actions
        ]
        results = [
            {"source_call_id": each.id, "content": _content(each.result or "", each.pictures)} for each in actions
        ]
        written["observation"] = {"results": results}
        extra["failed_calls"] = [each.id for each in actions if each.is_error]
    return written | {"extra": extra}


def _content(text: str, pictures: Sequence[str]) -> Any:
    images = [
        {"type": "image", "source": {"media_type": MEDIA_TYPE, "path": f"pictures/{each}.jpg"}} for each in pictures
    ]
    return [{"type": "text", "text": text}, *images] if images else text
