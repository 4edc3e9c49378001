"""Indexing, searching and serving libraries."""

import json
import os
import shutil
import threading

import pytest
import requests
from PIL import Image
from support.cli import worldwright, worldwright_json
from worldwright import api
from worldwright.benchmark_data.kit.library import provide
from worldwright.benchmark_data.library import protocol
from worldwright.benchmark_data.library.opening import open_library
from worldwright.benchmark_data.library.serving import RetrievalServer

KIT = open_library(None)


@pytest.fixture
def pack(tmp_path):
    files = {"oak tree": "plants/SM_OakTree_02.GLB", "well": "村庄/水井01.glb", "barrel": "thing.glb"}
    for name, path in files.items():
        provide(KIT.named(name))
        (target := tmp_path / "my pack" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(KIT.named(name).path, target)
    (tmp_path / "my pack" / "half.glb").write_bytes(target.read_bytes()[:200])
    return tmp_path / "my pack"


def test_the_kit_has_names_in_both_languages():
    assert len(KIT.assets) >= 30
    for asset in KIT.assets:
        assert [KIT.search(name, 1)[0].asset for name in (asset.name, *asset.aliases)] == [asset] * 2


@pytest.mark.parametrize(
    ("query", "name"),
    [("oaks", "SM_OakTree_02"), ("一棵橡树", "SM_OakTree_02"), ("a well", "水井01"), ("井", "水井01")],
)
def test_a_folder_is_searched_in_either_language_without_an_index(pack, query, name):
    assert api.search_assets(query, assets=pack)[0]["name"] == name
    assert not (pack / ".worldwright").exists()


def test_indexing_does_only_what_has_changed_and_captions_are_searched(pack, provider):
    provider.script = lambda seen: "A cask for wine." if "thing" in seen.text else "Something else."
    report = api.index_assets(pack, model="chat:m")
    assert [report[key] for key in ("assets", "new", "thumbnails", "captions")] == [3, 3, 3, 3]
    assert "half.glb: is not a whole glTF file" in report["warnings"][0]
    assert all(
        Image.open(path).getchannel("A").getextrema() == (0, 255) for path in pack.glob(".worldwright/thumbnails/*")
    )
    [hit] = worldwright_json("assets", "search", "wine", "--assets", pack)
    assert (hit["name"], hit["path"], hit["size"]) == (
        "thing",
        str(pack / "thing.glb"),
        pytest.approx(KIT.named("barrel").size, abs=0.002),
    )
    os.utime(pack / "thing.glb", (1, 1))
    again = worldwright_json("assets", "index", pack)
    assert (again["new"], again["thumbnails"], len(provider.seen)) == (1, 1, 3)
    assert "holds no .glb" in worldwright("assets", "index", pack / ".worldwright", status=2).stderr


def test_it_serves_upstreams_routes_and_can_use_such_a_server(pack, monkeypatch):
    with RetrievalServer(open_library(pack), "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

        def ask(**body):
            return requests.post(server.url + protocol.ROUTE, json={"entity_name": "tree"} | body)

        [item] = ask(fields=["size_class"], filters={"unheard": 1}).json()["per_entity_results"]["tree"]
        assert (item["name"], list(item["attributes"])) == ("SM_OakTree_02", ["size_class"])
        assert ask(filters={"size_class": ["微型物体"]}).json()["combinations"][0]["combination_list"] == []
        assert (ask(top_k=101).status_code, ask(colour="red").status_code) == (422, 422)
        assert requests.get(f"{server.url}/health").json()["status"] == "healthy"
        assert requests.get(f"{server.url}/info").json()["n_assets"] == 3
        assert api.search_assets("well", assets=pack, retrieve_server=server.url) == api.search_assets(
            "well", assets=pack
        )
        server.shutdown()
    monkeypatch.setattr(protocol, "_PAUSES", (0.001,))
    with pytest.raises(api.WorldwrightError, match="cannot be reached"):
        api.search_assets("well", retrieve_server=server.url)


def test_english_names_are_found_in_real_packs(samples):
    folder = samples / "assets"
    queries = map(json.loads, (folder / "queries.jsonl").read_text().splitlines())
    found = [
        any(hit["path"].endswith(tuple(each["relevant"])) for hit in api.search_assets(each["query"], assets=folder))
        for each in queries
        if (each["language"], each["kind"]) == ("en", "name")
    ]
    assert sum(found) >= 0.9 * len(found) > 0
