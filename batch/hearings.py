"""A workshop's judge: the very evaluation that `evaluate` runs, for one submission."""

from dataclasses import replace

from ..benchmark_data.datasets import STARTER_FOLDER
from ..bridge.blender import Blender
from ..common.errors import InputError
from ..common.progress import OnProgress
from ..judge.benchmarks import BENCHMARKS
from ..judge.result import Result
from ..mcp_server.setup import Amendment, Hearing
from .evaluating import evaluate
from .job import Evaluation
from .reporting import write_report
from .run_folder import RunFolder
from .summary import write_summary


class Hearings:
    def hear(self, hearing: Hearing, blender: Blender, on_progress: OnProgress) -> Result:
        evaluation = Evaluation(
            output=hearing.output,
            dataset=hearing.dataset or STARTER_FOLDER,  # never the task that a submission may hold
            submission=hearing.submission,
            task_ids=[hearing.task.task_id],
            checks=hearing.checks,
            assets=hearing.assets,
            render=hearing.render,
            mode=hearing.mode,
            builder=hearing.builder,
            judges=hearing.judges,
            earlier=hearing.earlier,
            judges_blender=hearing.judges_blender,
            cancellation=hearing.cancellation,
        )
        [result] = evaluate(evaluation, [blender], on_progress)["results"]
        return Result.from_json(result, str(hearing.output))

    def amend(self, amendment: Amendment) -> Result:
        run, task = RunFolder(amendment.run), amendment.task
        benchmark = BENCHMARKS[task.benchmark]
        with run.claimed(resume=True):
            if (stored := run.stored_result(task.task_id)) is None or stored.error:
                raise InputError(f"{run.given}: this evaluation has no verdicts to add to. Evaluate again.")
            result = benchmark.amend(task, stored, amendment.verdicts, run.task_folder(task.task_id))
            result = replace(result, self_judged=amendment.self_judged, inputs_key="")
            run.store_result(result)
            write_summary(run, benchmark, {task.task_id: task}, {task.task_id: result})
            write_report(run)
        return result
