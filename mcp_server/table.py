"""The one table of tools, which MCP clients and the panel share."""

import importlib
import pkgutil
from functools import cache

from ..judge.result import Mode
from . import tools
from .tool import Tool


@cache
def tools_for(mode: Mode) -> dict[str, Tool]:
    names = [module.name for module in pkgutil.iter_modules(tools.__path__)]
    found: list[Tool] = [getattr(importlib.import_module(f"{tools.__name__}.{name}"), name) for name in names]
    return {tool.name: tool for tool in found if mode in tool.modes}
