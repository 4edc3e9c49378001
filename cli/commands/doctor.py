import click

from ... import __version__
from ...bridge.codec import encode
from ...bridge.diagnosis import Diagnosis, diagnose
from ...common.cancelling import Cancellation
from ...judge.models.choice import choose_judges
from ...llm.choice import ModelChoice
from ...llm.errors import ModelError
from ...mcp_server.connections import models_of, try_connection
from ..console import json_option, plain, print_json, print_table, say
from ..options import blender_option, judge_model_options

_STYLES = {"ok": "green", "note": "yellow", "missing": "bold red"}


@click.command("doctor")
@blender_option
@judge_model_options
@json_option
def command(blender_bin: str | None, judge_model: str | None, judge_api_endpoint: str | None, as_json: bool) -> int:
    """Try out Blender, its devices and a judge that you name, and say how to mend what is missing."""
    judges = choose_judges(judge_model, judge_api_endpoint)
    diagnoses = [*diagnose(blender_bin), *map(_try_judge, models_of(judges))]
    is_ready = all(each.status != "missing" for each in diagnoses)
    if as_json:
        print_json({"ok": is_ready, "worldwright": __version__, "checks": encode(diagnoses)})
    else:
        print_table(None, [(each.name, plain(each.status, _STYLES[each.status]), each.detail) for each in diagnoses])
        for mend in dict.fromkeys(each.mend for each in diagnoses if each.mend):
            say(f"\nTo mend {' and '.join(each.name for each in diagnoses if each.mend == mend)}:\n    {mend}")
        say(f"\nWorldwright {__version__} is {'ready' if is_ready else 'not ready'}.", "bold")
    return 0 if is_ready else 2


def _try_judge(choice: ModelChoice) -> Diagnosis:
    try:
        return Diagnosis("Judge", "ok", try_connection(choice, Cancellation(), is_online=True)[0])
    except ModelError as error:
        return Diagnosis("Judge", "missing", str(error))
