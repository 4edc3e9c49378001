"""Downloading a dataset from a hub into a folder. It can be stopped at any point and run again."""

import itertools
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..common.errors import InputError, WorldwrightError
from ..common.files import remove
from ..common.listing import some
from ..common.progress import OnProgress, Progress, ignore_progress
from ..common.schema import suggest
from .benchmark import Benchmark
from .datasets import BENCHMARKS, verify_dataset
from .hub_http import HubClient
from .hub_transfer import Transfer, is_copy_of
from .hubs import HUBS, RemoteFile
from .names import clean_path, fold, folders_above

DEFAULT_REPO = BENCHMARKS[0].hub_repo

# The official verifier ignores `.cache`.
_STATE_FOLDER = ".cache/worldwright"
_RESERVED_FOLDERS = {".cache", ".git"}
_CONNECTIONS = 6
_REPORT_EVERY_SECONDS = 0.2


def download_dataset(
    output: Path,
    *,
    benchmark: str | None = None,
    include: Sequence[str] = (),
    hub: str = "huggingface",
    repo_id: str | None = None,
    revision: str | None = None,
    on_progress: OnProgress = ignore_progress,
) -> dict[str, Any]:
    """Fetch what `output` lacks, then verify it. Returns the verification, and what was fetched from where."""
    if hub not in HUBS:
        raise InputError(f"There is no hub {hub!r}. {suggest(hub, HUBS)}")
    chosen = _to_fetch(benchmark, repo_id)
    repo_id, revision = repo_id or chosen.hub_repo, revision or HUBS[hub].default_revision
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", repo_id):
        raise InputError(f"{repo_id!r} is not a repository id. Write it as owner/name, like {DEFAULT_REPO}.")
    if output.exists() and not output.is_dir():
        raise InputError(f"{output}: not a folder. Name a folder for the dataset.")

    on_progress(Progress("Listing files"))
    with closing(HubClient()) as client:
        listed = _safe_files(HUBS[hub].list_files(client, HUBS[hub].address, repo_id, revision), repo_id)
        listed = _matching(listed, include) if include else _matching(listed, chosen.usual_download) or listed
        if not listed:
            raise InputError(f"{repo_id}: has no file that matches --include. A pattern is for the whole path.")
        wanted = _wanted_files(listed, output, on_progress)
        with _claim(output, wanted) as state:
            warnings = _fetch_all(client, wanted, output, state, on_progress)

    report = verify_dataset(output, on_progress)
    return report | {
        "warnings": [*warnings, *report["warnings"]],
        "output": str(output.resolve()),
        "hub": hub,
        "repo_id": repo_id,
        "revision": revision,
        "files_downloaded": len(wanted),
        "files_already_present": len(listed) - len(wanted),
    }


def folder_name_of(benchmark: str | None, repo_id: str | None) -> str:
    return _to_fetch(benchmark, repo_id).hub_repo.rpartition("/")[2]


def _to_fetch(name: str | None, repo_id: str | None) -> Benchmark:
    by_name = {each.name: each for each in BENCHMARKS}
    if name and fold(name) not in by_name:
        raise InputError(f"There is no benchmark {name!r}. {suggest(name, by_name)}")
    return (
        by_name[fold(name)] if name else next((each for each in BENCHMARKS if each.hub_repo == repo_id), BENCHMARKS[0])
    )


def _matching(listed: Sequence[RemoteFile], patterns: Sequence[str]) -> list[RemoteFile]:
    return [each for each in listed if any(fnmatchcase(each.path, pattern) for pattern in patterns)]


def _safe_files(listed: Iterable[RemoteFile], repo_id: str) -> list[RemoteFile]:
    files = {}
    for remote in listed:
        try:
            path = clean_path(remote.path)
            if not path or _RESERVED_FOLDERS.intersection(fold(path).split("/")):
                raise ValueError("is reserved")
        except ValueError as error:
            raise InputError(f"{repo_id}: the unsafe path {remote.path[:200]!r} {error}. Check --repo-id.") from None
        files[path] = replace(remote, path=path)
    if not files:
        raise InputError(f"{repo_id}: the hub lists no files. Check --repo-id and --revision.")
    return list(files.values())


def _wanted_files(listed: Sequence[RemoteFile], output: Path, on_progress: OnProgress) -> list[RemoteFile]:
    wanted = []
    for done, remote in enumerate(listed):
        on_progress(Progress("Looking for finished files", done, len(listed)))
        if not is_copy_of(remote, output / remote.path):
            wanted.append(remote)
    return wanted


@contextmanager
def _claim(output: Path, wanted: Sequence[RemoteFile]) -> Iterator[Path]:
    """Make sure that nothing of the user's is in the way, and keep other downloads out. Yields our own folder."""
    state = output / _STATE_FOLDER
    in_the_way = {folder for file in wanted for folder in folders_above(file.path) if (output / folder).is_file()}
    if not state.is_dir():
        in_the_way |= {file.path for file in wanted if (output / file.path).exists()}
    if in_the_way:
        raise InputError(
            f"{output}: already holds {some(sorted(in_the_way))}, with other content than the dataset's. "
            "Move that away, or name a new --output."
        )
    state.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(state / "download.lock", timeout=0):
            yield state
    except Timeout:
        raise InputError(f"{output}: another download is writing here. Wait for it to end.") from None


def _fetch_all(
    client: HubClient, wanted: Sequence[RemoteFile], output: Path, state: Path, on_progress: OnProgress
) -> list[str]:
    """Returns warnings."""
    (state / "partial").mkdir(exist_ok=True)
    transfers = [Transfer(remote, state / "partial") for remote in wanted]
    total = sum(remote.size for remote in wanted)
    _check_room(output, total - sum(transfer.received for transfer in transfers))
    replaced = [remote.path for remote in wanted if (output / remote.path).exists()]
    # What is replaced may be the user's own edit, so it is kept.
    attic = next(folder for n in itertools.count(1) if not (folder := state / "replaced" / str(n)).exists())

    def fetch(transfer: Transfer) -> None:
        transfer.run(client)
        target = output / transfer.remote.path
        if target.exists():
            _move(target, attic / transfer.remote.path)
        _move(transfer.partial, target)

    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        pending = {pool.submit(fetch, transfer) for transfer in transfers}
        while pending:
            finished, pending = wait(pending, _REPORT_EVERY_SECONDS, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            received = sum(transfer.received for transfer in transfers)
            on_progress(Progress(f"Downloading {total / 1e6:,.0f} MB", received, total))
    finally:
        client.stopped.set()
        pool.shutdown(cancel_futures=True)
    remove(state / "partial")
    return [f"Replaced {some(replaced)} with the hub's version. The old content is in {attic}."] if replaced else []


def _check_room(output: Path, needed: int) -> None:
    if needed > (free := shutil.disk_usage(output).free):
        raise WorldwrightError(
            f"{output}: the download needs {needed / 1e6:,.0f} MB, and the disk has {free / 1e6:,.0f} MB free. "
            "Make room, or name another --output."
        )


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)
