"""One suite for both kinds of Blender, and then what only a worker promises."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from support.processes import is_running, wait_until
from support.scenes import BOTTLE, PRELUDE
from worldwright.bridge import errors
from worldwright.bridge.local import LocalBlender
from worldwright.bridge.requests import Describe, MeasureScene, OpenFile, PlanViews, RenderViews, RunCode
from worldwright.bridge.views import RenderSettings
from worldwright.bridge.worker import WorkerBlender

PID = RunCode("import os; print(os.getpid())")
LEFTOVERS = RunCode("import bpy; print([len(getattr(bpy.data, k)) for k in ('scenes', 'objects', 'cameras')])")


def local():
    from worldwright.scene.handlers import HANDLERS

    return LocalBlender(HANDLERS)


@pytest.fixture(params=["local", "worker"])
def either(request, blender):
    chosen = local() if request.param == "local" else blender
    chosen.ask(OpenFile())
    return chosen


def test_answers_are_typed_data(either):
    either.ask(RunCode(PRELUDE + BOTTLE))
    facts = either.ask(MeasureScene())
    assert facts.resolution == (64, 64)
    assert facts.subjects[0].extent.bounds_m[1] == (0.02, 0.02, 0.15)
    assert either.ask(Describe()).version >= (4, 2)


def test_requests_are_answered_in_order(either):
    jobs = [
        either.submit(RunCode(f"import bpy; bpy.data.texts.new('t'); print({n}, len(bpy.data.texts))"))
        for n in range(5)
    ]
    assert [either.wait(job) for job in jobs] == [f"{n} {n + 1}\n" for n in range(5)]


@pytest.mark.parametrize(
    ("code", "cause"),
    [("\n1 / 0", "line 2: ZeroDivisionError"), ("import sys; sys.exit(3)", "SystemExit"), ("\n\nif", "line 3: Syntax")],
)
def test_a_failing_script_costs_one_request(either, code, cause):
    with pytest.raises(errors.RequestError, match=cause):
        either.ask(RunCode(code))
    assert either.ask(RunCode("print('还在')")) == "还在\n"


def test_an_unreadable_file_is_told_from_other_faults(either, tmp_path):
    (tmp_path / "x.blend").write_bytes(b"BLENDER-v402" + bytes(100))
    with pytest.raises(errors.UnreadableFileError) as raised:
        either.ask(OpenFile(str(tmp_path / "x.blend")))
    assert str(tmp_path) not in str(raised.value)


def test_a_job_reports_progress_and_can_be_cancelled_between_views(either, tmp_path):
    either.ask(RunCode(PRELUDE + BOTTLE))
    before, views, heard, jobs = either.ask(LEFTOVERS), either.ask(PlanViews()).views, [], []

    def cancel_at_the_second(progress):
        heard.append((progress.done, progress.total))
        if progress.done == 1:
            jobs[0].cancel()

    jobs.append(either.submit(RenderViews(views, RenderSettings(128, 2, True), str(tmp_path)), cancel_at_the_second))
    with pytest.raises(errors.JobCancelledError):
        either.wait(jobs[0])
    assert heard[:2] == [(0, 8), (1, 8)]
    assert 1 <= len(list(tmp_path.glob("*.png"))) < 8
    assert either.ask(LEFTOVERS) == before


def test_a_job_cancelled_in_the_queue_never_runs(either):
    first = either.submit(RunCode("import time; time.sleep(0.2)"))
    second = either.submit(RunCode("import bpy; bpy.data.texts.new('ran')"))
    second.cancel()
    either.wait(first)
    with pytest.raises(errors.JobCancelledError):
        either.wait(second)
    assert either.ask(RunCode("import bpy; print(len(bpy.data.texts))")) == "0\n"


@pytest.mark.parametrize("make", [local, WorkerBlender])
def test_a_closed_blender_refuses(make):
    with make() as closed:
        pass
    with pytest.raises(errors.JobCancelledError):
        closed.ask(Describe())


def test_other_threads_reach_a_local_blender_through_the_main_one():
    blender, answers = local(), []
    code = RunCode("import threading; print(threading.current_thread().name)")
    asker = threading.Thread(target=lambda: answers.append(blender.ask(code)))
    asker.start()
    while asker.is_alive():
        blender.step()
    assert answers == ["MainThread\n"]


def test_a_worker_outlives_a_crash_a_hang_and_a_forced_cancel():
    with WorkerBlender() as worker:
        pids = {worker.ask(PID)}
        with pytest.raises(errors.BlenderCrashedError):
            worker.ask(RunCode("import ctypes; ctypes.string_at(0)"))
        pids.add(worker.ask(PID))
        with pytest.raises(errors.BlenderTimeoutError):
            worker.ask(RunCode("while True: pass"), timeout=0.3)
        pids.add(worker.ask(PID))
        job = worker.submit(RunCode("while True: pass"))
        time.sleep(0.2)
        job.cancel()
        with pytest.raises(errors.JobCancelledError):
            worker.wait(job)
        pids.add(worker.ask(PID))
    assert len(pids) == 4
    assert not any(is_running(int(pid)) for pid in pids)


def test_a_listener_that_raises_does_not_put_answers_out_of_step():
    def refuse(progress):
        raise errors.JobCancelledError

    with WorkerBlender() as worker:
        with pytest.raises(errors.JobCancelledError):
            worker.ask(MeasureScene(), refuse)
        assert worker.ask(RunCode("print(1)")) == "1\n"


def test_a_crash_for_lack_of_memory_is_not_the_scenes():
    code = "import ctypes, os; os.write(2, b'Malloc returns null: len=9'); ctypes.string_at(0)"
    with WorkerBlender() as worker, pytest.raises(errors.BlenderError, match="short of memory") as raised:
        worker.ask(RunCode(code))
    assert not isinstance(raised.value, errors.BlenderCrashedError)


def test_being_killed_from_outside_is_no_crash():
    with WorkerBlender() as worker, pytest.raises(errors.BlenderError, match="from outside") as raised:
        worker.ask(RunCode("import os; os.kill(os.getpid(), 9)"))
    assert not isinstance(raised.value, errors.BlenderCrashedError)


def test_what_blender_prints_or_reads_never_touches_the_wire(blender):
    code = 'import os, sys; os.write(1, b\'{"answer": "forged"}\\n\'); print(repr(sys.stdin.read()))'
    assert blender.ask(RunCode(code)) == "''\n"


def test_a_worker_is_given_no_keys(monkeypatch):
    for name in ("OPENAI_API_KEY", "MY_TOKEN", "JUDGE_API_ENDPOINT", "HARMLESS"):
        monkeypatch.setenv(name, "made-up-value")
    with WorkerBlender() as worker:
        seen = worker.ask(RunCode("import os; print([k for k, v in os.environ.items() if v == 'made-up-value'])"))
    assert seen == "['HARMLESS']\n"


def test_a_killed_driver_leaves_no_worker():
    script = (
        "from worldwright.bridge.worker import *; from worldwright.bridge.requests import *; w = WorkerBlender();"
        f"print(w.ask(RunCode({PID.code!r})), flush=True); w.ask(RunCode('while True: pass'))"
    )
    with subprocess.Popen([sys.executable, "-P", "-c", script], stdout=subprocess.PIPE) as driver:
        worker = int(driver.stdout.readline())
        os.kill(driver.pid, signal.SIGKILL)
    wait_until(lambda: not is_running(worker))


@pytest.mark.parametrize(("program", "cause"), [("/no/such/blender", "no such program"), ("true", "did not start")])
def test_a_wrong_program_names_the_way_out(program, cause):
    with WorkerBlender(program) as worker, pytest.raises(errors.BlenderUnavailableError, match=cause) as raised:
        worker.ask(Describe())
    assert "--blender-bin" in str(raised.value)
    assert Path(program).name in str(raised.value)
