"""Gathering a submission's evidence into its task folder, under the names that the official evaluator uses."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from ...benchmark_data.resources import copy_resources
from ...benchmark_data.submission import Submission
from ...bridge.codec import encode
from ...bridge.errors import BlenderCrashedError, UnreadableFileError
from ...bridge.findings import Finding
from ...bridge.requests import ProbeMedia, SampleVideo
from ...common.files import fingerprint, remove, write_json, write_text
from ...common.spreading import sample_frames
from ..author_images import choose_images
from ..benchmark import Case
from ..examiner import Examiner, Project, ViewSet
from ..findings.gathering import ranked
from ..findings.pictures import find_picture_faults
from ..inspection import Inspection, inspect_submission, project_of
from ..result import Clip, Picture
from ..store import code_hashes, recall, recall_or_make, remember

WORKSPACE = ".eval_workspace"
VIEWS = "evaluation/multiview"
_CLIP_FRAMES, _REFERENCE_FRAMES = 16, 4
_MOST_CLIPS = 3


@dataclass(frozen=True)
class Media:
    """The pictures that a judge sees beside the fresh views."""

    references: list[Picture]
    images: list[Picture]
    clips: list[Clip]
    notes: list[str]

    @property
    def paths(self) -> list[str]:
        pictures = [picture.path for picture in (*self.references, *self.images)]
        return pictures + [frame for clip in self.clips for frame in clip.frames]


@dataclass(frozen=True)
class Evidence:
    inspection: Inspection
    media: Media
    views: ViewSet | None
    folder: Path
    project: Project
    scene_key: str
    """It changes whenever anything that Blender says of the project could."""

    @property
    def view_pictures(self) -> list[Picture]:
        return [Picture(view.name, f"{VIEWS}/{view.name}.png") for view in (self.views.views if self.views else ())]

    @cached_property
    def findings(self) -> list[Finding]:
        authors = {image.name: self.folder / image.path for image in self.media.images[:1]}
        ours: dict[str, Path] = {}
        for view, picture in zip(self.views.views if self.views else (), self.view_pictures, strict=True):
            (authors if view.kind == "author" else ours)[view.name] = self.folder / picture.path
        return ranked(self.inspection.findings, find_picture_faults(authors, ours))


class Gatherer:
    """Each piece of evidence is stored with a key of its own, so a change redoes only the pieces that rest on it."""

    def __init__(self, case: Case, submission: Submission, submission_hash: str, examiner: Examiner) -> None:
        self._case, self._submission, self._examiner = case, submission, examiner
        self._folder, self._workspace = case.folder, case.folder / WORKSPACE
        self._submission_hash = submission_hash
        blender = examiner.blender_info
        self._scene_key = fingerprint(submission_hash, blender.version, blender.build_hash, code_hashes("scene"))

    def gather(self, *, with_motion: bool = False) -> Evidence:
        resources = copy_resources(self._case.task.resources, self._folder)
        write_json(self._folder / "input_media_sha256.json", resources)
        copies = [name for name, digest in self._file_hashes.items() if digest in resources.values()]
        key = fingerprint(self._scene_key, resources, code_hashes("judge"))
        inspection = recall_or_make(
            self._stored("facts"),
            key,
            Inspection,
            lambda: inspect_submission(
                self._submission, self._workspace, self._examiner, copies, with_motion=with_motion
            ),
            is_whole=lambda kept: not with_motion or kept.facts.motion_checks is not None,
        )
        media = recall_or_make(
            self._stored("media"),
            key,
            Media,
            lambda: self._collect_media(inspection),
            lambda kept: self._has(kept.paths),
        )
        return Evidence(inspection, media, self._views(), self._folder, self._project, self._scene_key)

    @property
    def has_views(self) -> bool:
        """Whether gathering would render nothing."""
        return self._case.render is None or self._kept_views() is not None

    @property
    def _project(self) -> Project:
        return project_of(self._submission, self._workspace)

    def _stored(self, name: str) -> Path:
        return self._folder / "evidence" / f"{name}.json"

    def _has(self, paths: list[str]) -> bool:
        return all((self._folder / path).is_file() for path in paths)

    @cached_property
    def _file_hashes(self) -> dict[str, str]:
        def unpack() -> dict[str, str]:
            remove(self._workspace)
            archive = self._submission.extract(self._workspace, self._examiner.on_progress)
            write_json(self._folder / "submission_archive.json", archive)
            write_json(self._folder / "submission_sha256.json", archive["file_sha256"])
            return dict(archive["file_sha256"])

        def is_whole(hashes: dict[str, str]) -> bool:
            return self._submission.project in hashes and self._has([f"{WORKSPACE}/{name}" for name in hashes])

        return recall_or_make(self._stored("workspace"), self._submission_hash, dict[str, str], unpack, is_whole)

    def _kept_views(self) -> ViewSet | None:
        """Views of this very scene are kept when none are asked for, and whichever device is asked for."""
        wanted, kept = self._case.render, recall(self._stored("views"), self._scene_key, ViewSet)
        fits = kept and (wanted is None or wanted == replace(kept.settings, device=wanted.device))
        return kept if kept and fits and self._has([f"{VIEWS}/{view.name}.png" for view in kept.views]) else None

    def _views(self) -> ViewSet | None:
        if kept := self._kept_views():
            return kept
        wanted, folder = self._case.render, self._folder / VIEWS
        remove(self._stored("views"))
        remove(folder)
        if wanted is None:
            return None
        views = self._examiner.render_views(self._project, wanted, folder)
        write_json(folder / "render_agent_report.json", _render_report(views))
        return remember(self._stored("views"), self._scene_key, views)

    def _collect_media(self, inspection: Inspection) -> Media:
        for folder in ("animation_frames", "image_assets"):
            remove(self._folder / folder)
        images = choose_images(inspection.outputs, inspection.facts.resolution)
        videos = [each for each in inspection.outputs if each.kind == "video" and each.is_result and not each.error]
        videos.sort(key=lambda video: -(video.width or 0) * (video.height or 0))
        clips, notes = [], [f"{each.path}: {each.error}." for each in inspection.outputs if each.error]
        for number, video in enumerate(videos[:_MOST_CLIPS]):
            path = f"{WORKSPACE}/{video.path}"
            frames = self._sample(path, f"animation_frames/clip_{number:03}", _CLIP_FRAMES, notes)
            clips.append(Clip(video.path, path, frames))
        pictures = [Picture(image.path, f"{WORKSPACE}/{image.path}") for image in images]
        return Media(self._references(notes), pictures, clips, notes)

    def _references(self, notes: list[str]) -> list[Picture]:
        by_role = defaultdict(list)
        for resource in self._case.task.resources:
            by_role[resource.role].append(resource.path)
        paths = by_role["judge_reference_image"] or by_role["reference_image"]
        references = [Picture(PurePosixPath(path).name, path) for path in paths]
        for number, path in enumerate(by_role["reference_video"]):
            frames = self._sample(path, f"image_assets/video_{number:02}", _REFERENCE_FRAMES, notes)
            references += [
                Picture(f"{PurePosixPath(path).name}, {index + 1}", frame) for index, frame in enumerate(frames)
            ]
        return references

    def _sample(self, video: str, folder: str, count: int, notes: list[str]) -> list[str]:
        source = str(self._folder / video)
        targets = [f"{folder}/frame_{index:03}.png" for index in range(count)]
        try:
            media = self._examiner.ask(ProbeMedia(source, is_video=True))
            frames = sample_frames(media.frames or 1, media.fps or 1, count)
            self._examiner.ask(SampleVideo(source, frames, [str(self._folder / target) for target in targets]))
        except (UnreadableFileError, BlenderCrashedError) as error:
            notes.append(f"{video.removeprefix(f'{WORKSPACE}/')}: no frames could be taken, as {error}.")
            return []
        return targets


def write_task_files(case: Case) -> None:
    write_text(case.folder / "query.txt", case.task.brief)
    write_json(case.folder / "rubric.json", case.task.rubric)
    write_json(case.folder / "task.json", case.task.record)


def _render_report(views: ViewSet) -> dict[str, Any]:
    return {
        "ok": bool(views.views),
        "view_count": len(views.views),
        "engine": "CYCLES",
        "device": views.device,
        "image_files": [f"{view.name}.png" for view in views.views],
        "notes": " ".join(views.notes),
        "resolution": views.settings.resolution,
        "samples": views.settings.samples,
        "cameras": encode(views.views),
    }
