"""The list's widgets. They belong to the window manager, which is neither saved nor undone, and show the catalogue."""

from functools import cache
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from . import catalogue
from .catalogue import shown

if TYPE_CHECKING:
    from ...benchmark_data.summaries import Facet


@cache  # Blender keeps pointers into these strings
def _items(values: tuple[str, ...]) -> list[tuple[str, str, str]]:
    return [("ALL", "All", "Do not filter by this"), *((value, value, "List only these tasks") for value in values)]


def _filter(facet: "Facet", name: str, description: str) -> Any:
    def get(_: Any) -> int:
        return shown.values[facet].index(shown.facets[facet]) + 1 if facet in shown.facets else 0

    def put(_: Any, number: int) -> None:
        shown.facets.pop(facet, None)
        if number:
            shown.facets[facet] = shown.values[facet][number - 1]
        catalogue.search()

    def items(_: Any, context: bpy.types.Context) -> list[tuple[str, str, str]]:
        return _items(tuple(shown.values.get(facet, ())))

    return EnumProperty(name=name, description=description, items=items, get=get, set=put)


def _search_for(_: Any, words: str) -> None:
    shown.words = words
    catalogue.search()


def _choose(_: Any, position: int) -> None:
    if 0 <= position < len(shown.found):
        shown.chosen_id = shown.found[position].task.task_id


class WORLDWRIGHT_PG_task_row(bpy.types.PropertyGroup):
    tooltip: StringProperty()


class WORLDWRIGHT_PG_tasks(bpy.types.PropertyGroup):
    rows: CollectionProperty(type=WORLDWRIGHT_PG_task_row)
    position: IntProperty(name="Task", description="The task to read", get=lambda _: shown.position, set=_choose)
    search: StringProperty(
        name="Search",
        description="List only the tasks that have all these words in their id, title or brief",
        options={"TEXTEDIT_UPDATE"},
        get=lambda _: shown.words,
        set=_search_for,
    )
    modality: _filter("modality", "Modality", "What the task gives you to work from: text alone, images or a video")
    category: _filter("category", "Category", "The task's subject")
    language: _filter("language", "Language", "The language of the brief")
    show_whole_brief: BoolProperty(name="Show All", description="Show the whole brief, not only its first lines")


@bpy.app.handlers.persistent
def _after_load(*_: Any) -> None:
    catalogue.fill_rows()


def register() -> None:
    bpy.types.WindowManager.worldwright_tasks = PointerProperty(type=WORLDWRIGHT_PG_tasks)
    bpy.app.handlers.load_post.append(_after_load)


def unregister() -> None:
    bpy.app.handlers.load_post.remove(_after_load)
    del bpy.types.WindowManager.worldwright_tasks


CLASSES = (WORLDWRIGHT_PG_task_row, WORLDWRIGHT_PG_tasks)
