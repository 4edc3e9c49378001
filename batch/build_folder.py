"""The folder that `run` writes, and that `evaluate` takes as its submissions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from .. import __version__
from ..agent.record import ENDED, Record, Status
from ..bridge.codec import decode_stored, encode
from ..common.errors import InputError
from ..common.files import remove, write_json, write_text
from ..common.reading import read_json
from ..judge.report.page import BUILDS_PAGE, render_page
from ..judge.report.replay import TRAJECTORY, describe_replay
from ..judge.result import NewerFormatError, rollout_name
from ..llm.messages import Usage
from ..mcp_server.folder import WorkFolder
from .run_folder import REPORT, are_folder_names, locked

FORMAT, FORMAT_VERSION = "worldwright-build", 1
_INDEX = "run.json"
_OUR_NAMES = (_INDEX, REPORT, "rollouts", "submissions", "prompt")


@dataclass(frozen=True)
class Rollout:
    """One try at one task. Its paths start from the run's folder."""

    task_id: str
    rollout: int
    status: Status | Literal["pending"] = "pending"
    cause: str = ""
    missing: list[str] = field(default_factory=list)
    last_words: str = ""
    turns: int = 0
    seconds: float = 0
    usage: Usage = field(default_factory=Usage)
    submission: str | None = None
    trajectory: str | None = None

    @property
    def name(self) -> str:
        return rollout_name(self.task_id, self.rollout)

    @property
    def has_ended(self) -> bool:
        return self.status in ENDED


@dataclass(frozen=True, kw_only=True)
class Index:
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    worldwright: str = __version__
    model: str
    strategy: str
    dataset: str | None
    """None for the starter tasks. That of a prompt lies in the run's folder, and is relative."""
    assets: str | None = None
    complete: bool = False
    usage: Usage = field(default_factory=Usage)
    results: list[Rollout] = field(default_factory=list)

    @property
    def builder(self) -> str:
        return f"{self.model}, {self.strategy} strategy"


@dataclass(frozen=True)
class BuildFolder:
    given: Path

    @property
    def path(self) -> Path:
        return self.given.absolute()

    @property
    def report(self) -> Path:
        return self.path / REPORT

    @property
    def prompt(self) -> Path:
        return self.path / "prompt"

    def work(self, rollout: Rollout) -> WorkFolder:
        return WorkFolder(self.path / "rollouts" / rollout.name)

    def submission(self, rollout: Rollout) -> Path:
        """A folder or a ZIP, as its benchmark has it."""
        folder = self.path / "submissions" / rollout.name
        return folder if folder.is_dir() else folder.with_name(f"{rollout.name}.zip")

    def trajectory(self, rollout: Rollout) -> Path:
        return self.work(rollout).agent / TRAJECTORY

    def index(self) -> Index | None:
        """None if this is some other folder."""
        path = self.path / _INDEX
        if not (path.is_file() and isinstance(stored := read_json(path), dict) and stored.get("format") == FORMAT):
            return None
        try:
            if stored["format_version"] > FORMAT_VERSION:
                raise NewerFormatError(f"{self.given}: made by a newer Worldwright. Upgrade.")
            index = decode_stored(Index, stored)
            if are_folder_names([each.name for each in index.results]) and all(
                each.isprintable() for each in (index.dataset, index.assets) if each
            ):
                return index
        except (KeyError, TypeError, AttributeError):
            pass
        raise InputError(f"{path}: damaged. Restore it, or name the folder `submissions` beside it.")

    @contextmanager
    def claimed(self, *, resume: bool) -> Iterator[Index | None]:
        """Hold the folder, after making sure that nobody's work would be written over. Yields the run so far."""
        if self.path.is_file():
            raise InputError(f"{self.given}: is a file. Name a folder as --output.")
        present, index = [name for name in _OUR_NAMES if (self.path / name).exists()], self.index()
        if present and index is None:
            raise InputError(f"{self.given}: its {present[0]} is not from `worldwright run`. Choose another --output.")
        if index and not any(each.turns or self._has_begun(each) for each in index.results):
            index = None  # a wrong key or name was as far as it got
        if index and not resume:
            raise InputError(f"{self.given}: already holds a run. Add --resume to carry it on, or choose a new folder.")
        with locked(self.given):
            if present and index is None:
                remove(self.path / "rollouts")
            yield index

    def _has_begun(self, rollout: Rollout) -> bool:
        """A kill leaves the index behind."""
        try:
            return Record.load(self.work(rollout).agent).turns > 0
        except InputError:
            return True

    def store(self, index: Index, rollouts: Sequence[Rollout]) -> Index:
        usage, complete = sum((each.usage for each in rollouts), Usage()), all(each.has_ended for each in rollouts)
        index = replace(index, results=list(rollouts), usage=usage, complete=complete)
        write_json(self.path / _INDEX, encode(index))
        return index

    def write_report(self, index: Index) -> Path:
        is_alone = len(index.results) == 1
        rows = [
            encode(each)
            | {"name": each.name, "replay": describe_replay(self.work(each).agent, self.path, inline=is_alone)}
            for each in index.results
        ]
        data = {"name": self.path.resolve().name, "version": __version__, "builder": index.builder, "builds": rows}
        write_text(self.report, render_page(data, BUILDS_PAGE))
        return self.report
