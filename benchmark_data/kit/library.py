"""The kit as assets. Their files are written to the cache when one is first wanted."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from ...common.files import fingerprint, staged
from ...common.places import cache_folder
from ..library.asset import Asset
from . import buildings, nature, props
from .glb import as_glb
from .shapes import Shape

_GROUPS = {
    "nature 自然": (90_100, nature.MODELS),
    "buildings 建筑": (90_200, buildings.MODELS),
    "props 道具": (90_300, props.MODELS),
}
_Maker = Callable[[Shape], None]


@cache
def kit_assets() -> list[Asset]:
    sources = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py"))]
    folder, assets = cache_folder() / "kit" / fingerprint(sources)[:12], []
    for category, (first, makers) in _GROUPS.items():
        for number, make in enumerate(makers, first):
            name, chinese, caption = str(make.__doc__).split(" | ")
            pairs = list(zip(*_shape(make).bounds(), strict=True))
            size, centre = (
                [round(high - low, 3) for low, high in pairs],
                [round((high + low) / 2, 3) for low, high in pairs],
            )
            path = folder / f"{make.__name__}.glb"
            assets.append(
                Asset(
                    str(number),
                    name,
                    path,
                    size,
                    centre,
                    [chinese],
                    category,
                    caption,
                    thumbnail=path.with_suffix(".png"),
                )
            )
    return assets


def provide(asset: Asset) -> None:
    """Write its file, if it is one of the kit's and is not there."""
    if not asset.path.is_file() and asset in kit_assets():
        make = next(each for _, makers in _GROUPS.values() for each in makers if each.__name__ == asset.path.stem)
        with staged(asset.path) as draft:
            draft.write_bytes(as_glb(asset.name, _shape(make)))


def _shape(make: _Maker) -> Shape:
    make(shape := Shape(make.__name__))
    return shape
