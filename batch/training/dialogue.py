"""Messages as trainers take them: plain text, with an `<image>` for each picture."""

import io
import math
import re
from collections.abc import Sequence
from typing import Any

from PIL import Image

Message = dict[str, Any]
IMAGE = "<image>"
_PLACEHOLDER = re.compile(r"<(image|video|audio)>")
_MOST_PIXELS, _PATCH = 401_408, 28


def message(role: str, text: str, images: Sequence[Any] = ()) -> Message:
    """Words that only look like a placeholder are not left to be taken for one."""
    content = _PLACEHOLDER.sub(r"<\1 >", text).encode("utf-8", "backslashreplace").decode()
    return {"role": role, "content": content + f"{IMAGE} " * len(images), "images": list(images)}


def in_parts(said: Message) -> Message:
    """With its pictures within its content, as a processor's chat template wants them."""
    if not said["images"]:
        return {"role": said["role"], "content": said["content"]}
    text = {"type": "text", "text": said["content"].replace(f"{IMAGE} ", "")}
    return {"role": said["role"], "content": [text, *({"type": "image", "image": each} for each in said["images"])]}


def as_jpeg(image: Image.Image) -> bytes:
    """At upstream's size and quality."""
    if (excess := image.width * image.height / _MOST_PIXELS) > 1:
        width, height = (max(_PATCH, int(side / math.sqrt(excess)) // _PATCH * _PATCH) for side in image.size)
        image = image.resize((width, height), Image.Resampling.LANCZOS)
    image.convert("RGB").save(content := io.BytesIO(), "JPEG", quality=95)
    return content.getvalue()
