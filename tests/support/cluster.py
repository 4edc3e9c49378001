"""Run under `unshare -rnm`: a Ray cluster of two nodes, on loopback alone, that cannot see the driver's folder.

    python cluster.py FOLDER

It prints, as JSON, the scores of FOLDER/submissions with a node stopped half-way, what an agent built, and what
the environment answered.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from worldwright import api

from support.building import STOOL, builder, call, script
from support.fleets import play_some
from support.processes import wait_until
from support.providers import provider_server

ADDRESS, TINY = "127.0.0.1:6379", {"profile": "draft", "resolution": 32, "samples": 1}


def start_node(folder, *arguments):
    ray = [str(Path(sys.executable).with_name("ray")), "start", "--block", "--num-cpus=1", "--disable-usage-stats"]
    hide = 'mount -t tmpfs none "$0" && exec "$@"'
    words = ["unshare", "-m", "sh", "-c", hide, folder, *ray, "--object-store-memory=100000000", *arguments]
    return subprocess.Popen(words, stdout=subprocess.DEVNULL, start_new_session=True, cwd="/")


def main(folder, scratch):
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_TMPDIR": scratch, "RAY_AUTH_MODE": "disabled"}
    os.environ |= {"RAY_health_check_period_ms": "300", "RAY_health_check_initial_delay_ms": "1000"}
    head = start_node(folder, "--head", "--include-dashboard=false", "--node-ip-address=127.0.0.1")
    other = start_node(folder, f"--address={ADDRESS}", "--node-ip-address=127.0.0.2")
    try:
        import ray

        wait_until(lambda: list(Path(scratch).glob("ray/session_*/sockets/raylet*")))
        ray.init(address=ADDRESS, logging_level="ERROR", log_to_driver=False)
        wait_until(lambda: len(ray.nodes()) == 2)
        with provider_server() as provider:
            os.environ |= provider.environment  # after the nodes have started, so they have no key
            provider.script = builder(script(STOOL), call("look", size=128), call("render"), "Done.")
            options = {"model": "chat:m", "ray": ADDRESS, **TINY}
            built = api.run(folder / "built", prompt="A stool.", strategy="plain", **options)["results"]
            provider.script = builder(call("add", name="well", pos=[9, 9, 0]), "Done.")
            built += api.run(folder / "edited", task_ids=["farm_edit"], **options)["results"]
        played = play_some(ray=ADDRESS, **TINY)
        ended = []

        def stop_a_node(result, was_kept):
            ended.append(result)
            if len(ended) == 1:
                os.killpg(other.pid, signal.SIGKILL)

        options = {"dataset": folder / "dataset", "submissions": folder / "submissions", "on_result": stop_a_node}
        scored = api.evaluate(folder / "on ray", ray=ADDRESS, **options, **TINY)["results"]
        alive = sum(each["Alive"] for each in ray.nodes())
        print(json.dumps({"built": built, "played": played, "scored": scored, "alive": alive}))
        ray.shutdown()
    finally:
        for node in (other, head):
            if node.poll() is None:
                os.killpg(node.pid, signal.SIGKILL)


with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as temporary:
    main(Path(sys.argv[1]), temporary)
