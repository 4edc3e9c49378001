"""The benchmarks that can be judged, by the name that their tasks carry."""

from .benchmark import Benchmark
from .blenderworld.benchmark import BlenderWorld
from .code4d.benchmark import Code4d
from .vwe.benchmark import Vwe

BENCHMARKS: dict[str, Benchmark] = {"blenderworld": BlenderWorld(), "vwe": Vwe(), "code4d": Code4d()}
USUAL = "blenderworld"
"""For a file that names no task."""
