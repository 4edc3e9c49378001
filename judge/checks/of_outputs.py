"""Measures of a delivered file. Each reads an `Output`."""

from collections.abc import Callable
from typing import Any

from ..outputs import Output
from .measure import Absent, Measure, Unknown


def _decoded(read: Callable[[Output], Any], kinds: tuple[str, ...] = ("image", "video")) -> Callable[[Output], Any]:
    def read_if_there(output: Output) -> Any:
        if output.error:
            return Absent(f"it cannot be read: {output.error}")
        if output.kind not in kinds:
            return Absent(f"it is no {' or '.join(kinds)}")
        value = read(output)
        return Unknown("its format does not say") if value is None else value

    return read_if_there


OUTPUT_MEASURES: dict[str, Measure] = {
    "format": Measure(_decoded(lambda output: output.format, ("image", "video", "file")), "text"),
    "bytes": Measure(lambda output: output.bytes),
    "width": Measure(_decoded(lambda output: output.width), unit="px"),
    "height": Measure(_decoded(lambda output: output.height), unit="px"),
    "aspect": Measure(_decoded(lambda output: (output.width or 0) / (output.height or 1))),
    "bit_depth": Measure(_decoded(lambda output: output.bit_depth)),
    "alpha": Measure(_decoded(lambda output: output.alpha), "flag"),
    "transparent": Measure(_decoded(lambda output: output.transparent), "flag"),
    "codec": Measure(_decoded(lambda output: output.codec, ("video",)), "text"),
    "fps": Measure(_decoded(lambda output: output.fps, ("video",)), unit="fps"),
    "frames": Measure(_decoded(lambda output: output.frames, ("video",))),
    "duration": Measure(_decoded(lambda output: output.duration_s, ("video",)), unit="s"),
}
