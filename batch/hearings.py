"""A workshop's judge: the very evaluation that `evaluate` runs, for one submission."""

from ..bridge.blender import Blender
from ..common.progress import OnProgress
from ..judge.result import Result
from ..mcp_server.setup import Hearing
from .evaluating import evaluate
from .job import Evaluation


def judge_hearing(hearing: Hearing, blender: Blender, on_progress: OnProgress) -> Result:
    evaluation = Evaluation(
        output=hearing.output,
        dataset=hearing.dataset,
        submission=hearing.submission,
        task_ids=[hearing.task.task_id],
        checks=hearing.checks,
        verdicts=hearing.verdicts,
        render=hearing.render,
        resume=True,
        mode=hearing.mode,
        builder=hearing.builder,
        self_judged=hearing.self_judged,
    )
    [result] = evaluate(evaluation, [blender], on_progress)["results"]
    return Result.from_json(result, str(hearing.output))
