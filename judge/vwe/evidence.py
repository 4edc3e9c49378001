"""A world's five views before and after, and what its meshes show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from PIL import Image

from ...benchmark_data.vwe.cameras import VIEWS
from ...benchmark_data.vwe.results import Result as Submitted
from ...bridge.codec import encode
from ...bridge.findings import Finding
from ...bridge.worlds import FindContacts
from ...common.files import fingerprint, staged
from ..benchmark import Case
from ..examiner import Examiner
from ..result import Picture
from ..store import code_hashes, recall, recall_or_make
from .findings import contact_findings, new_keys
from .staging import Stage

_FILE = "evidence/world.json"
_Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Evidence:
    before: list[Picture]
    after: list[Picture]
    findings: list[Finding]
    notes: list[str]
    device: str | None


@dataclass
class Gatherer:
    case: Case
    submitted: Submitted
    start: Stage
    end: Stage
    needs_start: bool
    """Whether the views from before are worth rendering if the case brings none."""
    examiner: Examiner
    _device: str | None = None

    @property
    def is_stored(self) -> bool:
        return recall(self.case.folder / _FILE, self._key, Evidence) is not None

    def gather(self) -> Evidence:
        def is_whole(evidence: Evidence) -> bool:
            return all((self.case.folder / each.path).is_file() for each in (*evidence.before, *evidence.after))

        return recall_or_make(self.case.folder / _FILE, self._key, Evidence, self._make, is_whole)

    @property
    def _key(self) -> str:
        worlds = [encode([stage.request(), stage.views]) for stage in (self.start, self.end)]
        render = self.case.render and encode(replace(self.case.render, device=None))
        code = code_hashes("scene", "judge/vwe")
        return fingerprint(
            worlds, self.submitted.sha256(), render, self.needs_start, self.examiner.blender_info.version, code
        )

    def _make(self) -> Evidence:
        notes: list[str] = []
        shipped = [each.open for each in self.case.task.resources if each.role == "reference_image"]
        before = self._copied(shipped, "start")
        if not before and self.needs_start and self.start.actors and self.case.render:
            self.examiner.ask(self.start.request(is_alone=True))
            before = self._rendered(self.start, "start", notes)
        warnings = self.examiner.ask(self.end.request(is_alone=True))
        notes += warnings or []
        contacts = self.examiner.ask(FindContacts(new_keys(self.start, self.end)))
        after = self._copied([each.open for each in self.submitted.images], "views")
        if after and self._will_do(after[0]):
            notes += ["The views are the result's own, as upstream's scorer takes them."] * bool(self.case.render)
        else:
            after = self._rendered(self.end, "views", notes)
        return Evidence(
            before, after, list(contact_findings(contacts, self.end)), list(dict.fromkeys(notes)), self._device
        )

    def _will_do(self, picture: Picture) -> bool:
        """A builder's draft will not, where better can be had."""
        with Image.open(self.case.folder / picture.path) as image:
            return not (self.case.render and self.end.has_every_model) or image.width >= self.case.render.resolution

    def _rendered(self, stage: Stage, folder: str, notes: list[str]) -> list[Picture]:
        if self.case.render is None:
            return []
        _, rendering = stage.photograph(self.examiner.ask, self.case.render, self.case.folder / folder)
        self._device = rendering.device
        notes += rendering.notes
        return _pictures(folder)

    def _copied(self, openers: Sequence[_Opener], folder: str) -> list[Picture]:
        """All five, or none."""
        try:
            for opener, picture in zip(openers, _pictures(folder), strict=True):
                with opener() as file, Image.open(file) as image, staged(self.case.folder / picture.path) as draft:
                    image.convert("RGB").save(draft, compress_level=1)
        except (ValueError, SyntaxError, OSError, Image.DecompressionBombError):
            return []
        return _pictures(folder)


def _pictures(folder: str) -> list[Picture]:
    return [Picture(name, f"{folder}/{name}.png") for name in VIEWS]
