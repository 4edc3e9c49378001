"""Recipes to read and adapt."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from ..call import Call
from ..examples import Recipe, named, recipes, search
from ..reply import Reply
from ..tool import tool

_RUNNERS_UP = 4


@tool(read_only=True)
def find_examples(call: Call, query: str = "", limit: Annotated[int, Field(ge=1, le=8)] = 2) -> Reply:
    """Tested bpy recipes to adapt: light, cameras, materials, modelling, nature, motion, output. Query by English or
    Chinese keywords or a name; empty lists all."""
    if recipe := named(query):
        shown, others = [recipe], [match for match in search(query) if match is not recipe]
    else:
        matches = search(query)
        shown, others = matches[:limit], matches[limit:]
    if not shown:
        lead = "No recipe matches. " if query.strip() else ""
        return Reply(f"{lead}Ask for one of these by name:\n{_titles(recipes().values())}")
    sections = [f"## {each.name}: {each.title}\n{each.advice}\n```python\n{each.code}\n```" for each in shown]
    if others:
        sections.append(f"Also matching; ask by name:\n{_titles(others[:_RUNNERS_UP])}")
    return Reply("\n\n".join(sections))


def _titles(listed: Iterable[Recipe]) -> str:
    return "\n".join(f"{recipe.name}: {recipe.title}" for recipe in listed)
