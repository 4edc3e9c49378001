"""The worker's entry point."""

from typing import NoReturn

from ..bridge.host import claim_pipes, host
from ..bridge.local import LocalBlender


def serve() -> NoReturn:
    pipes = claim_pipes()
    from ..scene.handlers import HANDLERS  # only now, as importing bpy may print

    host(LocalBlender(HANDLERS), *pipes)
