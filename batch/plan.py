"""The record of how a run was made: `plan.json` and `runtime.json`."""

from collections.abc import Mapping
from typing import Any

from .. import __version__
from ..benchmark_data.datasets import index_hashes
from ..bridge.codec import encode
from ..bridge.requests import BlenderInfo
from ..judge.benchmark import Admitted, Benchmark
from ..judge.models.choice import JudgeChoice
from ..judge.result import Result
from ..judge.store import code_hashes
from ..llm.addresses import Address
from .job import Evaluation
from .run_folder import FORMAT_VERSION

JUDGING_CODE = ("benchmark_data", "bridge", "judge", "scene")
_REQUIREMENTS = {"versions": {"blender": ">=4.2"}, "evaluation_tools": ["blender"], "generation_tools": ["blender"]}


def describe_plan(
    evaluation: Evaluation, benchmark: Benchmark, admissions: Mapping[str, Admitted | Result]
) -> dict[str, Any]:
    source = evaluation.submissions or evaluation.submission
    return {
        "format_version": FORMAT_VERSION,
        "worldwright": __version__,
        **index_hashes(evaluation.dataset),
        "code_sha256": code_hashes(*JUDGING_CODE),
        "task_ids": list(admissions),
        **benchmark.plan_entries,
        **_describe_judges(evaluation.judges),
        "render": encode(evaluation.render),
        "submissions": str(source and source.absolute()),
        "blender_bin": evaluation.blender_bin,
        "runtime_requirements": _REQUIREMENTS,
        "submission_hashes": {
            task_id: None if isinstance(admitted, Result) else admitted.submission_hash
            for task_id, admitted in admissions.items()
        },
    }


def _describe_judges(judges: JudgeChoice | None) -> dict[str, Any]:
    """Under the official names, where the scene judge is the "agent"."""
    roles = {"agent": judges.scene, "vision": judges.vision} if judges else {"agent": None, "vision": None}
    return {
        "models": {"render": None} | {role: model and model.name for role, model in roles.items()},
        "endpoints": {role: model and str(Address.of(model)) for role, model in roles.items()},
        "votes": judges and judges.votes,
    }


def describe_runtime(info: BlenderInfo) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "requirements": _REQUIREMENTS,
        "blender": {
            "path": info.path,
            "version": ".".join(map(str, info.version)),
            "build_hash": info.build_hash,
            "gpu_backends": [{"backend": backend, "devices": names} for backend, names in info.gpus.items()],
        },
    }
