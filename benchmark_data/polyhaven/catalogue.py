"""What Poly Haven has, and which of it fits a query."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from .client import Client, PolyHavenError

AssetType = Literal["hdris", "textures", "models"]
TYPES: tuple[AssetType, ...] = ("hdris", "textures", "models")
_ID = re.compile(r"[A-Za-z0-9_-]{1,80}")
_WORD = re.compile(r"[^\W_]+")


class Asset(BaseModel):
    id: str = Field(pattern=f"^{_ID.pattern}$")
    name: str = ""
    type: int = Field(ge=0, lt=len(TYPES))
    authors: dict[str, Any] = {}
    categories: list[str] = []
    category: str | None = None
    tags: list[str] = []
    attributes: dict[str, Any] = {}
    dimensions: list[float] | None = None
    """In millimetres: of one tile of a texture, or of a model."""
    polycount: int | None = None
    download_count: int = 0
    thumbnail_url: str | None = None

    @property
    def kind(self) -> AssetType:
        return TYPES[self.type]

    @property
    def size_m(self) -> list[float]:
        return [side / 1000 for side in self.dimensions or ()]

    @property
    def credit(self) -> str:
        by = f" by {', '.join(self.authors)}" * bool(self.authors)
        return " ".join(f"{self.name or self.id}{by}, from Poly Haven, CC0: https://polyhaven.com/a/{self.id}".split())

    def is_in(self, category: str) -> bool:
        paths = [each.casefold() for each in (*self.categories, self.category or "")]
        wanted = category.strip().casefold()
        return any(path == wanted or path.startswith(f"{wanted}/") or wanted in path.split("/") for path in paths)

    def has(self, attributes: Mapping[str, Any]) -> bool:
        return all(_as_words(self.attributes.get(key)) & _as_words(wanted) for key, wanted in attributes.items())


def describe_asset(client: Client, asset_id: str) -> Asset:
    try:
        if _ID.fullmatch(asset_id) and (asset := _asset(asset_id, client.json(f"info/{asset_id}"))):
            return asset
    except PolyHavenError as error:
        if error.status not in (400, 404):
            raise
    raise PolyHavenError(f"Poly Haven has no asset {asset_id[:80]!r}. Take an id from search_polyhaven_assets.")


def search_assets(client: Client, query: str, kind: AssetType | None) -> list[Asset]:
    """The best first; or for no query, the most downloaded."""
    of_kind = {"t": kind} if kind else {}
    listed = (_asset(key, record) for key, record in client.json("assets", of_kind).items())
    assets = sorted(
        (each for each in listed if each and kind in (None, each.kind)), key=lambda each: -each.download_count
    )
    if not (words := set(_WORD.findall(query.casefold()))):
        return assets
    with suppress(PolyHavenError, KeyError, TypeError):  # it asks clients to match keywords when its own search is down
        by_id = {each.id: each for each in assets}
        found = client.json("search", {"q": query.strip().lower(), **of_kind})["results"]
        return [by_id[each["slug"]] for each in found if each["slug"] in by_id]
    return sorted((each for each in assets if _fit(each, words)), key=lambda each: -_fit(each, words))


def _asset(asset_id: str, record: Any) -> Asset | None:
    try:
        return Asset.model_validate(record | {"id": asset_id})
    except (ValidationError, TypeError):
        return None


def _fit(asset: Asset, words: set[str]) -> int:
    """A word in the name counts twice."""
    name = f"{asset.id} {asset.name}".casefold()
    everything = " ".join((name, *asset.tags, *asset.categories, asset.category or "")).casefold()
    return sum(
        bool(re.search(rf"(?<![^\W_]){word.removesuffix('s') or word}", text))
        for word in words
        for text in (name, everything)
    )


def _as_words(value: Any) -> set[str]:
    return {str(each).casefold() for each in (value if isinstance(value, list) else [value])}
