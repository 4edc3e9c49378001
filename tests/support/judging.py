"""Scripts for a provider that judges."""

import json
import re


def purpose_of(seen):
    if seen.system.startswith("You identify things"):
        return "roles"
    if "<criteria>" in seen.text:
        return "scene" if seen.tools else "criteria"
    return "dimensions" if "<dimensions>" in seen.text else "blind"


def asked_of(seen, tag="criteria"):
    found = re.search(f"<{tag}>\n(.*?)\n</{tag}>", seen.text, re.DOTALL)
    return [json.loads(line)["id"] for line in found[1].split("\n")] if found else []


def verdicts(scores):
    return {
        "rubric_scores": [
            {"id": key, "evidence": f"I saw {key}.", "sources": [], "score": score} for key, score in scores.items()
        ]
    }


def ratings(scores):
    return {"dimensions": [{"id": key, "reasons": "It looks fair.", "score": score} for key, score in scores.items()]}


def fair_judge(seen):
    """It passes everything, and rates it 7."""
    match purpose_of(seen):
        case "blind":
            return "A white bottle (clear) on a floor."
        case "dimensions":
            return ratings(dict.fromkeys(asked_of(seen, "dimensions"), 7))
    return verdicts(dict.fromkeys(asked_of(seen), 1))


def judge_but(**scripts):
    """A fair judge, except for those purposes."""
    return lambda seen: scripts.get(purpose_of(seen), fair_judge)(seen)
