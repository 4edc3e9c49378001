"""Which of the author's images a judge sees.

The official evaluator drops any image whose name looks auxiliary, `transmission_final.png` among them. Here a name
only decides the order, and only what is known to be a texture or an input is left out.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath

from .outputs import Output

MOST_IMAGES = 10
_SHOWN_FORMATS = ("png", "jpeg", "webp", "tiff", "bmp", "tga", "gif")
_LONG_SEQUENCE, _KEPT_OF_A_SEQUENCE = 8, 6
_AUXILIARY = re.compile(
    r"(?<![a-z])(tex|textures?|maps|matcaps?|materials?|thumb(nail)?s?|cache|baked?|hdris?|lightmaps|uvs?|uvmap|masks?"
    r"|previews?|albedo|ao|basecolor|bump|diffuse|disp(lacement)?|emission|gloss|height|metal(lic|ness)|normal(gl|dx)?"
    r"|opacity|roughness|specular|transmission|diag|oidn|denoise|debug|test|draft)(?![a-z])"
)


def choose_images(outputs: Iterable[Output], resolution: tuple[int, int]) -> list[Output]:
    """Likeliest final image first. `resolution` is the one that the project is set to render."""
    images = [each for each in outputs if each.is_result and each.format in _SHOWN_FORMATS and each.width]

    def rank(entry: tuple[Output, bool]) -> tuple[object, ...]:
        image, is_frame = entry
        path = PurePosixPath(image.path.lower())
        looks_auxiliary = path.name.startswith("_") or bool(_AUXILIARY.search(str(path)))
        pixels = (image.width or 0) * (image.height or 0)
        is_full_size = (image.width, image.height) == resolution
        return not is_full_size, is_frame, looks_auxiliary and "final" not in path.stem, -pixels, len(path.parts)

    return [image for image, _ in sorted(_thin_sequences(images), key=rank)[:MOST_IMAGES]]


def evenly(count: int, wanted: int) -> list[int]:
    """At most `wanted` indices below `count`, from the first to the last."""
    return sorted({round(step * (count - 1) / (wanted - 1)) for step in range(wanted)})


def _thin_sequences(images: Sequence[Output]) -> list[tuple[Output, bool]]:
    """Each image that stays, and whether it is a frame of a long sequence."""
    sequences = defaultdict(list)
    for image in images:
        stem = str(PurePosixPath(image.path).with_suffix(""))
        prefix = stem.rstrip("0123456789")
        sequences[prefix, prefix != stem].append((int(stem[len(prefix) :] or 0), image))
    kept = []
    for _, members in sorted(sequences.items()):
        members.sort(key=lambda member: member[0])
        is_long = len(members) >= _LONG_SEQUENCE
        chosen = evenly(len(members), _KEPT_OF_A_SEQUENCE) if is_long else range(len(members))
        kept += [(members[index][1], is_long) for index in chosen]
    return kept
