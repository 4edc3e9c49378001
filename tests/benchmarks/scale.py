"""`evaluate` on 22 and on 223 submissions, and on 22 again while its workers and then its driver are killed.

Flags are passed on, such as `--resolution 64`. It reads /proc, and so needs Linux.
"""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.building import STOOL
from support.fleets import gist, write_fleet
from worldwright.bridge.requests import RunCode
from worldwright.bridge.worker import WorkerBlender


def start(fleet, run):
    flags = [f"--{name}={path}" for name, path in fleet.items()]
    words = ["evaluate", *flags, f"--output={run}", "--profile=draft", "--workers=2", "--resume", *sys.argv[1:]]
    return subprocess.Popen([sys.executable, "-P", "-m", "worldwright", *words], stdout=subprocess.DEVNULL)


def workers_of(driver):
    with suppress(OSError):
        listed = Path(f"/proc/{driver.pid}/task").glob("*/children")
        return [int(pid) for each in listed for pid in each.read_text().split()]
    return []


def megabytes(pid):
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    return 0


def measure(fleet, run):
    began, driver, memory = time.perf_counter(), start(fleet, run), []
    while driver.poll() is None:
        memory.append((megabytes(driver.pid), max(map(megabytes, workers_of(driver)), default=0)))
        time.sleep(0.5)
    seconds, size = time.perf_counter() - began, len(memory) // 4
    quarters = [zip(*memory[n * size : (n + 1) * size], strict=True) for n in range(4)]
    peaks = ", ".join("{:.0f} + {:.0f}".format(*map(max, each)) for each in quarters)
    print(f"{len(results_in(run))} in {seconds:.0f} s. Most MB of the driver + a worker, by quarter: {peaks}")
    return seconds


def disturb(fleet, run, seconds):
    chance = random.Random(1)
    for _ in range(3):
        driver = start(fleet, run)
        time.sleep(chance.uniform(0.1, 0.2) * seconds)
        for pid in workers_of(driver)[:1]:
            os.kill(pid, signal.SIGKILL)
        time.sleep(chance.uniform(0.05, 0.15) * seconds)
        driver.kill()
        driver.wait()
        print(f"Killed a worker, and then the driver with {len(list(run.glob('tasks/*/result.json')))} results")
    start(fleet, run).wait()


def results_in(run):
    return gist(json.loads((run / "summary.json").read_text())["results"])


with tempfile.TemporaryDirectory() as scratch:
    folder, blend = Path(scratch), Path(scratch, "stool.blend")
    with WorkerBlender() as blender:
        blender.ask(
            RunCode(f"import bpy\n{STOOL}\nstretch(1 / 3)\nbpy.ops.wm.save_as_mainfile(filepath={str(blend)!r})")
        )
    few, many = (write_fleet(folder / str(count), blend, count) for count in (22, 223))
    base = measure(few, folder / "few")
    disturb(few, folder / "disturbed", base)
    print("The same results:", results_in(folder / "disturbed") == results_in(folder / "few"))
    print(f"{223 / 22:.1f} times the tasks took {measure(many, folder / 'many') / base:.1f} times as long")
