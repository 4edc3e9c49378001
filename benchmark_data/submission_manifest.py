"""`submission.json`, the optional list of a submission's files and their hashes."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from ..common.errors import InputError, SubmissionError
from ..common.listing import some
from ..common.reading import decode_text, parse_json
from ..common.schema import validate
from .names import fold, is_litter
from .submission_members import Member, member_reader

MANIFEST = "submission.json"
FORMAT: Literal["blenderworld-submission-v1"] = "blenderworld-submission-v1"
MAX_MANIFEST_BYTES = 16 * 1024**2

_WAY_OUT = f"Delete {MANIFEST}, which is optional, or pack the files again."


class Manifest(BaseModel):
    format: Literal["blenderworld-submission-v1"]
    task_id: str
    files: dict[str, Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{64}$")]]

    def hashes_of(self, names: Collection[str], path: Path) -> dict[str, str]:
        """The stated hash of each of `names`, which must be all that is listed."""
        stated = {name.replace("\\", "/"): value.lower() for name, value in self.files.items()}
        # Zipping on macOS or Windows can change a name's Unicode form or letter case.
        alike = {fold(name): value for name, value in stated.items()}
        present = set(map(fold, names))
        _refuse((name for name in names if fold(name) not in alike), "does not list {}", path)
        absent = (name for name in stated if fold(name) not in present and not is_litter(name))
        _refuse(absent, "lists {}, which the submission lacks", path)
        return {name: stated.get(name) or alike[fold(name)] for name in names}

    def is_exact(self, names: Collection[str]) -> bool:
        """Whether it is spelt as the official evaluator demands."""
        return self.files.keys() == set(names) and all(value == value.lower() for value in self.files.values())


def read_manifest(member: Member, path: Path, task_id: str | None) -> Manifest:
    source = f"{path}: {MANIFEST}"
    if member.size > MAX_MANIFEST_BYTES:
        raise SubmissionError(f"{source} is larger than {MAX_MANIFEST_BYTES >> 20} MiB, the limit. {_WAY_OUT}")
    with member_reader(path) as read:
        data = b"".join(read(member))
    try:
        manifest = validate(Manifest, parse_json(decode_text(data, source), source), source)
    except InputError as error:
        raise SubmissionError(f"{error} {_WAY_OUT}") from None
    if task_id is not None and fold(manifest.task_id) != fold(task_id):
        raise SubmissionError(f"{source} is for task {manifest.task_id!r}, not {task_id!r}. Submit the right file.")
    return manifest


def checksum_error(name: str, path: Path) -> SubmissionError:
    return SubmissionError(f"{path}: the SHA-256 checksum of {name} is not the one in {MANIFEST}. {_WAY_OUT}")


def _refuse(names: Iterable[str], fault: str, path: Path) -> None:
    if found := list(names):
        raise SubmissionError(f"{path}: {MANIFEST} {fault.format(some(found))}. {_WAY_OUT}")
