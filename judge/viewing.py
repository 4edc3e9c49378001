"""The judge's views of one file, whichever benchmark it is of."""

from pathlib import Path
from typing import Any

from ..benchmark_data.datasets import carried_benchmark
from ..bridge.codec import encode
from ..bridge.views import RenderSettings
from ..common.errors import InputError
from ..common.files import write_json
from .benchmarks import BENCHMARKS, USUAL
from .examiner import Examiner
from .profiles import in_terms_of

FORMAT_VERSION = 1


def render_file(
    path: Path, assets: Path | None, output: Path, settings: RenderSettings, examiner: Examiner
) -> dict[str, Any]:
    """What `views --json` prints, which is also kept as `views.json` beside the pictures."""
    if output.is_file():
        raise InputError(f"{output}: is a file. Name a folder as --output.")
    benchmark = BENCHMARKS[carried_benchmark(path) or USUAL]
    settings = in_terms_of(benchmark.profiles, settings)
    rendered = benchmark.render_views(path, assets, settings, output.absolute(), examiner)
    report = {
        "format_version": FORMAT_VERSION,
        "file": str(path),
        "engine": "CYCLES",
        "device": rendered.device,
        "resolution": settings.resolution,
        "samples": settings.samples,
        "work_light": settings.work_light,
        "views": [{"file": f"{view.name}.png"} | encode(view) for view in rendered.views],
        "warnings": rendered.notes,
    }
    write_json(output / "views.json", report)
    return report
