"""The craft of each benchmark."""

from typing import TYPE_CHECKING

from ..benchmark_data.task import Task

if TYPE_CHECKING:
    from .call import Call
    from .craft import Craft


def views_from(call: "Call") -> str:
    attempt = call.attempt or call.workshop.attempt
    return craft_of(attempt.task).views_from if attempt else ""


def craft_of(task: Task) -> "Craft":
    from .animating import Animating
    from .modelling import Modelling  # only now, as they import what imports this
    from .worlds.craft import Placing

    crafts: dict[str, Craft] = {"vwe": Placing(), "code4d": Animating()}
    return crafts.get(task.benchmark, Modelling())
