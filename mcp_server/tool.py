"""A tool is a function of a call. Its docstring and its signature are what a model is told of it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from ..bridge.requests import Answer, Request
from ..common.schema import suggest
from ..judge.result import Mode
from ..llm.messages import ToolSpec
from .reply import Reply, ToolError

Audience = Literal["builder", "client", "judge"]
"""A builder is an MCP client or the agent. What is for a client alone chooses, scores or waits for work."""

_IGNORED = "user_prompt"
"""mcp-for-blender asks for it on every call, so prompts written for that server send it."""
_MOST_COMPLAINTS = 5
_Function = Callable[..., Reply]


class SceneCall(Protocol):
    """All that a tool may use of its call if it serves both a builder and the judge."""

    @property
    def audience(self) -> Audience: ...

    @property
    def device(self) -> str | None: ...

    @property
    def references(self) -> list[Path]: ...

    def ask(self, request: Request[Answer]) -> Answer: ...


@dataclass(frozen=True)
class Tool:
    function: _Function
    read_only: bool
    modes: tuple[Mode, ...]
    audiences: tuple[Audience, ...] = ("builder",)
    renders: bool = False
    edits: bool = False
    """Whether it may change the scene."""
    needs_polyhaven: bool = False
    not_for_judge: tuple[str, ...] = ()
    """Arguments that only a builder may give."""
    lenient: Mapping[str, Any] | None = field(default=None, compare=False)
    """The schema of a tool that takes its arguments as they come, and checks them itself."""
    is_for_worlds: bool = False
    """It is one of the four with which the agent builds asset worlds, and nothing else."""
    withheld: tuple[str, ...] = ()
    """Arguments that are not offered, and keep their defaults."""

    def for_judge(self) -> "Tool":
        return replace(self, withheld=self.not_for_judge)

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def schema(self) -> dict[str, Any]:
        if self.lenient:
            return dict(self.lenient)
        schema = self._arguments.model_json_schema()
        return _plain(schema, schema.pop("$defs", {}))

    @property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.schema)

    def run(self, call: object, arguments: Mapping[str, Any]) -> Reply:
        return self.function(call, **self.checked(arguments))

    def checked(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        # Some clients send null for what was left out.
        given = {name: value for name, value in arguments.items() if value is not None and name != _IGNORED}
        if self.lenient:
            return given
        try:
            checked = self._arguments.model_validate(given)
        except ValidationError as error:
            complaints = [self._complaint(each) for each in error.errors()[:_MOST_COMPLAINTS]]
            raise ToolError(f"{self.name} was not run. {' '.join(complaints)}") from None
        return dict(vars(checked))

    @cached_property
    def _arguments(self) -> type[BaseModel]:
        _, *parameters = inspect.signature(self.function).parameters.values()
        fields: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
            if each.name not in self.withheld
        }
        return create_model(self.name, __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields)

    def _complaint(self, error: Mapping[str, Any]) -> str:
        place = ".".join(map(str, error["loc"]))
        if error["type"] == "extra_forbidden" and len(error["loc"]) == 1:
            known = self._arguments.model_fields
            return f"It has no argument {place!r}. {suggest(place, known) if known else 'It takes none.'}"
        return f"{place}: {error['msg']}."


def tool(
    *,
    read_only: bool = False,
    modes: tuple[Mode, ...] = ("benchmark", "practice"),
    audiences: tuple[Audience, ...] = ("builder",),
    renders: bool = False,
    edits: bool = False,
    needs_polyhaven: bool = False,
    not_for_judge: tuple[str, ...] = (),
    lenient: Mapping[str, Any] | None = None,
    is_for_worlds: bool = False,
) -> Callable[[_Function], Tool]:
    return lambda function: Tool(
        function, read_only, modes, audiences, renders, edits, needs_polyhaven, not_for_judge, lenient, is_for_worlds
    )


def _plain(schema: dict[str, Any], definitions: Mapping[str, Any]) -> dict[str, Any]:
    """Without titles, references or "or null", which cost tokens and which not every client reads."""
    schema = {key: value for key, value in schema.items() if key not in ("title", "additionalProperties")}
    if schema.get("default", True) in (None, "", []):
        del schema["default"]
    if reference := schema.pop("$ref", None):
        return _plain(definitions[reference.rpartition("/")[2]] | schema, definitions)
    if choices := [choice for choice in schema.pop("anyOf", ()) if choice != {"type": "null"}]:
        if len(choices) == 1:
            return _plain(choices[0] | schema, definitions)
        schema["anyOf"] = [_plain(choice, definitions) for choice in choices]
    if "items" in schema:
        schema["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        schema["properties"] = {name: _plain(each, definitions) for name, each in schema["properties"].items()}
    return schema
