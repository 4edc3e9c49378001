"""Run under `unshare -rn`: `harbor run` on exported tasks, with a scripted model.

python harbor_trial.py HARBORS_PYTHON FOLDER
"""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(TESTS := Path(__file__).parents[1]))
from worldwright.benchmark_data.library.opening import open_library

from support.building import STOOL, call, script
from support.judging import fair_judge
from support.providers import provider_server

python, folder = Path(sys.argv[1]), Path(sys.argv[2])
STUMP = open_library(None).named("tree stump").size


def play(seen):
    if seen.api == "chat":
        return fair_judge(seen)
    if "function_call_output" in str(seen.body):
        return "Done."
    if "add" in seen.tools:
        return call("delete", name="tree stump", pos=[15.6, 26.5, 0], Extend=STUMP)
    return script(STOOL)


def main():
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    (folder / "path").mkdir()
    (folder / "path/worldwright").symlink_to(TESTS.parent)
    with provider_server() as provider:
        provider.script = play
        variables = (
            os.environ
            | provider.environment
            | {"HARBOR_TELEMETRY": "0", "HERE_ROOTS": str(folder), "HOME": str(folder)}
        )
        variables |= {
            "JUDGE_MODEL": "chat:j",
            "JUDGE_API_ENDPOINT": f"{provider.url}/v1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        }
        variables |= {
            "PYTHONPATH": f"{folder / 'path'}:{TESTS}",
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        }
        words = [python.with_name("harbor"), "run", "-p", folder / "tasks", "-o", folder / "jobs", "-n", "1", "-y"]
        words += ["-e", "support.harbor_here:Here", "-a", "worldwright.api:HarborAgent", "-m", "openai/m"]
        words += [word for each in ("strategy=plain", "resolution=32", "samples=1") for word in ("--ak", each)]
        return subprocess.run(words, env=variables, cwd=folder).returncode


sys.exit(main())
