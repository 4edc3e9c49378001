"""A library's asset, as a Blender is asked for it."""

from collections.abc import Sequence

from ..benchmark_data.kit.library import provide
from ..benchmark_data.library.asset import Asset
from ..benchmark_data.library.index import stamp_of
from ..bridge.worlds import Model
from ..common.files import fingerprint


def model_of(asset: Asset, label: str, size: Sequence[float]) -> Model:
    provide(asset)
    centre = [
        at * side / native if native else at for at, side, native in zip(asset.centre, size, asset.size, strict=True)
    ]
    stamp, correction = stamp_of(asset.path), asset.correction
    key = fingerprint(asset.type_id, correction and vars(correction), stamp or [label, size])[:16]
    model = (key, label, str(asset.path), list(size), centre)
    return Model(*model, False, list(correction.scale), not correction.is_normalized) if correction else Model(*model)
