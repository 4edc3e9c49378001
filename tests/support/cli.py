"""Running the real command in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, "-P", "-m", "worldwright"]


def worldwright(*arguments, status=0, env=None, cwd=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", env=os.environ | (env or {}), cwd=cwd
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def worldwright_json(*arguments, **options):
    return json.loads(worldwright(*arguments, "--json", **options).stdout)
