"""Where a batch's Blenders run: on this machine, or on a Ray cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..bridge.worker import Launcher, LocalLauncher


@contextmanager
def workplaces(workers: int, blender_bin: str | None, ray: str | None) -> Iterator[list[Launcher]]:
    """One for each worker. On a cluster, 1 means one for each GPU, or else for each node."""
    if ray is None:
        yield [LocalLauncher(blender_bin, (number, workers)) for number in range(workers)]
        return
    from .cluster.seats import cluster_seats

    with cluster_seats(ray, workers, blender_bin) as seats:
        yield list(seats)
