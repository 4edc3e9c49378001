"""Small asset worlds, and a scripted teacher that reads each case's answer. It is no model."""

import json
import random

from worldwright import api
from worldwright.benchmark_data.kit.worlds import palette

from .providers import Say

NAMES = ("barrel", "bench", "bush", "cart", "crate", "fence", "rock", "tent", "well")


def write_cases(folder, *, worlds, count, edits=1, things=3):
    """Returns the folder of cases."""
    chance, templates = random.Random(1), palette()
    for number in range(worlds):
        names = chance.sample(NAMES, things)
        entries = [
            {"name": n, "pos": [chance.randrange(30), chance.randrange(30), 0], "Extend": [2, 2, 2]} for n in names
        ]
        files = {
            "query": {"description": "A seed."},
            "init_map": {"world": {"things": entries}},
            "component_info": {name: templates[name] for name in names},
        }
        (seed := folder / "seeds" / f"seed_{number}").mkdir(parents=True)
        for name, content in files.items():
            (seed / f"{name}.json").write_text(json.dumps(content))
    api.generate(folder / "cases", worlds=folder / "seeds", count=count, edits=edits)
    return folder / "cases"


def queries_in(cases):
    return {path.parent.name: json.loads(path.read_bytes()) for path in sorted(cases.glob("*/query.json"))}


def teacher(cases, idles_in=()):
    """It makes the intended calls, except in the cases that it idles in."""

    def answer(seen):
        task_id, query = next(each for each in queries.items() if each[1]["description"] in seen.text)
        if seen.results or task_id in idles_in:
            return Say("Done.", thinking="")
        return Say(calls=[(each["name"], each["arguments"]) for each in query["intended_calls"]], thinking="")

    queries = queries_in(cases)
    return answer
