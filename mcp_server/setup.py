"""What the operator of a workshop chooses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ..benchmark_data.task import Task
from ..bridge.blender import Blender
from ..bridge.views import RenderSettings
from ..bridge.worker import Launcher
from ..common.cancelling import Cancellation
from ..common.places import default_output
from ..common.progress import OnProgress
from ..judge.models.choice import JudgeChoice
from ..judge.profiles import render_settings
from ..judge.result import Mode, Result

DEFAULT_PORT = 9877
"""Three other Blender servers already fight over 9876."""
PATIENCE = 45.0
"""Some clients give up on a call after 60 s."""


@dataclass(frozen=True, kw_only=True)
class Setup:
    output: Path = field(default_factory=default_output)
    dataset: Path | None = None
    """None for the starter tasks."""
    checks: Path | None = None
    assets: Path | None = None
    """None for the starter kit."""
    retrieve_server: str | None = None
    is_exact: bool = False
    """Whether the edits of an asset world behave exactly as upstream's."""
    mode: Mode = "practice"
    render: RenderSettings = field(default_factory=lambda: render_settings("draft"))
    judges: JudgeChoice | None = None
    """The models that judge what checks leave open."""
    is_online: bool = True
    """Whether a model may be on another computer."""
    has_polyhaven: bool = False
    """Whether Poly Haven may be asked."""
    file: Path | None = None
    """What a headless Blender opens."""
    blender_bin: str | None = None
    launcher: Launcher | None = None
    """Where its workers run, if not simply here."""
    shared_views: Path | None = None
    """A folder for the views of asset worlds, in a batch whose builders can only edit the map."""
    patience: float = PATIENCE
    """Seconds after which a call answers with a job's id."""


@dataclass(frozen=True, kw_only=True)
class Hearing:
    """One submission, to be judged into a run folder of its own."""

    task: Task
    dataset: Path | None
    checks: Path | None
    assets: Path | None
    submission: Path
    output: Path
    render: RenderSettings
    mode: Mode
    builder: str | None
    judges: JudgeChoice | None
    earlier: Sequence[Path]
    """Runs whose models' answers may be replayed."""
    judges_blender: Blender
    """A worker, in which the scene judge's tools open the submission."""
    cancellation: Cancellation


@dataclass(frozen=True)
class Amendment:
    """All the given verdicts of a run that a hearing has made."""

    task: Task
    run: Path
    verdicts: Path
    self_judged: bool


class Judge(Protocol):
    def hear(self, hearing: Hearing, blender: Blender, on_progress: OnProgress) -> Result: ...

    def amend(self, amendment: Amendment) -> Result: ...
