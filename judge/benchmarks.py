"""The benchmarks that can be judged, by the name that their tasks carry."""

from .benchmark import Benchmark
from .blenderworld.benchmark import BlenderWorld

BENCHMARKS: dict[str, Benchmark] = {"blenderworld": BlenderWorld()}
