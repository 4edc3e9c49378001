"""Asking a Blender about a stranger's file, and deciding whose fault it is when no answer comes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from ..benchmark_data.blend_header import saved_version
from ..bridge.blender import Blender
from ..bridge.diagnosis import trial_render
from ..bridge.errors import BlenderCrashedError, BlenderError, BlenderTimeoutError, LimitError, UnreadableFileError
from ..bridge.facts import Facts
from ..bridge.motion import Asked, CheckMotion, ListSolvers, TryFluidSolver
from ..bridge.motion_report import MotionReport
from ..bridge.requests import (
    Answer,
    BlenderInfo,
    Describe,
    MeasureScene,
    OpenFile,
    PlanViews,
    RenderFinal,
    RenderViews,
    Request,
)
from ..bridge.views import Rendering, RenderSettings, View
from ..common.errors import SubmissionError, WorldwrightError
from ..common.progress import OnProgress, Progress, ignore_progress

DEFAULT_TIMEOUT = 300.0
_RENDER_PATIENCE = 12
"""A full-size view may take this many times the timeout."""

T = TypeVar("T")


class NewerBlenderError(WorldwrightError):
    """The file may be sound: it is this Blender that is too old."""


@dataclass(frozen=True)
class Project:
    path: Path
    shown_as: str
    """Its name in messages, as the path may be that of our own copy."""
    texture_root: Path | None = None

    @cached_property
    def version(self) -> tuple[int, int]:
        return saved_version(self.path, self.shown_as)

    @property
    def saved_with(self) -> str:
        return "{}.{}".format(*self.version)


@dataclass(frozen=True)
class ViewSet:
    views: list[View]
    settings: RenderSettings
    device: str | None
    """The one that rendered, if anything was rendered."""
    notes: list[str]


@dataclass
class Examiner:
    blender: Blender
    timeout: float = DEFAULT_TIMEOUT
    on_progress: OnProgress = ignore_progress

    def ask(self, request: Request[Answer]) -> Answer:
        patience = _RENDER_PATIENCE if isinstance(request, RenderViews) else 1
        return self.blender.ask(request, self.on_progress, self.timeout * patience)

    @cached_property
    def blender_info(self) -> BlenderInfo:
        return self.blender.ask(Describe(), timeout=DEFAULT_TIMEOUT)

    def measure(self, project: Project) -> tuple[Facts, list[str]]:
        """The facts, and notes on how the file was opened."""

        def attempt(_: bool) -> tuple[Facts, list[str]]:
            notes = self.open(project)
            return self.ask(MeasureScene()), notes

        return self._twice(project, attempt)

    def check_motion(self, project: Project, asked: Asked) -> tuple[MotionReport, list[str]]:
        def attempt(_: bool) -> tuple[MotionReport, list[str]]:
            notes = self.open(project)
            if "fluid" in self.ask(ListSolvers()):
                self._demand_fluids(project)
            return self.ask(CheckMotion(asked, self.timeout * _RENDER_PATIENCE)), notes

        return self._twice(project, attempt)

    def film(self, project: Project, request: RenderFinal, frames: int) -> Rendering:
        def attempt(is_retry: bool) -> Rendering:
            self.open(project)
            used = replace(request, device="CPU") if is_retry else request
            return self.blender.ask(used, self.on_progress, self.timeout * _RENDER_PATIENCE * frames)

        return self._twice(project, attempt)

    def _demand_fluids(self, project: Project) -> None:
        """A solver that aborts is this Blender's fault, and not the file's."""
        with suppress(BlenderError):
            if self.ask(TryFluidSolver()):
                self.open(project)
                return
        raise LimitError(
            f"{project.shown_as}: has a fluid domain, and this Blender's solver "
            "does not work. Name an official build with --blender-bin."
        )

    def render_views(self, project: Project, settings: RenderSettings, folder: Path) -> ViewSet:
        def attempt(is_retry: bool) -> ViewSet:
            self.open(project)  # afresh, as measuring has played the animation
            plan = self.ask(PlanViews())
            if not plan.views:
                return ViewSet([], settings, None, plan.notes)
            # A GPU's driver can take Blender down, and that must not count against the scene.
            used = replace(settings, device="CPU") if is_retry else settings
            rendering = self.ask(RenderViews(plan.views, used, str(folder)))
            retried = ["Blender crashed once, so the views were rendered again on the CPU."] if is_retry else []
            return ViewSet(plan.views, settings, rendering.device, [*plan.notes, *retried, *rendering.notes])

        return self._twice(project, attempt)

    def _twice(self, project: Project, attempt: Callable[[bool], T]) -> T:
        try:
            try:
                return attempt(False)
            except BlenderCrashedError:
                return attempt(True)
        except (BlenderCrashedError, UnreadableFileError) as error:
            if project.version > self.blender_info.version[:2]:
                raise NewerBlenderError(
                    f"{self._newer(project)}, which cannot read it. {self._way_out(project)}"
                ) from None
            if isinstance(error, BlenderCrashedError):
                self._rule_out_a_broken_blender()
                raise SubmissionError(f"{project.shown_as}: {error}, twice. Open it in Blender to find why.") from None
            raise SubmissionError(f"{project.shown_as}: Blender cannot read it ({error}). Save it again.") from None
        except BlenderTimeoutError as error:
            raise LimitError(f"{project.shown_as}: {error}. If it is only heavy, raise --timeout.") from None

    def _rule_out_a_broken_blender(self) -> None:
        try:
            trial_render(self.blender, "CPU")
        except BlenderCrashedError as error:
            raise WorldwrightError(f"{error} even on an empty scene. Run `worldwright doctor`.") from None

    def open(self, project: Project) -> list[str]:
        is_newer = project.version > self.blender_info.version[:2]
        self.on_progress(Progress(f"Opening {project.path.name}"))
        root = project.texture_root and str(project.texture_root.resolve())
        notes = self.ask(OpenFile(str(project.path.absolute()), root or None))
        if is_newer:
            notes.insert(0, f"{self._newer(project)}, which may misread it. {self._way_out(project)}")
        return notes

    def _newer(self, project: Project) -> str:
        ours = "{}.{}".format(*self.blender_info.version)
        return f"{project.shown_as}: saved with Blender {project.saved_with}, newer than this Blender {ours}"

    @staticmethod
    def _way_out(project: Project) -> str:
        return f"Name a Blender {project.saved_with} or later with --blender-bin."
