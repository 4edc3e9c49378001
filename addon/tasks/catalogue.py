"""The tasks of the chosen dataset, and what the artist has searched for and chosen among them.

This is kept in Python, where neither undo nor opening a file reaches it.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from ...bridge.errors import JobCancelledError
from ...common.errors import InputError
from .. import session
from ..preferences import folder, preferences
from . import thumbnails

if TYPE_CHECKING:
    from ...benchmark_data.summaries import Facet, Summary
    from ...benchmark_data.task import Task
    from ...mcp_server.call import Call

PLACE = "dataset"
FACETS: tuple["Facet", ...] = ("modality", "category", "language")


@dataclass
class Catalogue:
    dataset: Path | None = None
    summaries: list["Summary"] = field(default_factory=list)
    values: dict["Facet", list[str]] = field(default_factory=dict)
    words: str = ""
    facets: dict["Facet", str] = field(default_factory=dict)
    found: list["Summary"] = field(default_factory=list)
    chosen_id: str = ""

    @property
    def position(self) -> int:
        """Of the chosen task among those found. The first stands in for one that is filtered out."""
        return next((index for index, each in enumerate(self.found) if each.task.task_id == self.chosen_id), 0)


shown = Catalogue()
_asked: list[Path | None] = []


def chosen_dataset() -> Path | None:
    return folder(preferences().dataset)


def is_ready() -> bool:
    """Whether `shown` holds the chosen dataset. The first to ask sets off its loading."""
    if _asked != [chosen_dataset()]:
        reload()
    return bool(shown.summaries)


def chosen() -> "Summary | None":
    return shown.found[shown.position] if is_ready() and shown.found else None


def reload(tasks: list["Task"] | None = None) -> None:
    """`tasks` are the chosen dataset's, if they have just been read."""
    from ...benchmark_data.summaries import summarise

    def read(call: "Call") -> list["Summary"]:
        return [summarise(task) for task in tasks or read_tasks(call, dataset)]

    _asked[:] = [dataset := chosen_dataset()]
    shown.summaries = []
    session.run(PLACE, "Reading the tasks", read, lambda summaries: _show(dataset, summaries))


def read_tasks(call: "Call", dataset: Path | None) -> list["Task"]:
    from ...benchmark_data.datasets import load_tasks

    if dataset and not dataset.exists():
        raise InputError(f"There is no {dataset}. If it has moved, add it from its new place with the folder button.")
    tasks = load_tasks(dataset)
    if call.cancelled:
        raise JobCancelledError
    return tasks


def _show(dataset: Path | None, summaries: list["Summary"]) -> None:
    from ...benchmark_data.summaries import values_of

    if dataset != shown.dataset:
        shown.words, shown.facets, shown.chosen_id = "", {}, ""
    shown.dataset, shown.summaries = dataset, summaries
    shown.values = {facet: values_of(summaries, facet) for facet in FACETS}
    shown.facets = {facet: value for facet, value in shown.facets.items() if value in shown.values[facet]}
    thumbnails.forget()
    search()
    session.redraw()


def search() -> None:
    from ...benchmark_data.summaries import matching

    shown.found = matching(shown.summaries, shown.words, shown.facets)
    fill_rows()


def fill_rows() -> None:
    rows = bpy.data.window_managers[0].worldwright_tasks.rows
    rows.clear()
    for each in shown.found:
        row = rows.add()
        row.name = each.task.task_id
        row.tooltip = "\n".join([each.title, " · ".join([each.task.task_id, *each.facets.values()])])


def forget() -> None:
    vars(shown).update(vars(Catalogue()))
    _asked.clear()
