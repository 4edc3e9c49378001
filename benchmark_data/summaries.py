"""What a list of tasks shows of each, and finding tasks by it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal
from unicodedata import east_asian_width

from ..common.wrapping import shorten
from .names import fold
from .task import Task

Facet = Literal["modality", "category", "language"]

_TITLE_WIDTH = 60
_LANGUAGES = {"en": "English", "zh": "Chinese"}


@dataclass(frozen=True)
class Summary:
    task: Task
    title: str
    """The opening of the brief, if the task states none."""
    facets: Mapping[Facet, str]
    """Those that are known, as they are shown."""
    searched: str


def summarise(task: Task) -> Summary:
    title = _shortened(_stated(task, "title") or task.brief)
    language = _stated(task, "language")
    facets: dict[Facet, str] = {
        "modality": task.modality.capitalize(),
        "category": _stated(task, "category"),
        "language": _LANGUAGES.get(fold(language).replace("_", "-").partition("-")[0], language.capitalize()),
    }
    known = {facet: value for facet, value in facets.items() if value}
    return Summary(task, title, known, fold(f"{task.task_id} {title} {task.brief}"))


def matching(summaries: Iterable[Summary], words: str, facets: Mapping[Facet, str]) -> list[Summary]:
    """Those that have these facets, and each of the words somewhere in their id, title or brief."""
    wanted = fold(words).split()
    return [
        each
        for each in summaries
        if facets.items() <= each.facets.items() and all(word in each.searched for word in wanted)
    ]


def values_of(summaries: Iterable[Summary], facet: Facet) -> list[str]:
    return sorted({each.facets[facet] for each in summaries if facet in each.facets}, key=fold)


def _stated(task: Task, key: str) -> str:
    """These keys are not checked when a task is loaded, so they may hold anything."""
    for record in (task.record, task.record.get("metadata")):
        if isinstance(record, Mapping) and isinstance(value := record.get(key), str) and value.strip():
            return _one_line(value)
    return ""


def _shortened(text: str) -> str:
    return shorten(_one_line(text.lstrip()[: 2 * _TITLE_WIDTH]), _TITLE_WIDTH, _width)


def _width(text: str) -> int:
    """A Chinese character is as wide as two letters."""
    return len(text) + sum(east_asian_width(character) in "WF" for character in text if not character.isascii())


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
