"""What this Blender can do, and which processor Cycles renders on."""

import platform
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy

from ..bridge.launch import own_gpus
from ..bridge.requests import BlenderInfo, Describe
from ..bridge.views import DEVICES
from .overrides import overridden


def describe(request: Describe) -> BlenderInfo:
    return BlenderInfo(
        version=bpy.app.version,
        build_hash=bpy.app.build_hash.decode(),
        path=bpy.app.binary_path or sys.executable,
        python=platform.python_version(),
        gpus=find_gpus(),
        denoiser=has_denoiser(),
        video=bpy.app.build_options.codec_ffmpeg,
    )


def has_denoiser() -> bool:
    import _cycles  # Cycles registers this module when its add-on loads

    return bool(_cycles.with_openimagedenoise)


def find_gpus() -> dict[str, list[str]]:
    preferences = _cycles_preferences()
    built = {backend for backend, *_ in preferences.get_device_types(bpy.context)}
    found = {
        backend: [device.name for device in preferences.get_devices_for_type(backend) if device.type == backend]
        for backend in DEVICES
        if backend in built
    }
    return {backend: names for backend, names in found.items() if names}


def devices_to_try(wanted: str | None) -> list[str]:
    """The wanted device, then whatever is left to fall back on. The CPU always ends the list."""
    if wanted == "CPU":
        return ["CPU"]
    return [*sorted(find_gpus(), key=lambda backend: backend != wanted), "CPU"]


@contextmanager
def rendering_on(scene: bpy.types.Scene, device: str) -> Iterator[None]:
    """Point a copy of the scene at one backend, and put the user's preferences back afterwards."""
    with ExitStack() as stack:
        scene.cycles.device = "CPU" if device == "CPU" else "GPU"
        scene.cycles.denoising_use_gpu = device != "CPU"  # Cycles falls back by itself where that is not supported
        if device != "CPU":
            stack.enter_context(overridden(bpy.context.preferences, is_dirty=bpy.context.preferences.is_dirty))
            preferences = _cycles_preferences()
            stack.enter_context(overridden(preferences, compute_device_type=device))
            entries = preferences.get_devices_for_type(device)
            gpus = [entry for entry in entries if entry.type == device]
            for entry in entries:
                stack.enter_context(overridden(entry, use=entry in gpus and gpus.index(entry) in own_gpus(len(gpus))))
        yield


def _cycles_preferences() -> Any:
    return bpy.context.preferences.addons["cycles"].preferences
