"""A moving scene's evidence: its measured motion, and its clip."""

import tempfile
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ...benchmark_data.code4d.tasks import settings_of
from ...benchmark_data.submission import Submission
from ...bridge.codec import encode
from ...bridge.errors import RequestError
from ...bridge.motion_report import MotionReport
from ...bridge.requests import MediaInfo, ProbeMedia, RenderFinal, SampleVideo
from ...bridge.views import RenderSettings
from ...common.errors import SubmissionError
from ...common.files import fingerprint, remove
from ..author_images import evenly
from ..benchmark import Case
from ..examiner import Examiner, Project
from ..inspection import project_of
from ..motion import asked_by
from ..result import Clip
from ..store import code_hashes, recall, recall_or_make
from .clip import are_alike, measure_clip

PROFILES = {
    "official": RenderSettings(1920, 128),
    "fast": RenderSettings(1280, 16, quick_denoise=True),
    "draft": RenderSettings(320, 4, quick_denoise=True),
}
_WORKSPACE, _CLIP, _FRAMES = ".eval_workspace", "clip.mp4", "frames"
_FRAMES_SHOWN, _MEASURED_SIDE, _SHOWN_SIDE, _COMPARED_SIDE = 12, 480, 768, 96


@dataclass(frozen=True)
class Footage:
    clip: Clip | None
    metrics: dict[str, float]
    notes: list[str]
    device: str | None = None


@dataclass(frozen=True)
class Played:
    report: MotionReport
    notes: list[str]


@dataclass
class Gatherer:
    case: Case
    submission: Submission
    submission_hash: str
    examiner: Examiner

    @property
    def has_footage(self) -> bool:
        return self.case.render is None or recall(self._stored("footage"), self._footage_key, Footage) is not None

    @cached_property
    def played(self) -> Played:
        def play() -> Played:
            return Played(*self.examiner.check_motion(self._project, asked_by(self.case.task.brief)))

        return recall_or_make(self._stored("motion"), self._key, Played, play, lambda _: True)

    def footage(self) -> Footage:
        def is_whole(kept: Footage) -> bool:
            return not kept.clip or all(
                (self.case.folder / each).is_file() for each in (kept.clip.path, *kept.clip.frames)
            )

        return recall_or_make(self._stored("footage"), self._footage_key, Footage, self._film, is_whole)

    @property
    def _key(self) -> str:
        version, code = self.examiner.blender_info.version, code_hashes("scene", "judge")
        return fingerprint(self.submission_hash, self.case.task.brief, version, code)

    @property
    def _footage_key(self) -> str:
        return fingerprint(self._key, self._settings and encode(replace(self._settings, device=None)))

    @property
    def _settings(self) -> RenderSettings | None:
        """Official is the task's own size and samples."""
        if (wanted := self.case.render) is None or wanted.profile != "official":
            return wanted
        own = settings_of(self.case.task)
        resolution = wanted.resolution if "resolution" in wanted.stated else own.width
        return replace(
            wanted, resolution=resolution, samples=wanted.samples if "samples" in wanted.stated else own.samples
        )

    def _stored(self, name: str) -> Path:
        return self.case.folder / "evidence" / f"{name}.json"

    @cached_property
    def _project(self) -> Project:
        remove(workspace := self.case.folder / _WORKSPACE)
        self.submission.extract(workspace, self.examiner.on_progress)
        return project_of(self.submission, workspace)

    def _film(self) -> Footage:
        """The author's clip will do if it is of this scene, and as large as ours would be."""
        settings, (first, last), name = self._settings, self.played.report.frame_range, self._project.shown_as
        if not self.played.report.has_camera:
            raise SubmissionError(f"{name}: has no camera, so there is no clip. Add one.")
        if (count := last - first + 1) < min((asked := settings_of(self.case.task)).frames, asked.fps):
            raise SubmissionError(f"{name}: has only {count} of the task's {asked.frames} frames. Lengthen it.")
        for path, media in self._delivered():
            if media.frames == count and (settings is None or self._will_do(path, media, settings)):
                return self._footage_of(path, media, ["The clip is the author's own."])
        if settings is None:
            return Footage(
                None, {}, ["There is no clip: nothing was rendered, and no video of the whole scene was delivered."]
            )
        options = {"samples": settings.samples, "width": settings.resolution}
        request = RenderFinal(
            str(self.case.folder), settings.device, _CLIP, quick_denoise=settings.quick_denoise, **options
        )
        rendering = self.examiner.film(self._project, request, count)
        media = self.examiner.ask(ProbeMedia(str(self.case.folder / _CLIP), is_video=True))
        return replace(self._footage_of(_CLIP, media, rendering.notes), device=rendering.device)

    def _will_do(self, path: str, media: MediaInfo, settings: RenderSettings) -> bool:
        """Its first frame is held against ours, as that one needs no simulation."""
        if media.width < settings.resolution:
            return False
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            first, ours, theirs = self.played.report.frame_range[0], Path(scratch, "a.png"), Path(scratch, "b.png")
            still = RenderFinal(scratch, settings.device, ours.name, first, samples=4, width=_COMPARED_SIDE)
            self.examiner.film(self._project, still, 1)
            self.examiner.ask(SampleVideo(str(self.case.folder / path), [0], [str(theirs)], _COMPARED_SIDE))
            return are_alike(ours, theirs)

    def _delivered(self) -> list[tuple[str, MediaInfo]]:
        found, workspace = [], self._project.path.parents[self.submission.project.count("/")]
        for name in (each for each in self.submission.files if each.lower().endswith((".mp4", ".webm", ".mov"))):
            try:
                found.append(
                    (f"{_WORKSPACE}/{name}", self.examiner.ask(ProbeMedia(str(workspace / name), is_video=True)))
                )
            except RequestError:
                continue
        return sorted(found, key=lambda each: -each[1].width)

    def _footage_of(self, path: str, media: MediaInfo, notes: list[str]) -> Footage:
        source, count = str(self.case.folder / path), media.frames or 1
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            every = [Path(scratch, f"{number}.png") for number in range(count)]
            self.examiner.ask(SampleVideo(source, list(range(count)), list(map(str, every)), _MEASURED_SIDE))
            metrics = measure_clip(every, media.fps or 1)
        remove(self.case.folder / _FRAMES)
        shown = {number: f"{_FRAMES}/frame_{number + 1:04}.png" for number in evenly(count, _FRAMES_SHOWN)}
        self.examiner.ask(
            SampleVideo(source, list(shown), [str(self.case.folder / each) for each in shown.values()], _SHOWN_SIDE)
        )
        return Footage(Clip(Path(path).name, path, list(shown.values())), metrics, notes)
