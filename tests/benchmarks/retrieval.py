"""How often a relevant asset is in the top 5, and how long a search takes among 3,000 assets.

    python tests/benchmarks/retrieval.py FOLDER

FOLDER holds glTF files, and a queries.jsonl of {query, language, kind, relevant}. Its index chooses the search.
"""

import json
import statistics
import sys
import time
from collections import defaultdict
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from worldwright.benchmark_data.library.opening import open_library

folder = Path(sys.argv[1]).absolute()
library, found = open_library(folder), defaultdict(list)
queries = [json.loads(line) for line in (folder / "queries.jsonl").read_text(encoding="utf-8").splitlines()]
for each in queries:
    paths = {hit.asset.path.relative_to(folder).as_posix() for hit in library.search(each["query"], 5)}
    for group in ("all", f"{each['language']} {each['kind']}"):
        found[group].append(bool(paths & set(each["relevant"])))
for group, hits in sorted(found.items()):
    print(f"{group:16} {sum(hits)} of {len(hits)}  {statistics.fmean(hits):.0%}")

many = [replace(asset, type_id=str(number)) for number, asset in enumerate(islice(cycle(library.assets), 3000))]
library = replace(library, assets=many, meanings=library.meanings and replace(library.meanings, assets=many))
library.search("warm", 5)
seconds = []
for each in queries:
    began = time.perf_counter()
    library.search(each["query"], 5)
    seconds.append(time.perf_counter() - began)
print(f"Among 3,000: median {1000 * statistics.median(seconds):.1f} ms, longest {1000 * max(seconds):.1f} ms")
