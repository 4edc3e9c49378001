"""Questions about the API of the running Blender. The answers are text for a model."""

from dataclasses import dataclass, field
from typing import Any

from .requests import Request


@dataclass(frozen=True)
class LookUpApi(Request[str]):
    """Describe what a name or a data path stands for, or search for free words."""

    query: str


@dataclass(frozen=True)
class DescribeNodeType(Request[str]):
    """The properties and sockets of a new node, once the overrides are set on it."""

    name: str
    """Its `bl_idname`, its label or its `type`."""
    overrides: dict[str, Any] = field(default_factory=dict)
