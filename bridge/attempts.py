"""Attempts, and the snapshots that keep a state of the scene on disk.

The *working scene* is the attempt's, or with no attempt the one that Blender shows.
"""

from dataclasses import dataclass, field

from .requests import Request

FORMAT_VERSION = 1


@dataclass(frozen=True)
class AttemptRecord:
    """What an attempt's scene knows of itself. It is saved in the .blend."""

    attempt_id: str
    task_id: str
    folder: str
    dataset: str = ""
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True)
class Focus(Request[None]):
    """Say which attempt the requests from here on are about."""

    attempt_id: str | None
    keep_at: str | None = None
    """Where to save the file after every edit, for a Blender that nobody else will save."""
    home: str | None = None
    """The user's own file, where this Blender has opened a snapshot in its place."""


@dataclass(frozen=True)
class OpenAttempt(Request[int]):
    """Make and show a new scene, and focus on it. Answers with the number of objects that other scenes hold."""

    record: AttemptRecord
    safety_copy: str
    """Where unsaved work in a window is saved first."""
    keep_at: str | None = None
    """As for `Focus`. The attempt before is safe in such a file, so it makes room."""


@dataclass(frozen=True)
class Snapshot:
    path: str
    scene: str
    extras: dict[str, list[str]] = field(default_factory=dict)
    """What the builder made that the scene does not use, such as texts: names by collection of `bpy.data`."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SaveSnapshot(Request[Snapshot]):
    path: str
    may_pack: bool = True
    """Whether the attempt's images may be packed to keep their unsaved pixels. An artist's are theirs to save."""


@dataclass(frozen=True)
class RestoreSnapshot(Request[list[str]]):
    """Put a snapshot's scene in the working scene's place, as one undo step. Answers with what changed."""

    snapshot: Snapshot


@dataclass(frozen=True)
class NoteChanges(Request[list[str] | None]):
    """What differs in the working scene since this was last asked. None if there is nothing to compare it with."""


@dataclass(frozen=True)
class OpenSnapshot(Request[None]):
    """Open a snapshot in a worker, showing its scene."""

    snapshot: Snapshot
    opens = True


@dataclass(frozen=True)
class WriteProject(Request[list[str]]):
    """In a worker, save a snapshot's scene alone, as a file that can be sent to anyone. Answers with warnings."""

    snapshot: Snapshot
    path: str
    private_folders: list[str]
    """Paths that the file must not give away."""
