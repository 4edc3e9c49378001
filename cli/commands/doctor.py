import click

from ... import __version__
from ...bridge.codec import encode
from ...bridge.diagnosis import diagnose
from ..console import json_option, plain, print_json, print_table, say
from ..options import blender_option

_STYLES = {"ok": "green", "note": "yellow", "missing": "bold red"}


@click.command("doctor")
@blender_option
@json_option
def command(blender_bin: str | None, as_json: bool) -> int:
    """Try out Blender and its devices, and say how to mend what is missing."""
    diagnoses = diagnose(blender_bin)
    is_ready = all(each.status != "missing" for each in diagnoses)
    if as_json:
        print_json({"ok": is_ready, "worldwright": __version__, "checks": encode(diagnoses)})
    else:
        print_table(None, [(each.name, plain(each.status, _STYLES[each.status]), each.detail) for each in diagnoses])
        for mend in dict.fromkeys(each.mend for each in diagnoses if each.mend):
            say(f"\nTo mend {' and '.join(each.name for each in diagnoses if each.mend == mend)}:\n    {mend}")
        say(f"\nWorldwright {__version__} is {'ready' if is_ready else 'not ready'}.", "bold")
    return 0 if is_ready else 2
