"""What goes with a slot's settings: its place in the panel, and its key."""

from functools import lru_cache
from typing import TYPE_CHECKING

from ...common.errors import WorldwrightError, explain
from ..model_settings import WORLDWRIGHT_PG_model
from ..preferences import preferences

if TYPE_CHECKING:
    from ...llm.choice import ModelChoice


def settings_of(slot: str) -> WORLDWRIGHT_PG_model:
    settings: WORLDWRIGHT_PG_model = getattr(preferences(), slot)
    return settings


def place_of(slot: str) -> str:
    """What was found out about one model is not shown under another."""
    settings = settings_of(slot)
    return f"model {slot} {settings.provider} {settings.model} {settings.endpoint}"


@lru_cache(maxsize=8)
def describe_key(choice: "ModelChoice") -> str:
    """Cached, as drawing should read no file."""
    from ...llm.keys import find_key

    try:
        key = find_key(choice)
    except (WorldwrightError, OSError) as error:
        return explain(error)
    if key is None:
        return "No key is set." + " A server of your own may need none." * (choice.api == "chat")
    return f"The key comes from {key.source}."
