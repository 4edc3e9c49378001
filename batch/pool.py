"""Sharing work among several Blenders."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from ..bridge.blender import Blender
from ..bridge.leasing import Lease, Lender
from ..common.cancelling import Cancellation

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def share_out(
    items: Iterable[Item],
    blenders: Sequence[Blender],
    work: Callable[[Item, Blender], Outcome],
    cancellation: Cancellation,
    at_once: int,
) -> Iterator[Outcome]:
    """Outcomes as they come. With more at once than there are Blenders, the rest wait for one or for a model."""
    if at_once == 1:  # on this thread, which a local Blender needs
        for item in items:
            blenders[0].tidy()
            yield work(item, blenders[0])
        return
    lender = Lender(blenders)

    def with_a_lease(item: Item) -> Outcome:
        with Lease(lender) as lease:
            return work(item, lease)

    with ThreadPoolExecutor(at_once, thread_name_prefix="worldwright-task") as threads:
        try:
            yield from (done.result() for done in as_completed([threads.submit(with_a_lease, i) for i in items]))
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            cancellation.cancel()
            for blender in blenders:  # or leaving the block would wait for their renders
                blender.close()
            raise
