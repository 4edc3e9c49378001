"""A submission, whether a ZIP, a folder or a bare .blend: finding, opening, extracting and packing it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..common.errors import InputError, SubmissionError, WorldwrightError, explain_os_error
from ..common.files import fingerprint, sha256_of_file, staged
from ..common.listing import some
from ..common.progress import OnProgress, Progress, ignore_progress
from .names import check_task_id, fold, is_litter
from .submission_layout import MEND, PROJECT, REFUSED, read_layout
from .submission_manifest import FORMAT, MANIFEST, checksum_error, read_manifest
from .submission_members import Member, ReadMember, check_members, list_folder, list_zip, member_reader
from .submission_writer import write_submission


@dataclass(frozen=True)
class Submission:
    path: Path
    project: str
    """The main .blend, as one of `files`."""
    root: Path | None
    """The folder in which `project` can be opened in place. None for a ZIP."""
    members: tuple[Member, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    task_id: str | None = None
    """What its submission.json says."""
    stated_hashes: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def files(self) -> tuple[str, ...]:
        """Posix paths, without a wrapping folder, litter or submission.json."""
        return tuple(member.name for member in self.members)

    def sha256(self) -> str:
        """A key that changes when the content does."""
        if self.root is None or not self.path.is_dir():
            return sha256_of_file(self.path)
        hashes = {member.name: sha256_of_file(Path(str(member.origin))) for member in self.members}
        return fingerprint(hashes, dict(self.stated_hashes))

    def extract(self, folder: Path, on_progress: OnProgress = ignore_progress) -> dict[str, Any]:
        """Copy all files to the new `folder`, or none. Returns the official `submission_archive.json` record."""
        total, done = sum(member.size for member in self.members), 0
        hashes: dict[str, str] = {}
        try:
            with staged(folder) as draft, member_reader(self.path) as read:
                for member in self.members:
                    target = draft / member.name
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("xb") as copy:
                        for chunk in self._checked(member, read, hashes):
                            done += copy.write(chunk)
                            on_progress(Progress("Unpacking", done, total))
        except OSError as error:
            raise WorldwrightError(f"Could not unpack {self.path} to {folder}: {explain_os_error(error)}") from None
        return {
            "format": FORMAT,
            "project": self.project,
            "manifest_present": self.task_id is not None,
            "files": len(self.members),
            "bytes": total,
            "blend_files": [name for name in self.files if fold(name).endswith(".blend")],
            "archive_sha256": self.sha256(),
            "file_sha256": hashes,
        }

    def _checked(self, member: Member, read: ReadMember, hashes: dict[str, str]) -> Iterator[bytes]:
        """The member's content. After the last chunk, its hash is checked and entered in `hashes`."""
        digest = hashlib.sha256()
        for chunk in read(member):
            digest.update(chunk)
            yield chunk
        hashes[member.name] = digest.hexdigest()
        if self.stated_hashes.get(member.name) not in (None, digest.hexdigest()):
            raise checksum_error(member.name, self.path)


def find_submission(folder: Path, task_id: str) -> Path | None:
    """`<id>.zip`, `<id>/` or `<id>.blend` in `folder`, in any letter case."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder. Name the folder that holds the submissions.")
    if (exact := folder / f"{task_id}.zip").is_file():  # without listing the folder once for each task
        return exact
    wanted = fold(task_id)
    alike = [path for path in folder.iterdir() if fold(path.name) in (wanted, f"{wanted}.zip", f"{wanted}.blend")]
    found = {path.name: path for path in sorted(alike) if path.is_dir() or fold(path.name) != wanted}
    if len(found) > 1 and f"{task_id}.zip" not in found:
        raise InputError(f"{folder}: {some(list(found))} could each be the submission for {task_id}. Keep one.")
    return found.get(f"{task_id}.zip") or next(iter(found.values()), None)


def open_submission(path: Path, task_id: str | None = None) -> Submission:
    """Check the structure, quickly. Hashes and CRCs are checked by `extract`."""
    return _open(path, task_id, use_manifest=True)


def pack_submission(source: Path, task_id: str, output: Path) -> dict[str, Any]:
    """Write a ZIP that the official evaluator accepts, mending whatever `open_submission` only warns about."""
    _check_packing_arguments(source, task_id, output)
    # A folder's own submission.json dates from before its last edit, and is about to be replaced.
    submission = _open(source, task_id, use_manifest=not source.is_dir())
    names = {member.name: _official_name(member.name, submission.project) for member in submission.members}
    check_members((replace(member, name=names[member.name]) for member in submission.members), source)
    members = sorted(submission.members, key=lambda member: names[member.name])
    with staged(output) as draft, member_reader(source) as read:
        files = ((names[member.name], member.size, submission._checked(member, read, {})) for member in members)
        write_submission(draft, task_id, files)
    return {
        "task_id": task_id,
        "output": str(output.resolve()),
        "format": FORMAT,
        "project": PROJECT,
        "files": len(members),
        "sha256": sha256_of_file(output),
        "warnings": list(_packing_warnings(submission, task_id, output)),
    }


def _open(path: Path, task_id: str | None, *, use_manifest: bool) -> Submission:
    if not (path.is_dir() or path.is_file()):
        raise SubmissionError(f"{path}: no such file or folder. Check the path.")
    try:
        if path.is_file() and fold(path.suffix).rstrip("0123456789") == ".blend":
            return _open_blend(path)
        return _open_tree(path, task_id, use_manifest=use_manifest)
    except OSError as error:
        raise WorldwrightError(f"Could not read the submission. {explain_os_error(error)}") from None


def _open_blend(path: Path) -> Submission:
    if not (size := path.stat().st_size):
        raise SubmissionError(f"{path}: the file is empty. Save or copy it again.")
    return Submission(path, path.name, path.parent, tuple(check_members([Member(path.name, size, path)], path)))


def _open_tree(path: Path, task_id: str | None, *, use_manifest: bool) -> Submission:
    listed = list_folder(path) if path.is_dir() else list_zip(path)
    layout = read_layout(listed, path)
    root = path / layout.wrapper if path.is_dir() else None
    members = tuple(member for member in layout.members if member.name != MANIFEST)
    warnings = list(layout.warnings)
    if root is None and path.is_symlink():
        warnings.append(f"The ZIP is a symbolic link. {REFUSED}; hand in the file itself.")
    stored = next((member for member in layout.members if member.name == MANIFEST), None)
    if stored is None or not use_manifest:
        return Submission(path, layout.project, root, members, tuple(warnings))

    manifest = read_manifest(stored, path, task_id)
    names = [member.name for member in members]
    hashes = manifest.hashes_of(names, path)
    litter = [member.name for member in listed if is_litter(member.name)]
    if not warnings and not (manifest.is_exact([*names, *litter]) and task_id in (None, manifest.task_id)):
        warnings.append(f"Its {MANIFEST} is off in its spelling, or in files such as .DS_Store. {REFUSED}; {MEND}")
    return Submission(path, layout.project, root, members, tuple(warnings), manifest.task_id, hashes)


def _check_packing_arguments(source: Path, task_id: str, output: Path) -> None:
    try:
        check_task_id(task_id)
    except ValueError as error:
        raise InputError(f"The task id {error}.") from None
    if output.exists() or output.is_symlink():
        raise InputError(f"{output}: already exists. Delete it, or name a new file such as {task_id}.zip.")
    if fold(output.suffix) != ".zip":
        raise InputError(f"{output}: the output should end in .zip, as {task_id}.zip does.")
    if output.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{output}: lies inside the source. Write it somewhere else.")


def _official_name(name: str, project: str) -> str:
    """The project moves to the top, and takes along what lay beside it so that its relative paths hold."""
    return PROJECT if name == project else name.removeprefix(project[: project.rfind("/") + 1])


def _packing_warnings(submission: Submission, task_id: str, output: Path) -> Iterator[str]:
    if submission.root and not submission.path.is_dir():
        yield "Only the .blend was packed. To include textures and renders, pack its folder."
    if "/" in submission.project:
        yield f"{submission.project} moved to the top, so paths in it that start with //../ no longer lead anywhere."
    if output.name != f"{task_id}.zip":
        yield f"The official evaluator looks for this file under the name {task_id}.zip."
