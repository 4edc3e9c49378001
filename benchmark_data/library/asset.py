"""One model of a library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Correction:
    """How VWE's renderer treats a model. It also discards the transforms of its nodes."""

    scale: Sequence[float] = (1, 1, 1)
    is_normalized: bool = True
    pivot_z: float = 0


@dataclass(frozen=True)
class Asset:
    type_id: str
    name: str
    path: Path
    """It may be missing."""
    size: Sequence[float]
    """In metres, along Blender's axes."""
    centre: Sequence[float]
    """Of that box, from the model's pivot."""
    aliases: Sequence[str] = ()
    category: str = ""
    caption: str = ""
    attributes: Mapping[str, Any] = field(default_factory=dict)
    correction: Correction | None = None
    thumbnail: Path | None = None

    @property
    def half_size(self) -> list[float]:
        """What upstream calls `native_bbox_m`, to three figures where its two decimals would give fewer."""
        return [round(side / 2, 2) if side >= 0.2 else float(f"{side / 2:.3g}") for side in self.size]

    def attribute(self, key: str) -> Any:
        own = {"name": self.name, "asset_id": self.type_id, "category_minor": self.category}
        own["caption_visual"] = self.caption
        return self.attributes.get(key) or own.get(key) or self.attributes.get(key)
