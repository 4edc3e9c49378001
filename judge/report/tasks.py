"""What the page is told of one task, from the files in its folder."""

from pathlib import Path
from typing import Any

from ...bridge.codec import encode
from ...common.errors import InputError
from ...common.reading import read_json, read_text
from ..result import Result
from .media import describe_media
from .replay import AGENT, describe_replay
from .stakes import stakes_of

BRIEF = "query.txt"
_RECORD = "task.json"


def describe_task(
    result: Result, folder: Path, root: Path, dimension_weight: float | None, *, is_small_run: bool = True
) -> dict[str, Any]:
    """The result as it is stored, with URLs in place of paths. `root` is the folder that holds the page."""
    stored = result.to_json()
    del stored["outputs"]  # it may list thousands of frames, and the page shows the pictures themselves
    return {
        **stored,
        **describe_media(result, folder, root),
        "task_id": result.name,
        "replay": describe_replay(folder / AGENT, root, inline=is_small_run) if result.rollout else None,
        "title": _title(folder),
        "brief": _brief(folder),
        "stakes": encode(stakes_of(result, dimension_weight)),
    }


def describe_pending_task(task_id: str, folder: Path, root: Path) -> dict[str, Any]:
    """A task that the run did not get to."""
    blank = Result(task_id=task_id, benchmark="", modality="", status="error")
    return describe_task(blank, folder, root, None) | {"status": "pending", "mode": None}


def _brief(folder: Path) -> str:
    try:
        return read_text(folder / BRIEF).strip()
    except InputError:
        return ""


def _title(folder: Path) -> str:
    try:
        record = read_json(folder / _RECORD)
    except InputError:
        return ""
    match record:
        case {"metadata": {"title": str(title)}}:
            return title
    return ""
