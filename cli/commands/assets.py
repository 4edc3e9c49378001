import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from ... import api
from ...benchmark_data.library.embeddings import USUAL_MODEL
from ...benchmark_data.library.opening import open_library
from ...benchmark_data.library.serving import DEFAULT_PORT, RetrievalServer
from ..console import json_option, print_json, print_table, progress_bar, say, warn
from ..options import PATH, assets_option, blender_option, retrieve_server_option


@click.group("assets")
def command() -> None:
    """Index, search and serve a library: any folder of glTF files, or VWE's catalogue."""


@command.command("index")
@click.argument("folder", type=PATH)
@click.option("--thumbnails/--no-thumbnails", default=True, help="Draw each model, for the panel and for captions.")
@click.option("--model", "--caption-model", "model", metavar="MODEL", help="Have this model write a caption for each.")
@click.option("--base-url", metavar="URL", help="Where it is served. Default: its provider.")
@click.option(
    "--embeddings",
    "--embedding-model",
    "embeddings",
    is_flag=False,
    flag_value=USUAL_MODEL,
    metavar="[NAME]",
    help="Search by meaning from now on, with this sentence-transformers model or a small multilingual one.",
)
@blender_option
@json_option
def index(folder: Path, as_json: bool, **options: Any) -> None:
    """Measure and draw the models of FOLDER that are new or have changed. Searching works without it."""
    with progress_bar() as on_progress:
        report = api.index_assets(folder, on_progress=on_progress, **options)
    if as_json:
        return print_json(report)
    for warning in report["warnings"]:
        warn(warning)
    rows = [("Assets", report["assets"]), ("New or changed", report["new"]), ("Thumbnails drawn", report["thumbnails"])]
    rows += [("Captions written", report["captions"]), ("Embeddings", report["embeddings"] or "none")]
    return print_table(None, [*rows, ("Index", report["index"])])


@command.command("search")
@click.argument("query")
@assets_option
@click.option("--top-k", type=click.IntRange(1, 100), default=5, show_default=True, metavar="N", help="How many.")
@retrieve_server_option
@json_option
def search(query: str, as_json: bool, **options: Any) -> None:
    """Find assets, in Chinese or English."""
    hits = api.search_assets(query, **options)
    for warning in open_library(options["assets"]).warnings[:5]:
        warn(warning)
    if as_json:
        print_json(hits)
    elif hits:
        rows = [
            (hit["type_id"], hit["name"], hit["score"], " × ".join(f"{side:.3g}" for side in hit["size"]))
            for hit in hits
        ]
        print_table(("Id", "Name", "Score", "Size in m"), rows)
    else:
        say("Nothing matches. Try a plainer word, or index with --embeddings to search by meaning.")


@command.command("serve")
@click.argument("folder", type=PATH, required=False)
@assets_option
@click.option("--host", default="127.0.0.1", show_default=True, help="It asks for no token, so choose with care.")
@click.option("--port", type=click.IntRange(0, 65_535), default=DEFAULT_PORT, show_default=True, metavar="N")
@json_option
def serve(folder: Path | None, assets: Path | None, host: str, port: int, as_json: bool) -> None:
    """Answer upstream's /recommend/single_slot, /health and /info."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with RetrievalServer(open_library(folder or assets), host, port) as server, suppress(KeyboardInterrupt):
        if as_json:
            print_json({"url": server.url, "assets": len(server.library.assets)})
        else:
            say(f"Serving {len(server.library.assets):,} assets at {server.url}. Ctrl+C ends it.")
        server.serve_forever()
