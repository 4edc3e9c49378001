"""A chat's scene as files: for the user to keep, and for a page to show."""

import shutil
import tempfile
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...benchmark_data.vwe.results import FINAL_MAP
from ...bridge.attempts import OpenSnapshot, WriteProject
from ...bridge.blender import Blender
from ...bridge.delivery import ExportScene
from ...bridge.facts import Box
from ...bridge.requests import MeasureScene
from ...bridge.worker import WorkerBlender
from ...common.errors import InputError
from ...common.files import remove, staged, write_json
from ...common.progress import Progress
from ...mcp_server.call import Call
from ...mcp_server.setup import Setup
from ...mcp_server.worlds.scene import read_world

BLEND, GLB = "scene.blend", "scene.glb"


@dataclass(frozen=True)
class Likeness:
    glb: bytes
    bounds: Box
    """Of what is worth looking at, which a wide floor is not."""


class Exporter:
    """It keeps a second Blender warm, as exporting changes a scene, and starting one takes longer than most exports."""

    def __init__(self, setup: Setup) -> None:
        self._blender = WorkerBlender(setup.blender_bin, launcher=setup.launcher)
        self._turn = threading.Lock()
        self._written: dict[Path, list[Path]] = {}

    def likeness(self, call: Call, *, is_world: bool) -> Likeness | None:
        """None if there is nothing to see."""
        with self._turn, call.snapshot() as snapshot:
            blender, path = call.using(self._blender), Path(snapshot.path).with_name(GLB)
            blender.ask(OpenSnapshot(snapshot))
            if (bounds := _export(blender, path, is_whole=is_world)) is None:
                return None
            return Likeness(path.read_bytes(), bounds)

    def save(self, call: Call, folder: Path, views: Mapping[str, Path], *, is_world: bool) -> list[Path]:
        """It replaces what it saved there before, and nobody else's file."""
        call.report(Progress("Saving"))
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            draft = Path(scratch)
            with self._turn, call.snapshot() as snapshot:
                blender, private = call.using(self._blender), (Path.home(), call.folder.path.parent, scratch)
                blender.ask(WriteProject(snapshot, str(draft / BLEND), list(map(str, private))))
                blender.ask(OpenSnapshot(snapshot))
                _export(blender, draft / GLB, is_whole=True)
            if is_world:
                write_json(draft / FINAL_MAP, read_world(call).stage.world.map)
            files = {path.relative_to(draft): path for path in sorted(draft.rglob("*")) if path.is_file()}
            files |= {Path("image", f"{name}{path.suffix}"): path for name, path in views.items()}
            return self._place({folder / name: source for name, source in files.items()}, folder)

    def close(self) -> None:
        self._blender.close()

    def _place(self, sources: Mapping[Path, Path], folder: Path) -> list[Path]:
        ours = self._written.setdefault(folder, [])
        if taken := next((path for path in sources if path.exists() and path not in ours), None):
            raise InputError(f"{taken}: exists already, and was left alone. Name another folder.")
        for path, source in sources.items():
            with staged(path) as copy:
                shutil.copyfile(source, copy)
            ours.append(path)
        for stale in set(ours) - set(sources):
            remove(stale)
        ours[:] = sources
        return list(sources)


def _export(blender: Blender, path: Path, *, is_whole: bool) -> Box | None:
    """Returns the bounds of the scene, or of its subject. An empty scene has none, and no file."""
    facts = blender.ask(MeasureScene(alone=True))
    if not (facts.triangles and facts.bounds):
        return None
    blender.ask(ExportScene(str(path), "glb", [], selection_only=False, apply_modifiers=True))
    return facts.bounds if is_whole or not facts.subjects else facts.subjects[0].extent.bounds_m
