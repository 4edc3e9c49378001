"""What is said to a model and what it answers, in no provider's dialect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from .pictures import Picture

Part = str | Picture
Ending = Literal["finished", "tools", "cut off", "refused"]


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: Mapping[str, Any]

    def as_function(self) -> dict[str, Any]:
        """As Chat Completions, chat templates and trajectories have it."""
        function = {"name": self.name, "description": self.description, "parameters": self.schema}
        return {"type": "function", "function": function}


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: Mapping[str, Any]
    fault: str = ""
    """Why the arguments could not be read, in which case they are empty and the tool must not run."""


@dataclass(frozen=True)
class ToolResult:
    call_id: str
    parts: Sequence[Part]
    is_error: bool = False


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    """All of them, cached or not."""
    cached_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: count + vars(other)[name] for name, count in vars(self).items()})

    def __str__(self) -> str:
        cached = f" ({self.cached_tokens:,} cached)" * bool(self.cached_tokens)
        calls = f"{self.calls:,} call{'s' * (self.calls != 1)}"
        return f"{calls}, {self.input_tokens:,} tokens in{cached}, {self.output_tokens:,} out"


@dataclass(frozen=True)
class Said:
    """Our turn: the results of the calls in the answer before, then whatever else there is to say."""

    parts: Sequence[Part] = ()
    results: Sequence[ToolResult] = ()
    ends_prefix: bool = False
    """Other requests start the same up to here, so a provider should cache that much."""


@dataclass(frozen=True)
class Answer:
    """The model's turn."""

    text: str
    calls: Sequence[ToolCall] = ()
    ending: Ending = "finished"
    reasoning: str = ""
    """As much of it as the provider shows."""
    usage: Usage = field(default_factory=Usage)
    native: Any = None
    """The provider's own JSON for this turn, which goes back to it untouched."""
    is_replayed: bool = False


Message = Said | Answer


@dataclass(frozen=True, kw_only=True)
class Request:
    system: str
    messages: Sequence[Message]
    tools: Sequence[ToolSpec] = ()
    shape: Mapping[str, Any] | None = None
    """A JSON schema for the answer's text. Not every server enforces it, so the prompt has to describe it too."""
    max_tokens: int = 16_000
    purpose: str = ""
    """A few words for the record. The model never sees them."""
    take: str = ""
    """Tells apart requests that are to be answered afresh although they are the same, such as votes."""
