"""`blender -c worldwright …`"""

from typing import Any

import bpy

from ..cli.pywin32 import find_pywin32

_handles: list[Any] = []


def _execute(arguments: list[str]) -> int:
    from ..__main__ import main

    main(arguments)  # which ends the process with the command's status, before anything else can print
    return 0


def register() -> None:
    find_pywin32()  # for the panel's server as much as for the commands
    _handles.append(bpy.utils.register_cli_command("worldwright", _execute))


def unregister() -> None:
    bpy.utils.unregister_cli_command(_handles.pop())
