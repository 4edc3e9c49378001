"""One try at one task."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..benchmark_data.datasets import load_tasks, select_tasks
from ..benchmark_data.resources import prepare_inputs
from ..benchmark_data.task import Task
from ..bridge.attempts import FORMAT_VERSION, AttemptRecord, OpenAttempt
from ..bridge.errors import RequestError
from ..bridge.requests import ProbeMedia, SampleVideo
from ..common.errors import InputError
from ..common.spreading import sample_frames
from .crafts import craft_of
from .folder import WorkFolder

if TYPE_CHECKING:
    from .call import Call

_VIDEO_FRAMES = 4


@dataclass
class Attempt:
    attempt_id: str
    task: Task
    dataset: Path | None
    folder: WorkFolder
    ended: bool = False
    """In benchmark mode, once it has been scored."""
    notes: list[str] = field(default_factory=list)

    def inputs(self, role: str) -> list[Path]:
        return [self.folder.inputs / resource.path for resource in self.task.resources if resource.role == role]

    def lay_out(self) -> None:
        """Make its inputs and outputs folders, also when they have been deleted."""
        if not self.folder.inputs.is_dir():
            prepare_inputs(self.task, self.folder.inputs)
        self.folder.outputs.mkdir(exist_ok=True)

    @property
    def references(self) -> list[Path]:
        """The reference images, frames of the reference videos, then whatever the artist has added."""
        frames, added = (sorted(self.folder.path.glob(pattern)) for pattern in ("video_frames/*.png", "references/*.*"))
        return [*self.inputs("reference_image"), *frames, *added]


def start_attempt(call: "Call", task: Task, folder: WorkFolder | None = None) -> tuple[Attempt, int]:
    """Returns it, and the number of objects that the file's other scenes hold."""
    workshop = call.workshop
    setup = workshop.setup
    folder = folder or WorkFolder.new(setup.output, task.task_id)
    attempt = Attempt(folder.path.name, task, setup.dataset and setup.dataset.absolute(), folder)
    attempt.lay_out()
    for number, video in enumerate(attempt.inputs("reference_video"), 1):
        _sample(call, attempt, video, number)
    # The dataset holds the answer key, and a script can read the scene's record.
    dataset = str(attempt.dataset or "") if setup.mode == "practice" else ""
    record = AttemptRecord(attempt.attempt_id, task.task_id, str(folder.path), dataset)
    keep_at = None if workshop.has_window else str(folder.latest)
    with workshop.filing, call.alone():
        others = call.ask(OpenAttempt(record, str(folder.safety_copy), keep_at))
        workshop.attempt = attempt
        craft_of(task).furnish(call, attempt)
    return attempt, others


def resume_attempt(record: AttemptRecord, datasets: Sequence[Path], output: Path) -> Attempt:
    """The attempt that a scene remembers. If its dataset has moved, it is looked for among `datasets`."""
    if record.format_version > FORMAT_VERSION:
        raise InputError("This attempt was started by a newer Worldwright. Upgrade to go on with it.")
    folder = WorkFolder.of(record, output)
    home = Path(record.dataset) if record.dataset else None
    for dataset in (home, *datasets):
        with suppress(InputError):
            [task] = select_tasks(load_tasks(dataset), [record.task_id])
            break
    else:
        raise InputError(f"The task {record.task_id} is no longer in {home}. Add its dataset again, under Tasks.")
    attempt = Attempt(record.attempt_id, task, dataset, folder)
    attempt.lay_out()
    return attempt


def _sample(call: "Call", attempt: Attempt, video: Path, number: int) -> None:
    with call.spare_blender() as blender:
        try:
            media = blender.ask(ProbeMedia(str(video), is_video=True))
            frames = sorted(set(sample_frames(media.frames or 1, media.fps or 1, _VIDEO_FRAMES)))
            folder = attempt.folder.path / "video_frames"
            targets = [str(folder / f"video{number}_frame{frame + 1:05}.png") for frame in frames]
            blender.ask(SampleVideo(str(video), frames, targets))
        except RequestError as error:
            attempt.notes.append(f"No frames could be taken from {video.name}: {error}")
        else:
            timing = f"{media.width}×{media.height}, {media.frames} frames at {media.fps:g} fps"
            attempt.notes.append(f"{video.name} is {timing}.")
