"""Pictures that show nothing: blank, black or blown out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from ...bridge.findings import Finding, Severity

_SIDE = 96
_MIDDLE = (_SIDE // 4, _SIDE // 4, 3 * _SIDE // 4, 3 * _SIDE // 4)
_BLACK, _PALE, _CLIPPED = 16, 215, 245
_FLAT = 0.02

_WORDS = {
    "black_view": ("Black", "the brightest hundredth reaches {:.0%} of white", "Add light, or raise the exposure."),
    "blown_out_view": ("Blown out", "{:.0%} of the middle is pure white", "Turn down the lights, or the exposure."),
    "blank_view": ("Nearly blank", "the contrast is {:.1%}", "Light the subject so that it stands out."),
}


def find_picture_faults(authors: Mapping[str, Path], ours: Mapping[str, Path]) -> Iterator[Finding]:
    """Both map names to files. The author answers for each picture of their own framing.

    Our cameras may look into a dark corner or at a lamp, so theirs count only when most of them agree.
    """
    faulty: dict[str, dict[str, float]] = defaultdict(dict)
    for name, path in {**authors, **ours}.items():
        if fault := _examine(path):
            faulty[fault[0]][name] = fault[1]
    is_general = sum(name in ours for found in faulty.values() for name in found) > len(ours) / 2
    for check, found in faulty.items():
        if names := [name for name in found if name in authors or is_general]:
            verdict, measured, mend = _WORDS[check]
            others = f" and {len(names) - 1} more" if len(names) > 1 else ""
            message = f"{verdict}: {names[0]}{others}, where {measured.format(found[names[0]])}."
            severity: Severity = "error" if names[0] in authors else "warning"
            yield Finding(check, severity, [], message, mend, round(found[names[0]], 3), "share")


def _examine(path: Path) -> tuple[str, float] | None:
    try:
        with Image.open(path) as opened:
            if opened.mode not in ("RGB", "RGBA", "L", "LA", "P"):
                return None  # 16-bit grey, which Pillow would clip to white
            image = opened.convert("RGBA").resize((_SIDE, _SIDE), Image.Resampling.BOX)
    except (OSError, Image.DecompressionBombError):
        return None  # a broken output is reported where it is measured
    red, green, blue, alpha = image.split()
    opaque = alpha.point(lambda level: 255 * (level > 127))
    if opaque.getbbox() is None:
        return "blank_view", 0.0
    brightest = _percentile(ImageChops.lighter(ImageChops.lighter(red, green), blue), opaque, 0.99)
    if brightest < _BLACK:
        return "black_view", brightest / 255
    clipped = ImageChops.darker(ImageChops.darker(red, green), blue).point(lambda level: 255 * (level >= _CLIPPED))
    clipped = ImageChops.darker(clipped, opaque)
    whole, middle = _share(clipped), _share(clipped.crop(_MIDDLE))
    # A white background is a choice: it shows as white around the middle, with a subject that keeps its tones.
    burns_in_the_middle = middle >= 0.35 and middle > 1.5 * whole
    rest, tones = ImageChops.subtract(opaque, clipped).crop(_MIDDLE), image.convert("L").crop(_MIDDLE)
    is_washed_out = middle >= 0.6 and (_share(rest) < 0.05 or _percentile(tones, rest, 0.5) > _PALE)
    if burns_in_the_middle or is_washed_out:
        return "blown_out_view", middle
    contrast = max(ImageStat.Stat(image).stddev) / 255
    return ("blank_view", contrast) if contrast < _FLAT else None


def _share(mask: Image.Image) -> float:
    return ImageStat.Stat(mask).mean[0] / 255


def _percentile(band: Image.Image, mask: Image.Image, share: float) -> int:
    totals = list(accumulate(band.histogram(mask)))
    return next(level for level, total in enumerate(totals) if total >= share * totals[-1])
