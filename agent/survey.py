"""The scene as it would be handed in, measured against the agent's own checklist and the files that were asked for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import PurePosixPath

from ..bridge.findings import Finding
from ..judge.checks.running import run_check
from ..judge.checks.schema import OUTPUT_ROLES, Check
from ..judge.checks.selection import Selectable
from ..judge.inspection import Inspection
from ..mcp_server.call import Call
from ..mcp_server.submitting import submit_attempt
from .record import Item
from .site import Site

_FORMATS = {"jpeg": "jpg", "tiff": "tif", "gltf": "glb"} | {
    name: name for name in ("png", "jpg", "exr", "tif", "mp4", "glb", "fbx", "obj", "stl")
}
_FORMAT = re.compile(rf"(?<![A-Za-z0-9])({'|'.join(_FORMATS)})(?![A-Za-z0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class Survey:
    inspection: Inspection
    blocking: list[Finding]
    failed: list[Item]
    undelivered: list[str]

    @property
    def failed_in_scene(self) -> int:
        """Checks of files say nothing of which version of the scene is the better."""
        return sum(not is_of_files(item) for item in self.failed)

    @property
    def missing(self) -> list[str]:
        return [
            *(finding.message for finding in self.blocking),
            *self.undelivered,
            *(f"Not met: {item.text} ({item.evidence})" for item in self.failed),
        ]


class Surveyor:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._inspected: tuple[object, Inspection] | None = None

    def survey(self) -> Survey:
        record, inspection = self._site.record, self._inspect()
        scene = Selectable(inspection.facts, inspection.outputs)
        for item in record.checklist:
            if item.check:
                result = run_check(Check.model_validate(item.check), scene)
                item.verdict, item.evidence = result.verdict, result.evidence
        blocking = [each for each in inspection.findings if _blocks(each) and each.check not in record.tolerated]
        failed = [item for item in record.checklist if item.verdict == "fail"]
        return Survey(inspection, blocking, failed, list(self._undelivered()))

    def _inspect(self) -> Inspection:
        def inspect(call: Call) -> Inspection:
            with call.spare_blender() as blender:
                return submit_attempt(call, site.attempt, blender, site.attempt.folder.archive).inspection

        site = self._site
        site.notice_the_artist()
        site.files()
        state = site.edits, site.record.revisions.current, dict(site.record.revisions.of_files)
        if self._inspected is None or self._inspected[0] != state:
            self._inspected = state, site.do("Measuring the scene", inspect)
        return self._inspected[1]

    def _undelivered(self) -> Iterator[str]:
        """What the plan promises; and what the task's brief names, lest the plan have forgotten it."""
        site, files = self._site, self._site.files()
        promised = site.record.deliverables
        for name in promised:
            found = [
                is_fresh for file, is_fresh in files.items() if file == name or fnmatch(file.lower(), name.lower())
            ]
            if not any(found):
                yield f"{name} is older than the last change to the scene." if found else f"{name} is not delivered."
        brief = site.attempt.task.brief
        for resource in site.attempt.task.resources:
            brief = brief.replace(PurePosixPath(resource.path).name, "")
        named = dict.fromkeys(_FORMATS[word.lower()] for word in _FORMAT.findall(brief))
        # A plan that promises any file has read the brief better than a pattern can: "no MP4", or "PNG or JPEG".
        for suffix in () if promised else named:
            found = [
                is_fresh for file, is_fresh in files.items() if _FORMATS.get(file.rpartition(".")[2].lower()) == suffix
            ]
            if not any(found):
                fate = "was made from the scene as it is now" if found else "is delivered"
                yield f"The brief mentions {suffix.upper()}, and no such file {fate}."


def is_of_files(item: Item) -> bool:
    return item.check is not None and Check.model_validate(item.check).of.role in OUTPUT_ROLES


def _blocks(finding: Finding) -> bool:
    return finding.severity == "error" or finding.check == "no_camera"
