"""Motion in a workshop: whether fluids work, and checking the working scene without playing it."""

from ..bridge.attempts import OpenSnapshot
from ..bridge.errors import BlenderError
from ..bridge.motion import Asked, CheckMotion, TryFluidSolver
from ..bridge.motion_report import MotionReport
from .call import Call
from .crafts import craft_of

_PROBE_SECONDS = 60
_has_fluids: dict[str | None, bool] = {}


def has_fluid_solver(call: Call) -> bool:
    """Tried once for each Blender, in a worker, since a broken one aborts its process."""
    if (program := call.workshop.setup.blender_bin) not in _has_fluids:
        try:
            with call.spare_blender() as blender:
                _has_fluids[program] = blender.ask(TryFluidSolver(), timeout=_PROBE_SECONDS)
        except BlenderError:
            call.cancellation.check()
            _has_fluids[program] = False
    return _has_fluids[program]


def check_motion(call: Call) -> MotionReport:
    """In a worker, so the artist's frame and caches stay as they are."""
    attempt = call.attempt or call.workshop.attempt
    asked = craft_of(attempt.task).asked(attempt.task) if attempt else Asked()
    with call.snapshot() as snapshot, call.spare_blender() as blender:
        blender.ask(OpenSnapshot(snapshot), call.report)
        return blender.ask(CheckMotion(asked), call.report, timeout=CheckMotion.seconds)
