"""The built zip, and a Blender profile of its own to install it in."""

import os
import subprocess
from functools import cache
from pathlib import Path

import pytest

from .serving import environment
from .windows import blender_program

PACKAGE = "bl_ext.user_default.worldwright"
COMPILED = ("_cffi_backend", "PIL._imaging", "cryptography.hazmat.bindings._rust", "pydantic_core", "rpds", "zstandard")


def built_zip():
    if not (path := os.environ.get("WORLDWRIGHT_TEST_ZIP")):
        pytest.skip("this needs the built zip: run `make test-blender`")
    return Path(path)


@cache
def offline():
    """Words that put a command where there is no network, if the system permits."""
    for words in (["unshare", "--net"], ["unshare", "--net", "--map-root-user"]):
        try:
            subprocess.run([*words, "true"], check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return words
    return []


def run_offline(home, *command, status=0):
    done = subprocess.run(
        [*offline(), *map(str, command)],
        env=environment(home),
        cwd=home,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stdout + done.stderr, done.stdout + done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def install(archive, home):
    words = ("extension", "install-file", "--repo", "user_default", "--enable", archive)
    return run_offline(home, blender_program(), "--offline-mode", "--command", *words)
