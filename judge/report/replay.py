"""An agent's trajectory, as a page that replays it."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ... import __version__
from ...common.errors import InputError
from ...common.files import write_text
from ...common.reading import read_text
from .page import BUILDS_PAGE, render_page

TRAJECTORY = "trajectory.json"
AGENT = "agent"
"""The folder that holds it, in a task's folder."""
_PAGE = "replay.html"


def describe_replay(folder: Path, root: Path, *, inline: bool) -> dict[str, Any] | None:
    """For a page in `root`, which holds the steps too if `inline`. The replay's own page is written beside them."""
    try:
        stored = json.loads(read_text(folder / TRAJECTORY))
        trajectory = {"steps": stored["steps"], "model": stored["agent"]["model_name"], **stored["extra"]}
    except (InputError, ValueError, KeyError, TypeError):
        return None
    build = {"name": folder.parent.name, "replay": {"base": "", "trajectory": trajectory}}
    write_text(
        folder / _PAGE, render_page({"name": build["name"], "version": __version__, "builds": [build]}, BUILDS_PAGE)
    )
    base = f"{quote(folder.relative_to(root).as_posix())}/"
    return {"base": base, "url": base + _PAGE, "trajectory": trajectory if inline else None}
