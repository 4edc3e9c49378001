"""What the preferences keep of a model. It is never the key."""

from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty, StringProperty

if TYPE_CHECKING:
    from ..llm.choice import ModelChoice


class WORLDWRIGHT_PG_model(bpy.types.PropertyGroup):
    provider: EnumProperty(
        name="Provider",
        description="Who runs the model",
        items=[
            ("none", "None", "No model is called", 0),
            ("anthropic", "Anthropic", "Claude, through the Messages API", 1),
            ("openai", "OpenAI", "GPT, through the Responses API", 2),
            ("chat", "Other", "Any Chat Completions server, such as Gemini, DashScope, vLLM or Ollama", 3),
        ],
    )
    model: StringProperty(
        name="Model", description="The model's name, as its provider spells it. It has to see pictures"
    )
    endpoint: StringProperty(
        name="Endpoint", description="The server's URL, such as http://localhost:11434/v1. Your key is sent there"
    )

    def stated(self) -> "ModelChoice":
        """For a provider other than None. The model may have no name yet, which a key does not need."""
        from ..llm.choice import ModelChoice

        return ModelChoice(self.provider, self.model.strip(), self.endpoint.strip() or None)

    def choice(self) -> "ModelChoice | None":
        return self.stated() if self.provider != "none" and self.model.strip() else None
