"""Running a builder's script in a scene that has to survive it."""

from dataclasses import dataclass, field

from .requests import Request


@dataclass(frozen=True)
class ScriptOutcome:
    printed: str
    value: str | None = None
    """Of the last expression."""
    changes: list[str] = field(default_factory=list)
    failure: str | None = None
    """Why it failed and what became of the scene."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class RunScript(Request[ScriptOutcome]):
    """As one undo step that is taken back on failure, among the names that earlier scripts left."""

    code: str
    timeout_s: float
