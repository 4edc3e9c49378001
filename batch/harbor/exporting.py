"""Writing tasks as a folder that `harbor run -p` takes."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ... import __version__
from ...benchmark_data.datasets import write_task
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.resources import prepare_inputs
from ...benchmark_data.task import Task
from ...bridge.diagnosis import SYSTEM_LIBRARIES
from ...common.errors import InputError
from ...common.files import staged, write_text
from ...common.progress import OnProgress, Progress
from .source import SOURCE, write_source

_JUDGE_VARIABLES = ("JUDGE_MODEL", "JUDGE_API_ENDPOINT", "JUDGE_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_API_KEY")
_TASK = """\
schema_version = "1.3"
artifacts = ["/workspace/exports"]

[task]
name = {name}
description = {description}
keywords = ["blender", "3d", {benchmark}]

[metadata]
format_version = 1
task_id = {task_id}
benchmark = {benchmark}
worldwright = {version}

[agent]
timeout_sec = 14400

[environment]
{machine}

[[environment.mcp_servers]]
name = "blender"
transport = "stdio"
command = "worldwright"
args = {serve}

[verifier]
timeout_sec = 28800
environment_mode = "separate"

[verifier.environment]
{machine}

[verifier.env]
{variables}
"""
_MACHINE = 'build_timeout_sec = 3600\ncpus = 8\nmemory_mb = 16384\nworkdir = "/workspace"'
_IMAGE = f"""\
FROM python:3.11-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends \\
    {SYSTEM_LIBRARIES} && rm -rf /var/lib/apt/lists/*
COPY {SOURCE} /opt/
RUN pip install --no-cache-dir /opt/{SOURCE}
COPY . {{}}
RUN mkdir -p /workspace/exports
WORKDIR /workspace
"""
_VERIFY = """\
#!/bin/sh
here=$(dirname "$0")
exec worldwright verify-harbor --tests "$here" --exports "$here/../workspace/exports" --logs "$here/../logs/verifier" {}
"""
_INSTRUCTION = """\
{brief}

## Tools and deliverables

The MCP server `blender` has a Blender for you. Call `load_task` with the id `{task_id}`, build, and end with \
`submit`, which writes to `/workspace/exports`. The task's files are also in `/workspace/inputs`. Do not call \
`evaluate`: the scoring comes afterwards.
"""


def export_harbor(
    tasks: Sequence[Task], output: Path, assets: Path | None, flags: Sequence[str], gpus: int, on_progress: OnProgress
) -> dict[str, Any]:
    """`flags` are the verifier's render flags."""
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output}: already exists. Name a new folder.")
    if assets:
        open_library(assets)
    with staged(output.resolve()) as draft:
        write_source(source := draft / SOURCE)
        for done, task in enumerate(tasks):
            on_progress(Progress(f"Exporting {task.task_id}", done, len(tasks)))
            _write(
                task, draft / task.task_id, _MACHINE + f"\ngpus = {gpus}" * bool(gpus), flags, has_assets=bool(assets)
            )
            for image in ("environment", "tests"):
                _link(source, draft / task.task_id / image / SOURCE)
                if assets:
                    shutil.copytree(assets, draft / task.task_id / image / "assets", copy_function=_link)
        source.unlink()
    return {"output": str(output.resolve()), "task_ids": [task.task_id for task in tasks]}


def _write(task: Task, folder: Path, machine: str, flags: Sequence[str], *, has_assets: bool) -> None:
    serve = [
        "serve",
        "--stdio",
        "--mode",
        "benchmark",
        "--dataset",
        "/workspace/task",
        "--output",
        "/workspace/exports",
    ]
    plain = re.sub(r"[^A-Za-z0-9_-]+", "", task.task_id.encode("punycode").decode()).strip("-_")
    values = {"name": f"worldwright/{task.benchmark}-{plain}", "description": " ".join(task.brief.split())[:200]}
    values |= {"task_id": task.task_id, "benchmark": task.benchmark, "version": __version__}
    quoted = {
        key: json.dumps("".join(filter(str.isprintable, value)), ensure_ascii=False) for key, value in values.items()
    }
    variables = "\n".join(f'{name} = "${{{name}:-}}"' for name in _JUDGE_VARIABLES)
    arguments = json.dumps(serve + ["--assets", "/workspace/assets"] * has_assets)
    write_text(folder / "task.toml", _TASK.format(**quoted, machine=machine, serve=arguments, variables=variables))
    write_text(folder / "instruction.md", _INSTRUCTION.format(brief=task.brief.strip(), task_id=task.task_id))
    write_text(folder / "environment/Dockerfile", _IMAGE.format("/workspace"))
    prepare_inputs(task, folder / "environment/inputs")
    write_task(task, folder / "environment/task", with_key=False)
    write_text(folder / "tests/Dockerfile", _IMAGE.format("/tests"))
    write_task(task, folder / "tests/dataset", with_key=True)
    write_text(folder / "tests/test.sh", _VERIFY.format(" ".join(flags)))
    (folder / "tests/test.sh").chmod(0o755)


def _link(source: Path | str, target: Path | str) -> None:
    """A hard link takes no room."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
