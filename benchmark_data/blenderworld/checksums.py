"""Checking a dataset's files against its `SHA256SUMS` and `manifest.json`."""

import re
from dataclasses import dataclass, field

from ...common.errors import InputError
from ...common.listing import some
from ...common.progress import OnProgress, Progress
from ...common.schema import validate
from ..tree import Node
from .records import Record, ResourceRecord

SUMS = "SHA256SUMS"
MANIFEST = "manifest.json"

_SUM_LINE = re.compile(r"([0-9a-fA-F]{64})[ \t]+\*?(.+)")


@dataclass
class Findings:
    """What a verification has found so far."""

    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    checksums_verified: int = 0


class _Manifest(Record):
    files: tuple[ResourceRecord, ...]


def check_listed_files(root: Node, findings: Findings, on_progress: OnProgress) -> None:
    listed = _read_lists(root, findings)
    left_out = []
    for done, (file, claims) in enumerate(listed.items()):
        on_progress(Progress("Checking checksums", done, len(listed)))
        if not file.is_file() and not _unit_of(file, root).is_folder():
            left_out.append(file.path_from(root))
        else:
            _check_file(file, claims, findings)
    if left_out:
        findings.warnings.append(f"Listed, but in folders that are not here: {some(left_out)}.")
    known = {*listed, root / SUMS, root / MANIFEST}
    if listed and (extra := [file.path_from(root) for file in root.files() if file not in known]):
        findings.warnings.append(f"Not listed in {SUMS} or {MANIFEST}, so not checked: {some(extra)}.")


def _check_file(file: Node, claims: dict[str, str], findings: Findings) -> None:
    try:
        actual = file.sha256()
    except InputError as error:
        findings.problems.append(str(error))
        return
    if broken := [name for name, expected in claims.items() if expected != actual]:
        findings.problems.append(f"{file}: its checksum is not the one in {' and '.join(broken)}.")
    elif claims:
        findings.checksums_verified += 1


def _unit_of(file: Node, root: Node) -> Node:
    """The folder that a subset keeps or drops whole: `tasks/<id>`, or one at the top."""
    folders = file.path_from(root).split("/")[:-1]
    return root / "/".join(folders[: 2 if folders[:1] == ["tasks"] else 1])


def _read_lists(root: Node, findings: Findings) -> dict[Node, dict[str, str]]:
    """For each listed file, the hash that each list states."""
    listed: dict[Node, dict[str, str]] = {}
    for name, read in ((SUMS, _read_sums), (MANIFEST, _read_manifest)):
        try:
            records = read(root / name) if (root / name).is_file() else ()
        except InputError as error:
            findings.problems.append(str(error))
            continue
        for record in records:
            claims = listed.setdefault(root / record.path, {})
            if record.sha256:
                claims[name] = record.sha256
    return listed


def _read_manifest(file: Node) -> tuple[ResourceRecord, ...]:
    return validate(_Manifest, file.read_json(), str(file)).files


def _read_sums(file: Node) -> tuple[ResourceRecord, ...]:
    records = []
    for number, line in enumerate(map(str.strip, file.read_text().split("\n")), 1):
        if match := _SUM_LINE.fullmatch(line):
            records.append(validate(ResourceRecord, {"sha256": match[1], "path": match[2]}, f"{file}, line {number}"))
        elif line and not line.startswith("#"):
            raise InputError(f"{file}, line {number}: should be a SHA-256, two spaces and a path.")
    if not records:
        raise InputError(f"{file}: lists no files.")
    return tuple(records)
