"""The model judges of a run, and what they work with."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ...bridge.blender import Blender
from ...common.cancelling import Cancellation
from ...llm.choice import ModelChoice
from ...llm.errors import AccessError, ModelError
from ...llm.messages import Usage
from ...llm.model import Model
from ...llm.providers import open_model
from ...llm.recording import Recorder, Tally, records_of
from .choice import JudgeChoice
from .toolbox import Exhibit, Toolbox

ANSWERS = "evaluation/answers"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Jury:
    choice: JudgeChoice
    open_toolbox: Callable[[Exhibit], Toolbox]
    cancellation: Cancellation = field(default_factory=Cancellation)
    earlier: Sequence[Path] = ()
    """Folders like the one that holds this run's task folders, whose answers may be replayed too."""
    blender: Blender | None = None
    """For the scene judge's tools, if the one that renders holds a scene that may change meanwhile."""
    refusals: list[AccessError] = field(default_factory=list)
    """With one, no further task is worth rendering."""

    @cached_property
    def models(self) -> Mapping[ModelChoice, Model]:
        return {choice: open_model(choice) for choice in self.choice.models}

    @property
    def inputs(self) -> Any:
        """JSON values that change whenever the verdicts could. Where a model is served is not among them."""
        choice = self.choice
        return [
            choice.vision and choice.vision.name,
            choice.scene.name,
            choice.votes,
            choice.scene_turns,
            choice.batch_size,
        ]

    def has_judged(self, folder: Path) -> bool:
        places = [folder / ANSWERS, *self._earlier_answers(folder)]
        return all(any(records_of(model, place).is_dir() for place in places) for model in self.models)

    def check(self) -> Usage:
        """Raises AccessError. An outage says nothing of the key, and may be over by the time it matters."""
        usage = Usage()
        for model in self.models.values():
            try:
                usage += model.check(self.cancellation)
            except AccessError:
                raise
            except ModelError as error:
                _log.warning("The judge does not answer at present. %s", error)
        return usage

    def recorder(self, model: ModelChoice, folder: Path, tally: Tally, cancellation: Cancellation) -> Recorder:
        return Recorder(self.models[model], folder / ANSWERS, self._earlier_answers(folder), tally, cancellation)

    def _earlier_answers(self, folder: Path) -> list[Path]:
        return [tasks / folder.name / ANSWERS for tasks in self.earlier]
