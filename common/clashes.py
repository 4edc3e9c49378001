"""All add-ons share one Python, so another may have loaded its own copy of a package that we ship."""

import importlib.util
import sys
from pathlib import Path

_OURS_ALONE = "json_repair"
"""Few others ship it, so it shows which folder our packages are in."""
_MOST_TOLD = 3


def describe_clashes() -> str:
    """Empty if there is none. Most do no harm, so this is for when something has failed."""
    if (spec := importlib.util.find_spec(_OURS_ALONE)) is None or spec.origin is None:
        return ""
    home, found = Path(spec.origin).parents[1], []
    for name, module in list(sys.modules.items()):
        file = None if "." in name else getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and ((home / name).is_dir() or (home / f"{name}.py").is_file()):
            path = Path(file)
            if (folder := path.parents[1] if path.stem == "__init__" else path.parent) != home:
                found.append(f"{name} from {folder}")
    if not found:
        return ""
    return (
        f"Something else has loaded its own {' and '.join(found[:_MOST_TOLD])}, in place of Worldwright's. "
        "Disable or update the add-on that it belongs to, and restart Blender."
    )
