"""The one table of tools, which MCP clients, the panel, the agent and the scene judge share."""

import importlib
import pkgutil
from functools import cache

from ..judge.result import Mode
from . import tools
from .tool import Tool


@cache
def tools_for(mode: Mode, *, has_polyhaven: bool = False) -> dict[str, Tool]:
    """An MCP client's."""
    offered = (tool for tool in _all_tools() if {"builder", "client"} & set(tool.audiences) and mode in tool.modes)
    return {tool.name: tool for tool in offered if has_polyhaven or not tool.needs_polyhaven}


def tools_for_agent(*, has_polyhaven: bool) -> dict[str, Tool]:
    """No score and no rubric is within their reach."""
    tools = tools_for("benchmark", has_polyhaven=has_polyhaven)
    return {name: tool for name, tool in tools.items() if "builder" in tool.audiences}


@cache
def tools_for_judge(*, may_render: bool) -> dict[str, Tool]:
    offered = [tool for tool in _all_tools() if "judge" in tool.audiences and (may_render or not tool.renders)]
    return {tool.name: tool.for_judge() for tool in offered}


def _all_tools() -> list[Tool]:
    names = [module.name for module in pkgutil.iter_modules(tools.__path__)]
    return [getattr(importlib.import_module(f"{tools.__name__}.{name}"), name) for name in names]
