"""Rule-verified steps a second with rendering off, on the starter worlds, resets and rewards included."""

import json
import tempfile
import time
from pathlib import Path

from worldwright import api

with tempfile.TemporaryDirectory() as scratch:
    api.generate(cases := Path(scratch, "cases"), count=40, edits=3)
    plans = {each.parent.name: json.loads(each.read_bytes())["intended_calls"] for each in cases.glob("*/query.json")}
    for discount in (False, True):
        with api.Environment(cases, render=False, discount=discount) as environment:
            steps, scores, began = 0, set(), time.perf_counter()
            for task_id, calls in list(plans.items()) * 50:
                episode = environment.reset(task_id)
                for call in calls:
                    episode.step([call])
                scores.add(episode.step("Done.").score)
                steps += episode.turns
            rate = steps / (time.perf_counter() - began)
        print(
            f"{'Verifying every step' if discount else 'Verifying at the end'}: {rate:,.0f} a second, scores {scores}"
        )
