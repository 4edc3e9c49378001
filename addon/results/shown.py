"""The evaluations of the attempt that is shown, and which of them the panel is about."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import bpy

from .. import session
from ..attempt import current

if TYPE_CHECKING:
    from ...mcp_server.scoring import Scored


@dataclass
class _Shown:
    evaluations: list["Scored"] = field(default_factory=list)
    chosen: int = -1
    """From the start, or -1 for whichever is the newest."""
    asked: object = None


_by_place: dict[str, _Shown] = {}


def place(context: bpy.types.Context) -> str:
    """Each attempt has its own, as two windows may show two."""
    record = current.shown_record(context)
    return f"results {record.attempt_id if record else ''}"


def evaluations(context: bpy.types.Context) -> list["Scored"]:
    """Oldest first. They are read again whenever the panel or a client has judged anything."""
    if (record := current.shown_record(context)) is None:
        return []
    shown, output = _shown(context), session.workshop().setup.output
    if shown.asked != (question := (record, output, session.workshop().judgements)):
        from ...mcp_server.folder import WorkFolder
        from ...mcp_server.scoring import stored_evaluations

        def keep(found: list["Scored"]) -> None:
            shown.chosen = shown.chosen if len(found) == len(shown.evaluations) else -1
            shown.evaluations = found

        shown.asked = question
        session.run(
            place(context), "Reading results", lambda _: stored_evaluations(WorkFolder.of(record, output)), keep
        )
    return shown.evaluations


def evaluation(context: bpy.types.Context) -> "Scored | None":
    found = evaluations(context)
    return found[_shown(context).chosen] if found else None


def choose(context: bpy.types.Context, index: int) -> None:
    _shown(context).chosen = index if 0 <= index < len(evaluations(context)) else -1


def forget() -> None:
    _by_place.clear()


def _shown(context: bpy.types.Context) -> _Shown:
    return _by_place.setdefault(place(context), _Shown())
