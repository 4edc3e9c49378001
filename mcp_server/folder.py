"""The folder of one piece of work: an attempt, or a scene that answers no task."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Self

from ..bridge.attempts import AttemptRecord, Snapshot
from ..bridge.codec import decode_stored, encode
from ..common.errors import InputError
from ..common.files import write_json
from ..common.reading import read_json

FORMAT_VERSION = 1


@dataclass(frozen=True)
class WorkFolder:
    """Nothing is made on disk until there is something to keep."""

    path: Path

    @classmethod
    def new(cls, output: Path, name: str) -> Self:
        return cls(output.absolute() / f"{name}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}")

    @classmethod
    def of(cls, record: AttemptRecord, output: Path) -> Self:
        """Where the scene says, or if its file has come from another computer, in this one's output folder."""
        stored = Path(record.folder)
        return cls(stored if stored.is_dir() else output.absolute() / re.sub(r"[^\w -]", "_", record.attempt_id))

    @property
    def inputs(self) -> Path:
        return self.path / "inputs"

    @property
    def outputs(self) -> Path:
        return self.path / "outputs"

    @property
    def submission(self) -> Path:
        return self.path / "submission"

    @property
    def latest(self) -> Path:
        """A headless Blender's file, as of its last edit."""
        return self.path / "latest.blend"

    @property
    def safety_copy(self) -> Path:
        return self.path / "before.blend"

    @property
    def archive(self) -> Path:
        """The submission, as the agent last packed it."""
        return self.path / "submission.zip"

    @property
    def agent(self) -> Path:
        return self.path / "agent"

    def evaluations(self) -> list[Path]:
        """Oldest first."""
        numbered = [path for path in self.path.glob("evaluations/*") if path.name.isdecimal()]
        return sorted(numbered, key=lambda path: int(path.name))

    def next_evaluation(self) -> Path:
        number = max((int(path.name) for path in self.evaluations()), default=0) + 1
        return self.path / "evaluations" / f"{number:03}"

    def checkpoints(self) -> dict[str, Snapshot]:
        """By name, oldest first."""
        if not self._index.is_file():
            return {}
        match read_json(self._index):
            case {"format_version": int(version), "checkpoints": dict(stored)} if version <= FORMAT_VERSION:
                with suppress(TypeError):
                    found = decode_stored(dict[str, Snapshot], stored).items()
                    return {name: replace(each, path=str(self._index.parent / each.path)) for name, each in found}
        raise InputError(f"{self._index}: damaged, or written by a newer Worldwright. Upgrade, or move it away.")

    def new_checkpoint_path(self) -> Path:
        return self._index.parent / f"{secrets.token_hex(4)}.blend"

    def name_checkpoint(self, name: str, snapshot: Snapshot) -> None:
        known = self.checkpoints()
        replaced = known.pop(name, None)
        stored = {key: replace(each, path=Path(each.path).name) for key, each in (known | {name: snapshot}).items()}
        write_json(self._index, {"format_version": FORMAT_VERSION, "checkpoints": encode(stored)})
        if replaced:
            Path(replaced.path).unlink(missing_ok=True)

    @property
    def _index(self) -> Path:
        return self.path / "checkpoints" / "checkpoints.json"
