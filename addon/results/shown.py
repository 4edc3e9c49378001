"""The evaluations of the attempt that is shown, and which of them the panel is about."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import bpy

from .. import session
from ..attempt import current

if TYPE_CHECKING:
    from ...mcp_server.scoring import Scored

PLACE = "results"


@dataclass
class _Shown:
    attempt_id: str | None = None
    evaluations: list["Scored"] = field(default_factory=list)
    chosen: int = -1
    """From the start, or -1 for whichever is the newest."""
    asked: object = None


_shown = _Shown()


def evaluations(context: bpy.types.Context) -> list["Scored"]:
    """Oldest first. They are read again whenever the panel or a client has judged anything."""
    if (record := current.shown_record(context)) is None:
        return []
    if _shown.asked != (question := (record, session.workshop().judgements)):
        from ...mcp_server.folder import WorkFolder
        from ...mcp_server.scoring import stored_evaluations

        _shown.asked, output = question, session.workshop().setup.output

        def keep(found: list["Scored"]) -> None:
            if (record.attempt_id, len(found)) != (_shown.attempt_id, len(_shown.evaluations)):
                _shown.chosen = -1
            _shown.attempt_id, _shown.evaluations = record.attempt_id, found

        session.run(PLACE, "Reading results", lambda _: stored_evaluations(WorkFolder.of(record, output)), keep)
    return _shown.evaluations if _shown.attempt_id == record.attempt_id else []


def evaluation(context: bpy.types.Context) -> "Scored | None":
    found = evaluations(context)
    return found[_shown.chosen] if found else None


def choose(index: int) -> None:
    _shown.chosen = index if 0 <= index < len(_shown.evaluations) else -1


def forget() -> None:
    vars(_shown).update(vars(_Shown()))
