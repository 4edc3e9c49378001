from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...bridge.attempts import OpenSnapshot
from ...bridge.delivery import EXPORT_FORMATS, ExportScene
from ..call import Call
from ..delivering import output_path
from ..reply import Reply, ToolError
from ..tool import tool


@tool()
def export_scene(
    call: Call,
    filepath: Annotated[str, Field(description="Absolute, or within the outputs folder")],
    format: Annotated[str | None, Field(description=f"{', '.join(EXPORT_FORMATS)}. Default: by suffix, or glb")] = None,  # noqa: A002
    object_names: list[str] | None = None,
    selection_only: bool = False,
    apply_modifiers: bool = True,
) -> Reply:
    """Export the scene, or the named objects with their children."""
    path = Path(filepath).expanduser()
    path = path if path.is_absolute() else output_path(call.folder.outputs, filepath)
    if path.is_dir():
        raise ToolError(f"{path} is a folder. Add a file name, such as model.glb.")
    suffix = path.suffix.lower().lstrip(".")
    chosen = (format or (suffix if suffix in EXPORT_FORMATS else "glb")).lower()
    if chosen not in EXPORT_FORMATS:
        raise ToolError(f"There is no format {format!r}. Choose from {', '.join(EXPORT_FORMATS)}.")
    if suffix != chosen:
        path = path.with_suffix(f".{chosen}") if suffix in EXPORT_FORMATS else path.with_name(f"{path.name}.{chosen}")
    with call.snapshot() as snapshot, call.spare_blender() as blender:
        blender.ask(OpenSnapshot(snapshot))
        count = blender.ask(ExportScene(str(path), chosen, object_names or [], selection_only, apply_modifiers))
    return Reply("\n".join([f"Wrote {path}: {path.stat().st_size:,} bytes. Objects: {count:,}.", *snapshot.notes]))
