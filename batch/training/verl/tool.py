"""A tool and a reward function for verl's own `tool_agent`, in which each call is a turn."""

import asyncio
import json
import weakref
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from verl.tools.base_tool import BaseTool
from verl.tools.schemas import ToolResponse

from ....common.errors import InputError
from ....mcp_server.table import tools_for_agent
from ..episode import Episode, Step
from .shared import aside, begin, in_verls_terms, result_of

_rollouts: "weakref.WeakKeyDictionary[Any, tuple[asyncio.Lock, list[Episode]]]" = weakref.WeakKeyDictionary()


class _Function(BaseModel):
    name: str
    description: str
    parameters: dict[str, Any]


class _Schema(BaseModel):
    """verl's own would drop whatever is nested, such as the fields of an entry."""

    type: str
    function: _Function


class VerlTool(BaseTool):  # type: ignore[misc]
    """Its `config` has the tool's `name`, and as `environment` the keywords of `Environment`."""

    def __init__(self, config: dict[str, Any], tool_schema: Any = None) -> None:
        tools = tools_for_agent(has_polyhaven=False)
        if (name := config.get("name") or (tool_schema and tool_schema.function.name)) not in tools:
            raise InputError(f"There is no tool {name!r}. Give its config a name: one of {', '.join(tools)}.")
        super().__init__(config, _Schema(**tools[name].spec.as_function()))

    async def execute(self, instance_id: str, parameters: dict[str, Any], *, agent_data: Any) -> tuple[Any, float, Any]:
        """verl creates and releases a tool around each call, so the episode lives as long as its `agent_data`."""
        lock, held = _rollouts.setdefault(agent_data, (asyncio.Lock(), []))
        call, kept = {"name": self.name, "arguments": parameters}, agent_data.extra_fields
        async with lock:
            try:
                if not held:
                    held.append(await aside(begin, self.config.get("environment"), agent_data.tools_kwargs["task"]))
                    weakref.finalize(agent_data, held[0].close)
                if held[0].last.done:
                    step = Step("No turns are left. Give your answer.", fault=held[0].last.fault)
                else:
                    step = await aside(held[0].step, [call])
                    kept["calls"] = json.dumps([*json.loads(kept.get("calls", "[]")), call])
            except Exception as error:  # verl would only tell the model, and score what is left
                kept["fault"] = repr(error)
                raise
        kept["fault"] = kept.get("fault") or step.fault
        return ToolResponse(text=step.text, **({"image": list(step.images)} if step.images else {})), 0.0, {}


def verl_reward(
    *_: Any, extra_info: Mapping[str, Any], solution_str: str = "", environment: Any = None, **__: Any
) -> dict[str, Any]:
    """After our loop it hands on that one's result. After verl's, it makes the tools' calls again and scores those."""
    if result := extra_info.get("verify_result"):
        return dict(result)
    if fault := extra_info.get("fault"):
        return in_verls_terms(Step(reward=None, fault=fault))
    with begin(environment, extra_info) as episode:
        for call in json.loads(extra_info.get("calls") or "[]"):
            if not episode.last.done:
                episode.step([call])
        if not episode.last.done:
            episode.step([], text=solution_str.rpartition("</tool_response>")[2])
        return result_of(episode)
