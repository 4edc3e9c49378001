"""What the scene judge needs of its read-only tools. The table of tools, a layer above, supplies them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from PIL import Image

from ...bridge.blender import Blender
from ...llm.messages import ToolSpec
from ..inspection import Inspection


@dataclass(frozen=True)
class Exhibit:
    """A submission that is being judged."""

    inspection: Inspection
    root: Path
    """The folder that its files are unpacked in."""
    opened: Callable[[], Blender]
    """A Blender with its project open. The first call opens it, and it may be used on that thread alone."""
    may_render: bool
    device: str | None
    timeout: float


@dataclass(frozen=True)
class Observation:
    text: str
    pictures: Sequence[Image.Image] = ()
    is_error: bool = False


class Toolbox(Protocol):
    @property
    def specs(self) -> Sequence[ToolSpec]: ...

    def use(self, name: str, arguments: Mapping[str, Any]) -> Observation:
        """The model's mistakes come back as observations. Blender's crashes, hangs and cancelling are raised."""
