"""What the data layer asks of a benchmark. Each one lives in a folder beside this file."""

from collections.abc import Sequence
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

    def index_hashes(self, root: Node) -> dict[str, str | None]:
        """`dataset_sha256` and `rubrics_sha256`, which tell a run's reader which release it used."""
