"""Where a file that a model names may go."""

from pathlib import Path

from ..benchmark_data.names import clean_path
from .reply import ToolError


def output_path(outputs: Path, name: str) -> Path:
    """`name` may repeat the folder, as its whole path or as Blender's `//outputs/`."""
    stated = Path(name).relative_to(outputs).as_posix() if Path(name).is_relative_to(outputs) else name
    try:
        relative = clean_path(stated.removeprefix("//")).removeprefix(f"{outputs.name}/")
    except ValueError as error:
        raise ToolError(f"The file name {error}. Give a plain name, such as final.png; it goes in {outputs}.") from None
    if not relative:
        raise ToolError("The file name is empty. Give a plain name, such as final.png.")
    return outputs / relative
