"""What the data layer asks of a benchmark. Each one lives in a folder beside this file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from ..common.progress import OnProgress
from .task import Task
from .tree import Node


class Benchmark(Protocol):
    @property
    def name(self) -> str:
        """The `benchmark` of its tasks."""

    @property
    def kind(self) -> tuple[str, str]:
        """What its builder makes: one word for a flag, and a few for a sentence."""

    @property
    def hub_repo(self) -> str:
        """Where it is published, as `owner/name`."""

    @property
    def entry_files(self) -> Sequence[str]:
        """The files, in lower case, that a user may name in place of the folder that holds them."""

    @property
    def list_suffixes(self) -> Sequence[str]:
        """Those of a file that is a dataset by itself."""

    @property
    def results_hold_tasks(self) -> bool:
        """Whether a submission has its task within it, so that submissions are a dataset too."""

    @property
    def usual_download(self) -> Sequence[str]:
        """Patterns for the files on the hub that it takes to score."""

    def recognises(self, root: Node) -> bool:
        """Whether `root` is the top of one of its datasets. Looks at names and reads no file."""

    def load(self, root: Node) -> list[Task]:
        """The tasks in the dataset's order. Reads no media."""

    def verify(self, root: Node, on_progress: OnProgress) -> dict[str, Any]:
        """Check every file and return counts, or raise one InputError that lists the problems."""

    def write(self, task: Task, folder: Path, *, with_key: bool) -> None:
        """As a dataset of one. Without its key, it holds only what a builder may see."""

    def write_words(
        self, task_id: str, words: str, folder: Path, like: Task | None, references: Sequence[Path]
    ) -> None:
        """A user's own words as a dataset of one, which starts from whatever `like` does."""

    def training_row(self, task: Task) -> tuple[str, Mapping[str, str]]:
        """Its `data_source` in RL parquet, and what `extra_info` holds of it."""

    def starting_map(self, task: Task) -> dict[str, Any]:
        """Tasks that start alike stay on one side of a split. Empty for one that starts from nothing."""

    def index_hashes(self, root: Node) -> dict[str, str | None]:
        """`dataset_sha256` and `rubrics_sha256`, which tell a run's reader which release it used."""
