"""What differs between benchmarks for a builder: the scene that it starts in, what it is told, and what it hands in."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from ..benchmark_data.task import Task
from ..bridge.blender import Blender
from ..bridge.motion import Asked
from .reply import Reply

if TYPE_CHECKING:
    from .attempt import Attempt
    from .call import Call


@dataclass(frozen=True)
class Receipt:
    for_model: str
    warnings: list[str]
    """For an artist."""


class Craft(Protocol):
    @property
    def is_judged_as_it_stands(self) -> bool:
        """Whether the scene in the window may be judged in place of its submission."""

    @property
    def views_from(self) -> str:
        """The tool that shows it, if its scene has no camera of its own."""

    def asked(self, task: Task) -> Asked:
        """What its motion is held to, beyond sound physics."""

    def furnish(self, call: "Call", attempt: "Attempt") -> None:
        """Fill the attempt's new scene."""

    def describe(self, call: "Call", attempt: "Attempt") -> Reply:
        """The task, as its builder is shown it."""

    def pack(self, call: "Call", attempt: "Attempt", worker: Blender, archive: Path) -> list[str]:
        """Write the submission, also as the attempt's `submission` folder. Returns warnings."""

    def submit(self, call: "Call", attempt: "Attempt", worker: Blender, archive: Path) -> Receipt:
        """Pack it, and say what it holds."""

    def publish(self, attempt: "Attempt", target: Path) -> None:
        """Move an ended attempt's submission to that path, adding any suffix."""
