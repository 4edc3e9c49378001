"""Upstream's retrieval service: answering its requests, and asking a server of its kind."""

import operator
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import requests
from pydantic import BaseModel, Field

from ...common.errors import WorldwrightError
from .asset import Asset
from .library import Hit, Library

ROUTE = "/recommend/single_slot"
_FIELDS = [
    "category_minor",
    "type",
    "subtype",
    "size_class",
    "placement",
    "scene_limit",
    "image_uri",
    "caption_visual",
    "colors",
]
_MOST_HITS, _SECONDS, _PAUSES = 100, 5, (1, 2, 4)
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    name: getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")
}


class RetrievalError(WorldwrightError):
    """The server gave no answer. That is no fault of a builder's."""


class SlotRequest(BaseModel, extra="forbid"):
    entity_name: str = Field(min_length=1, max_length=1000)
    top_k: int = Field(10, ge=1, le=_MOST_HITS)
    entity_description: str | None = Field(None, max_length=4000)
    theme: str | None = None
    scene_description: str | None = None
    asset_ids: list[str] | None = None
    excluded_ids: list[str] | None = None
    filters: dict[str, Any] | None = None
    fields: list[str] | None = None
    score_threshold: float | None = None


def answer(library: Library, request: SlotRequest) -> dict[str, Any]:
    only, never, passes = (
        set(request.asset_ids or ()),
        set(request.excluded_ids or ()),
        filter_for(library, request.filters or {}),
    )

    def keep(asset: Asset) -> bool:
        return (not only or asset.type_id in only) and asset.type_id not in never and passes(asset)

    hits = library.search(f"{request.entity_name} {request.entity_description or ''}", request.top_k, keep)
    items = [
        {"type_id": hit.asset.type_id, "name": hit.asset.name, "score": hit.score}
        | {"attributes": {key: hit.asset.attribute(key) for key in request.fields} if request.fields else None}
        for hit in hits
        if hit.score >= (request.score_threshold or 0)
    ]
    combination = {"combination_list": items, "source": "single_slot", "total_relation_score": 0.0}
    results = {request.entity_name: items}
    return {
        "per_entity_results": results,
        "success": True,
        "message": f"{len(items)} found",
        "combinations": [combination],
    }


def filter_for(library: Library, filters: Mapping[str, Any]) -> Callable[[Asset], bool]:
    """Unknown keys and empty conditions are ignored, and a missing value matches nothing."""
    conditions = []
    for stated, condition in filters.items():
        key, _, end = stated.rpartition("_")
        key, condition = (key, {end: condition}) if end in ("min", "max") else (stated, condition)
        if condition not in (None, "", [], {}) and any(each.attribute(key) is not None for each in library.assets):
            conditions.append((key, condition))
    return lambda asset: all(_holds(asset.attribute(key), condition) for key, condition in conditions)


def _holds(value: Any, condition: Any) -> bool:
    match condition:
        case _ if value in (None, ""):
            return False
        case list(choices) | {"op": "in", "value": list(choices)}:
            return any(_compares(value, "eq", each) for each in choices)
        case {"op": str(name), "value": other}:
            return _compares(value, name, other)
        case dict():
            ends = {"ge": condition.get("min"), "le": condition.get("max")}
            return all(_compares(value, name, end) for name, end in ends.items() if end is not None)
    return _compares(value, "eq", condition)


def _compares(value: Any, name: str, other: Any) -> bool:
    try:
        return _COMPARISONS[name](float(value) if isinstance(other, int | float) else value, other)
    except (KeyError, TypeError, ValueError):
        return False


def retrieve(library: Library, server: str | None, query: str, top_k: int, filters: Mapping[str, Any]) -> list[Hit]:
    return (
        _ask(server, library, query, top_k, filters)
        if server
        else library.search(query, top_k, filter_for(library, filters))
    )


def _ask(url: str, library: Library, query: str, top_k: int, filters: Mapping[str, Any]) -> list[Hit]:
    """Only what the library has is kept, as nothing else could be placed."""
    body = {
        "entity_name": query,
        "top_k": min(max(6 * top_k, 30), _MOST_HITS),
        "fields": _FIELDS,
        "filters": filters or None,
    }
    for pause in (*_PAUSES, None):
        try:
            response = requests.post(url.rstrip("/").removesuffix(ROUTE) + ROUTE, json=body, timeout=_SECONDS)
            if response.status_code < 500:
                return _hits(response, library, query)[:top_k]
            cause = f"answered {response.status_code}"
        except requests.RequestException:
            cause = "cannot be reached"
        if pause:
            time.sleep(pause)
    raise RetrievalError(f"The retrieval server {cause}. Check --retrieve-server.")


def _hits(response: requests.Response, library: Library, query: str) -> list[Hit]:
    try:
        if response.ok and (content := response.json())["success"]:
            found = ((library.get(str(each["type_id"])), each) for each in content["per_entity_results"][query])
            return [
                Hit(
                    replace(asset, attributes={**asset.attributes, **(each.get("attributes") or {})}),
                    round(each["score"], 3),
                )
                for asset, each in found
                if asset
            ]
    except (ValueError, KeyError, TypeError):
        pass
    raise RetrievalError(f"The retrieval server refused the query ({response.status_code}). Check --retrieve-server.")
