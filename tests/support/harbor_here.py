"""A Harbor environment that is a folder here, for a trial without Docker. Only Harbor's own Python imports it."""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from harbor.environments.base import BaseEnvironment, ExecResult

_ROOTS = re.compile(r"(?<![\w./-])/(?=(workspace|tests|logs|solution)\b)")


class Here(BaseEnvironment):
    @staticmethod
    def type():
        return "here"

    def _validate_definition(self):
        assert (self.environment_dir / "Dockerfile").is_file()

    async def start(self, force_build):
        """It does what the Dockerfile's last COPY does."""
        self.root = Path(tempfile.mkdtemp(dir=os.environ["HERE_ROOTS"]))
        target = re.search(r"^COPY \. (\S+)", (self.environment_dir / "Dockerfile").read_text(), re.MULTILINE)[1]
        shutil.copytree(self.environment_dir, self.path(target))
        for folder in ("/workspace/exports", "/logs/agent", "/logs/verifier", "/logs/artifacts"):
            self.path(folder).mkdir(parents=True, exist_ok=True)

    async def stop(self, delete):
        shutil.rmtree(self.root)

    def path(self, inside):
        return self.root / str(inside).lstrip("/")

    async def upload_file(self, source_path, target_path):
        self.path(target_path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source_path, self.path(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self.path(target_dir), dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        shutil.copy(self.path(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self.path(source_dir), target_dir, dirs_exist_ok=True)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        variables = {name: os.environ[name] for name in ("PATH", "HOME", "XDG_CACHE_HOME")} | (env or {})
        pipe = asyncio.subprocess.PIPE
        moved = _ROOTS.sub(f"{self.root}/", command)
        child = await asyncio.create_subprocess_exec(
            "bash", "-c", moved, cwd=self.path("/workspace"), env=variables, stdout=pipe, stderr=pipe
        )
        out, err = await child.communicate()
        return ExecResult(stdout=out.decode(), stderr=err.decode(), return_code=child.returncode)
