"""The platforms and Pythons that the extension is built for."""

import platform
import sys
from dataclasses import dataclass

PYTHONS = ("3.11", "3.13")
"""Blender has the first from 4.2 to 5.0. It has the second from 5.1, and in Debian 13."""


@dataclass(frozen=True)
class Platform:
    name: str
    sys_platform: str
    system: str
    machine: str
    wheel_tags: tuple[str, ...]
    """No newer than the oldest system that Blender 4.2 runs on."""

    def markers(self, python: str) -> dict[str, str]:
        """What requirements' markers would see there. pip evaluates them for this machine, whatever it downloads."""
        return {
            "implementation_name": "cpython",
            "os_name": "nt" if self.system == "Windows" else "posix",
            "platform_machine": self.machine,
            "platform_python_implementation": "CPython",
            "platform_system": self.system,
            "python_full_version": f"{python}.0",
            "python_version": python,
            "sys_platform": self.sys_platform,
        }


_MANYLINUX = (*(f"manylinux_2_{minor}_x86_64" for minor in range(28, 16, -1)), "manylinux2014_x86_64")
PLATFORMS = (
    Platform("linux-x64", "linux", "Linux", "x86_64", _MANYLINUX),
    Platform("windows-x64", "win32", "Windows", "AMD64", ("win_amd64",)),
    Platform("macos-arm64", "darwin", "Darwin", "arm64", ("macosx_11_0_arm64",)),
    Platform("macos-x64", "darwin", "Darwin", "x86_64", ("macosx_11_0_x86_64",)),
)


def this_platform() -> Platform | None:
    here = (sys.platform, platform.machine())
    return next((each for each in PLATFORMS if (each.sys_platform, each.machine) == here), None)
