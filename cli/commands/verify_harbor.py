from functools import partial
from pathlib import Path
from typing import Any

import click

from ... import api
from ...batch.harbor.verifying import verify_trial
from ..console import complain, json_option, print_json, say
from ..options import PATH, render_options


@click.command("verify-harbor", hidden=True)
@click.option("--tests", type=PATH, required=True)
@click.option("--exports", type=PATH, required=True)
@click.option("--logs", type=PATH, required=True)
@render_options
@json_option
def command(tests: Path, exports: Path, logs: Path, as_json: bool, **options: Any) -> int:
    """What an exported task's test.sh runs. It writes metrics.json, and with a score reward.json."""
    result = verify_trial(tests, exports, logs, partial(api.evaluate, **options))
    if as_json:
        print_json(result)
    elif result["score"] is None:
        complain(result["error"] or "Some of it is unjudged, so there is no reward. Set JUDGE_MODEL.")
    else:
        say(f"Score: {result['score']:.1f}")
    return 2 if result["score"] is None else 0
