"""Trying out a Blender: what works, what is missing, and what mends it."""

import importlib.util
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .blender import Blender
from .errors import BlenderError
from .requests import BlenderInfo, Describe, OpenFile, RenderViews
from .views import Rendering, RenderSettings, View
from .worker import WorkerBlender

SYSTEM_LIBRARIES = "libgl1 libgomp1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxxf86vm1"
"""What the bpy module links to on Debian and Ubuntu, even when it draws nothing."""

_OFFICIAL_BUILD = "worldwright doctor --blender-bin /path/to/blender   (a build from blender.org)"
_TRIAL = View("trial", "wide", (0, 0, 0), (0, 0, 0), lens=50, clip=(0.1, 1))
_SECONDS = 600  # a GPU may have to compile its kernels first


@dataclass(frozen=True)
class Diagnosis:
    name: str
    status: Literal["ok", "note", "missing"]
    detail: str
    mend: str | None = None


def diagnose(blender_bin: str | None) -> list[Diagnosis]:
    python = Diagnosis("Python", "ok", f"{platform.python_version()} at {sys.executable}")
    with WorkerBlender(blender_bin) as blender:
        try:
            info = blender.ask(Describe(), timeout=_SECONDS)
        except BlenderError as error:
            return [python, Diagnosis("Blender", "missing", str(error), _mend_blender(str(error), blender_bin))]
        return [python, *_abilities(info), _try_rendering(blender, info)]


def _mend_blender(complaint: str, blender_bin: str | None) -> str:
    if "shared object" in complaint:
        return f"sudo apt install {SYSTEM_LIBRARIES}"
    if not blender_bin and sys.version_info[:2] == (3, 11) and not importlib.util.find_spec("bpy"):
        return f'{sys.executable} -m pip install "bpy==4.2.*" "numpy<2"'
    return _OFFICIAL_BUILD


def _abilities(info: BlenderInfo) -> Iterator[Diagnosis]:
    version = ".".join(map(str, info.version))
    yield Diagnosis("Blender", "ok", f"{version} at {info.path}")
    if info.gpus:
        yield Diagnosis("Devices", "ok", "; ".join(f"{kind}: {', '.join(names)}" for kind, names in info.gpus.items()))
    elif shutil.which("nvidia-smi"):
        yield Diagnosis("Devices", "note", "CPU only: an NVIDIA driver is here, but Cycles finds no GPU", "nvidia-smi")
    else:
        yield Diagnosis("Devices", "note", "CPU only, so official views are slow. --profile draft is quick")
    for name, present, otherwise in (
        ("Denoiser", info.denoiser, "none in this build, so views are noisier"),
        ("Video", info.video, "this build cannot read videos"),
    ):
        yield Diagnosis(name, "ok", "built in") if present else Diagnosis(name, "note", otherwise, _OFFICIAL_BUILD)


def trial_render(blender: Blender, device: str | None = None) -> Rendering:
    """Render an empty scene. If that fails, the fault is not in anybody's file."""
    with tempfile.TemporaryDirectory() as folder:
        blender.ask(OpenFile(), timeout=_SECONDS)
        return blender.ask(RenderViews([_TRIAL], RenderSettings(16, 1, device=device), folder), timeout=_SECONDS)


def _try_rendering(blender: Blender, info: BlenderInfo) -> Diagnosis:
    try:
        return Diagnosis("Cycles", "ok", f"a trial picture was rendered on {trial_render(blender).device}")
    except BlenderError as error:
        mend = "worldwright views FILE --output DIR --device cpu" if info.gpus else _OFFICIAL_BUILD
        return Diagnosis("Cycles", "missing", str(error), mend)
