"""The one table of tools, which MCP clients, the panel and the scene judge share."""

import importlib
import pkgutil
from functools import cache

from ..judge.result import Mode
from . import tools
from .tool import Tool


@cache
def tools_for(mode: Mode) -> dict[str, Tool]:
    """A builder's."""
    return {tool.name: tool for tool in _all_tools() if "builder" in tool.audiences and mode in tool.modes}


@cache
def tools_for_judge(*, may_render: bool) -> dict[str, Tool]:
    offered = [tool for tool in _all_tools() if "judge" in tool.audiences and (may_render or not tool.renders)]
    return {tool.name: tool.for_judge() for tool in offered}


def _all_tools() -> list[Tool]:
    names = [module.name for module in pkgutil.iter_modules(tools.__path__)]
    return [getattr(importlib.import_module(f"{tools.__name__}.{name}"), name) for name in names]
