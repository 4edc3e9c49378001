"""The zip in an empty profile: installing, enabling, disabling, and `blender -c worldwright`."""

import json
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from support.extension import COMPILED, PACKAGE, built_zip, install, run_offline
from support.panel import CHECKOUT, open_window
from support.processes import wait_until
from support.serving import environment, over_http, serving
from support.windows import blender_program

HEAVY = {"mcp", "numpy", "PIL", "pydantic", "requests"}
CENSUS = """
import gc, threading

def census():
    ours = lambda thing: getattr(thing, "__module__", "").startswith(PACKAGE)
    descendants = lambda kind: [each for child in kind.__subclasses__() for each in (child, *descendants(child))]
    kinds = descendants(bpy.types.bpy_struct)
    lists = [each for each in bpy.app.handlers if isinstance(each, list)]
    timers = [each for each in gc.get_objects() if callable(each) and bpy.app.timers.is_registered(each)]
    drawings = [each for kind in kinds for each in getattr(vars(kind).get("draw"), "_draw_funcs", ())]
    holders = [getattr(bpy.types, name) for name in ("Object", "Scene", "Text", "WindowManager")]
    return {
        "threads": [thread.name for thread in threading.enumerate() if thread is not threading.main_thread()],
        "timers": [repr(timer) for timer in timers if timer is not listen],
        "handlers": [repr(handler) for each in lists for handler in each if ours(handler)],
        "drawings": [repr(drawing) for drawing in drawings if ours(drawing)],
        "classes": [kind.__name__ for kind in kinds if ours(kind) and "bl_rna" in vars(kind)],
        "properties": [name for kind in holders for name in kind.bl_rna.properties.keys() if "worldwright" in name],
    }
"""


@pytest.fixture(scope="module", autouse=True)
def installation(home):
    return install(built_zip(), home)


def evaluate_in_blender(home, statements, expression):
    code = f"import json, sys\n{statements}\nprint('answer', json.dumps({expression}))"
    done = run_offline(home, blender_program(), "--background", "--python-exit-code", 1, "--python-expr", code)
    return json.loads(done.stdout.partition("answer")[2].splitlines()[0])


def command(home, *arguments, status=0):
    return run_offline(home, blender_program(), "-c", "worldwright", *arguments, status=status)


def test_these_tests_run_in_a_blender_that_has_the_zip_enabled():
    import bpy

    assert PACKAGE in bpy.context.preferences.addons
    assert not sys.modules[PACKAGE].__file__.startswith(str(CHECKOUT))


def test_it_installs_offline_and_enabling_imports_nothing_heavy(installation, home):
    assert "error" not in (installation.stdout + installation.stderr).lower()
    modules = set(evaluate_in_blender(home, "", "list(sys.modules)"))
    assert f"{PACKAGE}.addon.session" in modules
    assert not modules & HEAVY


def test_the_compiled_packages_fit_this_python_and_come_from_the_zip(home):
    files = evaluate_in_blender(home, f"import {', '.join(COMPILED)}", f"[sys.modules[n].__file__ for n in {COMPILED}]")
    assert all(file.startswith(str(home)) and "/extensions/.local/" in file for file in files), files


def test_blender_runs_the_commands_with_clean_json_and_their_status(home):
    assert "desk_lamp" in [task["task_id"] for task in json.loads(command(home, "tasks", "--json").stdout)]
    refused = command(home, "inspect", "nowhere.blend", "--json", status=2)
    assert "no such file" in json.loads(refused.stdout)["error"]


@pytest.mark.parametrize("workers", [0, 1])
def test_the_command_evaluates_here_and_in_a_worker(home, tmp_path, workers):
    scene = tmp_path / "cube.blend"
    evaluate_in_blender(home, f"import bpy; bpy.ops.wm.save_as_mainfile(filepath={str(scene)!r})", "None")
    options = ("--task-id", "desk_lamp", "--resolution", 16, "--samples", 1, "--workers", workers, "--json")
    done = command(home, "evaluate", "--submission", scene, "--output", tmp_path / "run", *options)
    [result] = json.loads(done.stdout)["results"]
    assert (result["status"], len(result["views"])) == ("partial", 8)
    # Blender removes the wheels of extensions that are not enabled, and a worker has none enabled.
    assert any(home.glob(".config/blender/*/extensions/.local/lib/*/site-packages/pydantic"))


def converse(home, *arguments):
    """With no SDK between, as that would pass over a line that is not JSON."""
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    call = {"name": "execute_blender_code", "arguments": {"code": "print(6 * 7)"}}
    words = [blender_program(), "-c", "worldwright", "serve", "--stdio", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(words, env=environment(home), cwd=home, text=True, **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        send(id=1, method="initialize", params=hello)
        assert json.loads(server.stdout.readline())["id"] == 1
        send(method="notifications/initialized")
        send(id=2, method="tools/call", params=call)
        answer = json.loads(server.stdout.readline())
        assert server.communicate(timeout=60)[0] == ""
    assert server.returncode == 0
    return answer["result"]["content"][0]["text"]


def test_nothing_but_mcp_reaches_stdout_when_serving_or_relaying(home):
    assert converse(home).startswith("42")
    with serving(home, command=[blender_program(), "-c", "worldwright"]):
        assert converse(home, "--attach").startswith("42")


def test_use_earns_no_warning_and_disabling_leaves_nothing_behind(home, display):
    with open_window(home, display, installed=True) as window:
        assert not set(window.run("list(sys.modules)")) & HEAVY
        window.run(CENSUS)
        for _ in range(2):
            window.open_sidebar()
            window.press("worldwright.start_task", task_id="desk_lamp")
            window.settle()
            window.press("worldwright.start_server")
            window.wait_until("ww.addon.server.serving.running()")
            url = window.run("ww.addon.server.serving.running().server.url")
            with over_http(url) as client:
                assert client.value("6 * 7") == 42
            assert all(window.run("census()").values())
            assert (
                window.run("import addon_utils; addon_utils._is_first_reset(); addon_utils._extensions_warnings_get()")
                == {}
            )
            assert not [entry for entry in window.run("sys.path") if entry.startswith(str(CHECKOUT))]

            window.run("bpy.ops.preferences.addon_disable(module=PACKAGE)")
            wait_until(lambda: not window.run("census()['threads']"), 10)
            assert not any((left := window.run("census()")).values()), left
            with pytest.raises(ConnectionRefusedError):
                socket.create_connection(("127.0.0.1", urlsplit(url).port))
            window.run("bpy.ops.preferences.addon_enable(module=PACKAGE)")
