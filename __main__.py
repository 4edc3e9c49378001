"""The entry point of `worldwright`, `python -m worldwright` and `blender -b --python __main__.py -- …`."""

import gc
import importlib
import importlib.util
import os
import sys
from pathlib import Path


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    gc.set_threshold(200_000)  # a large scene's facts are a million small objects, and none of them is garbage
    if arguments == ["--worker"]:
        from .cli.worker import serve

        serve()

    from .cli.bootstrap import provide_dependencies

    if advice := provide_dependencies():
        print(f"Error: {advice}", file=sys.stderr)
        status = 2
    else:
        from .cli.app import run

        status = run(arguments)
    if "bpy" in sys.modules:
        if arguments[:1] == ["serve"] and not (status or sys.modules["bpy"].app.background):
            return  # to Blender's event loop, in which the server goes on
        # On the way out, the bpy module can crash, and Blender prints a farewell that would spoil --json.
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)
    sys.exit(status)


def _run_as_script() -> None:
    """Load this folder as the package `worldwright`, whatever the folder is called, and start from there."""
    root = Path(__file__).resolve().parent
    spec = importlib.util.spec_from_file_location("worldwright", root / "__init__.py")
    assert spec is not None
    assert spec.loader is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    if "--" in sys.argv:
        arguments = sys.argv[sys.argv.index("--") + 1 :]
    else:
        arguments = ["--help"] if "bpy" in sys.modules else sys.argv[1:]
    importlib.import_module("worldwright.__main__").main(arguments)


if __name__ == "__main__":
    if __package__:
        main()
    else:
        _run_as_script()
