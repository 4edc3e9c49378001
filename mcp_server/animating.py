"""Code4D's craft: modelling, in a scene that is set up for its clip."""

from dataclasses import replace

from ..benchmark_data.code4d.tasks import settings_of
from ..benchmark_data.task import Task
from ..bridge.motion import NO_FLUID_SOLVER, Asked, SetUpClip
from ..judge.motion import asked_by
from .attempt import Attempt
from .call import Call
from .modelling import Modelling
from .motion import has_fluid_solver
from .reply import Reply

_WAY = """\
Make a scene that moves as that says, with a camera. It is set to {width}×{height}, {frames} frames at {fps} fps and \
{samples} samples. find_examples has recipes for each kind of motion. Simulate what falls, flows or rolls, then bake, \
and check_scene, which measures the physics. Deliver final.mp4 with render; a small draft will do."""


class Animating(Modelling):
    is_judged_as_it_stands = False
    """Its clip has to be played and filmed from start to end."""

    def asked(self, task: Task) -> Asked:
        return asked_by(task.brief)

    def furnish(self, call: Call, attempt: Attempt) -> None:
        call.ask(SetUpClip(**vars(settings_of(attempt.task))))

    def describe(self, call: Call, attempt: Attempt) -> Reply:
        usual, fluids = super().describe(call, attempt), "" if has_fluid_solver(call) else NO_FLUID_SOLVER
        return replace(usual, text=f"{usual.text}\n{_WAY.format(**vars(settings_of(attempt.task)))} {fluids}".strip())
