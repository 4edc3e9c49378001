"""The benchmarks that can be judged, by the name that their tasks carry."""

from .benchmark import Benchmark
from .blenderworld.benchmark import BlenderWorld
from .vwe.benchmark import Vwe

BENCHMARKS: dict[str, Benchmark] = {"blenderworld": BlenderWorld(), "vwe": Vwe()}
USUAL = "blenderworld"
"""For a file that names no task."""
