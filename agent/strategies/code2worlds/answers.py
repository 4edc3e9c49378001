"""Reading each step's answer into the scripts that it comes to. A ValueError says what is wrong with one."""

from collections.abc import Mapping
from typing import Any

from ....mcp_server.examples import Recipe, recipes
from ....mcp_server.parameters import filled, parameters_of

Answer = Mapping[str, Any]
_MOST_MOTIONS = 3


def with_role(role: str) -> dict[str, Recipe]:
    return {name: recipe for name, recipe in recipes().items() if recipe.role == role}


def catalogue(role: str) -> str:
    return "\n".join(f"{name}: {recipe.title}" for name, recipe in with_role(role).items())


def sheet(recipe: Recipe) -> str:
    return "\n  ".join([f"{recipe.name}: {recipe.title}", *map(str, parameters_of(recipe.code))])


def subject_of(answer: Answer) -> str | None:
    if "key_obj" not in answer or not isinstance(answer["key_obj"], str | None):
        raise ValueError("key_obj is neither a noun nor null")
    return (answer["key_obj"] or "").strip()[:80] or None


def recipe_of(name: Any, role: str) -> Recipe:
    if (recipe := with_role(role).get(str(name).strip().lower())) is None:
        raise ValueError(f"{str(name)[:40]} is none of {', '.join(with_role(role))}")
    return recipe


def script_from(recipe: Recipe | None, answer: Answer) -> str:
    """With no recipe, the answer's own."""
    if recipe is None:
        if not (isinstance(script := answer.get("script"), str) and script.strip()):
            raise ValueError("it has no script")
        return script
    if not isinstance(values := answer.get("parameters"), dict):
        raise ValueError("parameters is no JSON object")
    return filled(recipe.code, values)


def motion_scripts(answer: Answer) -> list[str]:
    motions = answer.get("motions") or []
    if not (
        isinstance(motions, list) and len(motions) <= _MOST_MOTIONS and all(isinstance(each, dict) for each in motions)
    ):
        raise ValueError(f"motions is no list of up to {_MOST_MOTIONS} objects")
    scripts = [script_from(recipe_of(each.get("recipe"), "motion"), {"parameters": {}} | each) for each in motions]
    return [*scripts, script_from(None, answer)] if answer.get("script") or not scripts else scripts


def objection_of(answer: Answer) -> str:
    """Empty if the critic is content."""
    if not isinstance(answer.get("valid"), bool):
        raise ValueError("valid is neither true nor false")
    return "" if answer["valid"] else str(answer.get("feedback") or "The critic rejects it, and gives no reason.")
