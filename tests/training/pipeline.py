"""Cases, a scripted teacher, export, SFT and GRPO, with a tiny real model on the CPU. It proves the plumbing only.

python pipeline.py TRAINERS_PYTHON NEW_FOLDER
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.processes import wait_until
from support.providers import provider_server
from support.teaching import queries_in, teacher, write_cases
from worldwright import api

MODEL, EXAMPLES = "HuggingFaceTB/SmolLM2-135M-Instruct", Path(__file__).parents[2] / "examples/training"
TINY = {"resolution": 32, "samples": 1}
python, folder, began = sys.argv[1], Path(sys.argv[2]).absolute(), time.monotonic()
if folder.exists():
    sys.exit(f"{folder}: already exists. Remove it first.")
os.environ |= {"TRL_EXPERIMENTAL_SILENCE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


def tell(news):
    print(f"{time.monotonic() - began:5.0f} s  {news}", flush=True)


def train(script, **flags):
    flags |= {"output_dir": folder / script, "use_cpu": True, "bf16": False, "gradient_checkpointing": False}
    flags |= {"logging_steps": 1, "save_strategy": "no", "report_to": "none"}
    with (folder / f"{script}.log").open("w") as log:
        words = [python, "-P", EXAMPLES / f"{script}.py", *(f"--{name}={value}" for name, value in flags.items())]
        if subprocess.run(words, stdout=log, stderr=log).returncode:
            sys.exit(f"{script}.py failed. See {log.name}.")
    return json.loads((folder / script / "trainer_state.json").read_text())["log_history"]


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


cases = write_cases(folder, worlds=24, count=160)
for name, query in queries_in(cases).items():
    if query["query_type"] != "synthetic delete":  # so small a model learns no more than that in minutes
        shutil.rmtree(cases / name)
with provider_server(teacher(cases, idles_in=list(queries_in(cases))[:2])) as server:
    os.environ |= server.environment
    api.run(folder / "sampled", model="chat:scripted-teacher", dataset=cases, strategy="plain", workers=2, **TINY)
api.evaluate(folder / "scored", submissions=folder / "sampled", render=False, workers=2)
made = api.export_sft(folder / "scored", folder / "sft-data", images=False)
api.export_rl(cases, folder / "rl-data", images=False, strategy="plain")
tell(f"A scripted teacher tried 40 cases: {made['train']} to train on, {made['val']} held out, {made['left_out']}")

sizes = {"per_device_train_batch_size": 1, "per_device_eval_batch_size": 1, "max_steps": 16}
history = train("sft", data=folder / "sft-data", model_name_or_path=MODEL, learning_rate=3e-4, warmup_steps=3, **sizes)
losses = [each["loss"] for each in history if "loss" in each]
tell(f"SFT: the loss of {len(losses)} steps went from {fmean(losses[:5]):.3f} to {fmean(losses[-5:]):.3f}, by fives")
tell((folder / "sft.log").read_text().splitlines()[-1])
assert fmean(losses[-5:]) < fmean(losses[:5])

sizes = {"num_generations": 4, "per_device_train_batch_size": 1, "gradient_accumulation_steps": 4, "max_steps": 3}
terms = {"strategy": "plain", "max_turns": 2, "max_completion_length": 512, "learning_rate": 1e-5}
history = train("grpo", dataset=folder / "rl-data/train.parquet", model_name_or_path=folder / "sft", **sizes, **terms)
steps = [each for each in history if "reward" in each]
tell(f"GRPO: mean rewards {[each['reward'] for each in steps]}, gradients {[round(s['grad_norm'], 2) for s in steps]}")

with socket.create_server(("127.0.0.1", 0)) as free:
    port = free.getsockname()[1]
words = [Path(python).with_name("transformers"), "serve", "--host=127.0.0.1", f"--port={port}", "--device=cpu"]
with (folder / "serve.log").open("w") as log, subprocess.Popen(words, stdout=log, stderr=log) as serving:
    try:
        wait_until(lambda: listens(port), 120)
        served = {"model": f"chat:{folder / 'grpo'}", "base_url": f"http://127.0.0.1:{port}/v1", "strategy": "plain"}
        api.run(folder / "tried", dataset=folder / "rl-data/val.parquet", max_turns=2, **served, **TINY)
    finally:
        serving.terminate()
results = api.evaluate(folder / "tried-scores", submissions=folder / "tried", render=False)["results"]
tell(f"The checkpoint, as chat:…, on cases that GRPO has not seen: {[each['score'] for each in results]}")
