"""Finding the project among a submission's files, and saying where they stray from the official layout."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZipInfo

from ..common.errors import SubmissionError
from ..common.listing import some
from .names import fold, is_litter, is_mac_sidecar
from .submission_members import Member
from .zips import member_name

PROJECT = "final.blend"
REFUSED = "The official evaluator would refuse it"
MEND = "`worldwright pack-submission` mends that."


@dataclass(frozen=True)
class Layout:
    wrapper: str
    """The folder that all files lay in, with its closing slash, or nothing."""
    members: tuple[Member, ...]
    """Named from within the wrapper, and without litter."""
    project: str
    warnings: tuple[str, ...]


def read_layout(listed: Sequence[Member], path: Path) -> Layout:
    kept = [member for member in listed if not is_litter(member.name)]
    if not kept:
        raise SubmissionError(f"{path}: holds no files. It should hold {PROJECT}.")
    shared = posixpath.commonpath([posixpath.dirname(member.name) for member in kept])
    wrapper = f"{shared}/" if shared else ""
    members = tuple(replace(member, name=member.name.removeprefix(wrapper)) for member in kept)
    project = _find_project(members, path)
    if project.size == 0:
        raise SubmissionError(f"{path}: {project.name} is empty. Save the scene again.")
    return Layout(wrapper, members, project.name, tuple(_warnings(listed, wrapper, project.name)))


def _find_project(members: Sequence[Member], path: Path) -> Member:
    """The uppermost .blend. Deeper ones are its libraries, unless one of them is named as the project."""
    blends = [member for member in members if fold(member.name).endswith(".blend")]
    if not blends:
        names = [member.name for member in members]
        is_packed = any(fold(name).endswith(".zip") for name in names)
        way_out = "Name the ZIP within it instead." if is_packed else f"Save the scene as {PROJECT}."
        raise SubmissionError(f"{path}: holds no {PROJECT} or other .blend, only {some(names)}. {way_out}")
    depth = min(member.name.count("/") for member in blends)
    uppermost = [member for member in blends if member.name.count("/") == depth]
    named = [member for member in blends if fold(member.name.rpartition("/")[2]) == PROJECT]
    candidates = (
        [member for member in uppermost if member.name == PROJECT]
        or [member for member in named if member.name.count("/") == depth]
        or [*uppermost, *named]
    )
    if len(candidates) > 1:
        raise SubmissionError(
            f"{path}: any of {some([member.name for member in candidates])} could be the project. "
            f"Put the right one at the top, named {PROJECT}."
        )
    return candidates[0]


def _warnings(listed: Sequence[Member], wrapper: str, project: str) -> Iterator[str]:
    if wrapper:
        yield f"Its files lie in the wrapping folder {wrapper} rather than at the top. {REFUSED}; {MEND}"
    if project != PROJECT:
        yield f"Its project is {project} rather than {PROJECT}. {REFUSED}; {MEND}"
    if any(is_mac_sidecar(member.name) for member in listed):
        yield (
            f"Its __MACOSX or ._* files, which macOS adds, were ignored. {REFUSED} if it takes one for a broken "
            f"video or misses one in submission.json; {MEND}"
        )
    stored = [member.origin for member in listed if isinstance(member.origin, ZipInfo)]
    if any("\\" in member_name(info) for info in stored):
        yield f"Its names hold backslashes, as some Windows tools write them. {REFUSED}; {MEND}"
    if guessed := [member_name(info) for info in stored if member_name(info) != info.orig_filename]:
        yield (
            f"The ZIP does not mark the encoding of {some(guessed)}. The official evaluator would accept it, "
            f"but may garble such names and lose the textures among them; {MEND}"
        )
