"""Store one of each of this release's formats:  python make_sample.py released/VERSION.zip

Do that once for a release, and never again for it.
"""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.building import STOOL, builder, call, script
from support.judging import fair_judge
from support.providers import Status, provider_server
from support.serving import over_stdio
from worldwright import api
from worldwright.benchmark_data.kit.library import provide
from worldwright.benchmark_data.library.opening import open_library
from worldwright.llm.choice import ModelChoice
from worldwright.llm.keys import store_key

TINY = {"profile": "draft", "resolution": 16, "samples": 1}
STUMP = {"name": "tree stump", "pos": [15.6, 26.5, 0], "Extend": [1.016, 1.016, 0.57]}
CHECKS = {"format_version": 1, "criteria": {"R01": [{"of": "subject", "expect": {"height": "450 mm ± 5%"}}]}}


def by_hand(folder):
    with over_stdio(folder.parent / "home", "--output", folder / "attempts", "--resolution", 16, "--samples", 1) as mcp:
        mcp.call("load_task", task_id="desk_lamp")
        mcp.run(STOOL)
        mcp.call("checkpoint", name="first")
        mcp.call("submit")
        mcp.call("load_task", task_id="farm_edit")
        mcp.call("delete", modified_data=[STUMP])
    (folder / "checks.json").write_text(json.dumps(CHECKS))
    (folder / "verdicts.json").write_text(
        json.dumps({"judge": "a script", "rubric_scores": [{"id": "R02", "score": 0}]})
    )
    sides = {"checks": folder / "checks.json", "verdicts": folder / "verdicts.json"}
    api.evaluate(folder / "run", submission=folder / "attempts/desk_lamp.zip", **sides, **TINY)


def by_models(folder, server):
    os.environ |= server.environment | {"XDG_CONFIG_HOME": str(folder / "settings")}
    server.script = fair_judge
    api.evaluate(folder / "judged", submission=folder / "attempts/desk_lamp.zip", judge_model="chat:j", **TINY)
    server.script = builder(script(STOOL), Status(503))
    api.run(folder / "paused", model="chat:m", prompt="A stool.", strategy="plain", outage_wait=0, offline=True, **TINY)
    server.script = builder(call("delete", modified_data=[STUMP]), "Done.")
    api.run(folder / "built", model="chat:m", task_ids=["farm_edit"], **TINY)
    api.evaluate(folder / "world", submissions=folder / "built", **TINY)
    api.export_sft(folder / "world", folder / "sft", min_score=0)
    api.export_rl(None, folder / "rl", task_ids=["farm_edit"], **TINY)
    provide(barrel := open_library(None).named("barrel"))
    (folder / "library").mkdir()
    shutil.copyfile(barrel.path, folder / "library/thing.glb")
    server.script = lambda _: {"name": "cask", "name_zh": "木桶", "caption": "An oaken cask."}
    api.index_assets(folder / "library", model="chat:c")
    store_key(ModelChoice.parse("chat:m", "http://127.0.0.1:9/v1"), "not-a-real-key")


with tempfile.TemporaryDirectory(prefix="sample-") as scratch, provider_server() as provider:
    (top := Path(scratch, "sample")).mkdir()
    os.environ["XDG_CACHE_HOME"] = str(Path(scratch, "cache"))
    by_hand(top)
    by_models(top, provider)
    with zipfile.ZipFile(sys.argv[1], "x", zipfile.ZIP_LZMA) as archive:
        for path in sorted(filter(Path.is_file, top.rglob("*"))):
            # These are made again at will, or name this machine's Blender.
            if path.suffix not in (".html", ".lock", ".blend1") and path.name not in ("runtime.json", "before.blend"):
                archive.write(path, path.relative_to(top))
