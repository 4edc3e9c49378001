"""The wheels that one platform needs, derived from the lock and kept between builds."""

import hashlib
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from email import message_from_bytes
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

from ..cli.bootstrap import ROOT
from ..common.errors import WorldwrightError
from .platforms import PYTHONS, Platform

_LOCK = ROOT / "requirements" / "blender.txt"
_CACHE = ROOT / "build" / "wheels"


def pins(target: Platform, python: str) -> dict[str, Version]:
    lines = (line for line in _LOCK.read_text().splitlines() if line.strip() and not line.startswith("#"))
    return {
        canonicalize_name(pin.name): Version(next(iter(pin.specifier)).version)
        for pin in map(Requirement, lines)
        if pin.marker is None or pin.marker.evaluate(target.markers(python))
    }


def are_downloaded(target: Platform) -> bool:
    return all(_folder(target, python).is_dir() for python in PYTHONS)


def wheels(target: Platform, python: str) -> list[Path]:
    if not (folder := _folder(target, python)).is_dir():
        _download(target, python, folder)
    found = sorted(folder.glob("*.whl"))
    if unmet := unmet_requirements(found, target.markers(python)):
        raise WorldwrightError(f"The wheels for {target.name} do not fit together: {'; '.join(unmet)}. Pin others.")
    return found


def substitutes(target: Platform) -> list[str]:
    """A sentence for each wheel that is older than its pin."""
    sentences = set()
    for python in PYTHONS:
        pinned = pins(target, python)
        for name, version in _versions(wheels(target, python)).items():
            if version != pinned[name]:
                sentences.add(f"{name} {pinned[name]} has no wheel for {target.name}, so it is {version} there")
    return sorted(sentences)


def unmet_requirements(found: list[Path], markers: dict[str, str]) -> list[str]:
    """Blender installs wheels without a look at what they require, so a gap would show only on an artist's machine."""
    versions = _versions(found)
    stated = {name: _requirements(wheel) for name, wheel in zip(versions, found, strict=True)}
    unmet, wanted = [], [(name, "") for name in versions]
    for name, extra in wanted:  # which grows, as extras are asked for
        for needed in stated[name]:
            if needed.marker and not needed.marker.evaluate(markers | {"extra": extra}):
                continue
            other = canonicalize_name(needed.name)
            if other in versions and versions[other] in needed.specifier:
                wanted += [(other, each) for each in needed.extras if (other, each) not in wanted]
            else:
                unmet.append(f"{name} needs {needed.name}{needed.specifier}")
    return sorted(set(unmet))


def _versions(found: Iterable[Path]) -> dict[str, Version]:
    return {name: version for name, version, *_ in (parse_wheel_filename(wheel.name) for wheel in found)}


def _requirements(wheel: Path) -> list[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        [name] = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA") and name.count("/") == 1)
        return list(map(Requirement, message_from_bytes(archive.read(name)).get_all("Requires-Dist", [])))


def _pip_arguments(target: Platform, python: str) -> list[str]:
    """With `<=`, pip takes the pinned version, or else the newest before it that has a wheel."""
    return [
        *("--no-deps", "--only-binary=:all:", "--implementation=cp", f"--python-version={python}"),
        *(f"--platform={tag}" for tag in target.wheel_tags),
        *(f"{name}<={version}" for name, version in pins(target, python).items()),
    ]


def _folder(target: Platform, python: str) -> Path:
    key = hashlib.sha256(" ".join(_pip_arguments(target, python)).encode()).hexdigest()[:12]
    return _CACHE / f"{target.name}-{python}-{key}"


def _download(target: Platform, python: str, folder: Path) -> None:
    _CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=_CACHE) as scratch:
        partial = Path(scratch) / "wheels"
        command = [sys.executable, "-m", "pip", "download", "--dest", str(partial), *_pip_arguments(target, python)]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            last_words = done.stderr.strip().rpartition("\n")[2]
            raise WorldwrightError(
                f"pip got no wheels for {target.name} ({last_words}). Is the package index in reach?"
            )
        partial.rename(folder)
