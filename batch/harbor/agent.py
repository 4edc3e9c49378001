"""Our agent for `harbor run -a worldwright.api:HarborAgent`. It needs Harbor, and so Python 3.12."""

import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Any

from harbor.agents.base import BaseAgent
from harbor.agents.capabilities import AgentCapabilities

from ... import __version__
from ...common.errors import InputError, WorldwrightError
from ...llm.choice import APIS
from .source import SOURCE, write_source

_VARIABLES = ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL")
_OPTIONS = ("base_url", "strategy", "max_turns", "max_tokens", "max_seconds", "profile", "resolution", "samples")
_RUN, _EXPORTS = "/workspace/run", "/workspace/exports"
_INSTALL = (
    "python3 -m venv /opt/worldwright && /opt/worldwright/bin/pip install -q "
    f"/tmp/{SOURCE} && ln -s /opt/worldwright/bin/worldwright /usr/local/bin/"
)


class HarborAgent(BaseAgent):  # type: ignore[misc]
    """`--ak` takes the flags of `run`: strategy=plain, max_turns=40, base_url=…"""

    capabilities = AgentCapabilities(atif=True)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        self._flags = [f"--{name.replace('_', '-')}={keywords.pop(name)}" for name in _OPTIONS if name in keywords]
        super().__init__(*arguments, **keywords)

    @staticmethod
    def name() -> str:
        return "worldwright"

    def version(self) -> str:
        return __version__

    async def setup(self, environment: Any) -> None:
        """A task that we exported has Worldwright already. BlenderWorld's own is given it."""
        if (await environment.exec("command -v worldwright")).return_code:
            with tempfile.TemporaryDirectory(prefix="worldwright-") as folder:
                write_source(Path(folder, SOURCE))
                await environment.upload_file(Path(folder, SOURCE), f"/tmp/{SOURCE}")
            await _run(environment, _INSTALL)

    async def run(self, instruction: str, environment: Any, context: Any) -> None:
        is_ours = not (await environment.exec("test -d /workspace/task")).return_code
        task = ["--dataset", "/workspace/task"] if is_ours else [f"--prompt={instruction}"]
        task += ["--assets", "/workspace/assets"] * (
            not (await environment.exec("test -d /workspace/assets")).return_code
        )
        words = ["worldwright", "run", *task, f"--model={self._model()}", "--output", _RUN, "--json", *self._flags]
        variables = {name: os.environ[name] for name in _VARIABLES if name in os.environ} | self.extra_env
        done = await environment.exec(shlex.join(words), env=variables)
        try:
            summary = json.loads(done.stdout or "")
            [row] = summary["results"]
        except (ValueError, KeyError):
            raise WorldwrightError(f"The agent did not start: {(done.stdout or done.stderr or '')[-500:]}") from None
        usage = summary["usage"]
        context.n_input_tokens, context.n_cache_tokens = usage["input_tokens"], usage["cached_tokens"]
        context.n_output_tokens = usage["output_tokens"]
        if row["trajectory"]:
            await self._keep_trajectory(environment, f"{_RUN}/{Path(row['trajectory']).parent.as_posix()}")
        if row["submission"] is None:  # an outage is no score of the model's
            raise WorldwrightError(f"The agent ended as {row['status']}: {row['cause']}")
        submission = shlex.quote(f"{_RUN}/{row['submission']}")
        await _run(
            environment,
            f"cp -r {submission} {_EXPORTS}/"
            if is_ours
            else f"python3 -m zipfile -e {submission} {_EXPORTS} && rm {_EXPORTS}/submission.json",
        )

    async def _keep_trajectory(self, environment: Any, folder: str) -> None:
        with tempfile.TemporaryDirectory(prefix="worldwright-") as scratch:
            await environment.download_dir(folder, Path(scratch, "agent"))
            shutil.copytree(Path(scratch, "agent"), self.logs_dir, dirs_exist_ok=True)

    def _model(self) -> str:
        """Harbor writes `provider/name`."""
        provider, slash, name = (self.model_name or "").partition("/")
        if slash and provider in APIS:
            return f"{provider}:{name}"
        if not self.model_name:
            raise InputError("Name a model with -m, such as anthropic/NAME, openai/NAME or chat/NAME.")
        return str(self.model_name)


async def _run(environment: Any, command: str) -> None:
    if (done := await environment.exec(command)).return_code:
        raise WorldwrightError(f"{command} failed: {(done.stderr or done.stdout or '')[-500:]}")
