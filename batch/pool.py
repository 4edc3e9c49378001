"""Sharing work among several Blenders."""

import queue
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from ..bridge.blender import Blender
from ..common.cancelling import Cancellation

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def share_out(
    items: Iterable[Item],
    blenders: Sequence[Blender],
    work: Callable[[Item, Blender], Outcome],
    cancellation: Cancellation,
) -> Iterator[Outcome]:
    """Outcomes as they come. Each Blender has one item at a time."""
    if len(blenders) == 1:  # on this thread, which a local Blender needs
        yield from (work(item, blenders[0]) for item in items)
        return
    idle: queue.SimpleQueue[Blender] = queue.SimpleQueue()
    for blender in blenders:
        idle.put(blender)

    def with_idle_blender(item: Item) -> Outcome:
        blender = idle.get()
        try:
            return work(item, blender)
        finally:
            idle.put(blender)

    with ThreadPoolExecutor(len(blenders), thread_name_prefix="worldwright-task") as threads:
        try:
            yield from (done.result() for done in as_completed([threads.submit(with_idle_blender, i) for i in items]))
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            cancellation.cancel()
            for blender in blenders:  # or leaving the block would wait for their renders
                blender.close()
            raise
