"""What decoders do not tell: a video's real container and codec, and how many bits an image was stored with."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

_HEAD_BYTES = 64 * 1024
_MOST_BOXES = 10_000
_SAMPLE_TABLE = (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd")
_MP4_CODECS = {
    **dict.fromkeys((b"avc1", b"avc3"), "h264"),
    **dict.fromkeys((b"hvc1", b"hev1"), "hevc"),
    **dict.fromkeys((b"apco", b"apcs", b"apcn", b"apch", b"ap4h", b"ap4x"), "prores"),
    b"av01": "av1",
    b"vp09": "vp9",
    b"mp4v": "mpeg4",
    b"png ": "png",
    b"rle ": "qtrle",
}
_MATROSKA_CODECS = {
    b"V_MPEG4/ISO/AVC": "h264",
    b"V_MPEGH/ISO/HEVC": "hevc",
    b"V_MPEG4/ISO/ASP": "mpeg4",
    b"V_AV1": "av1",
    b"V_VP9": "vp9",
    b"V_VP8": "vp8",
    b"V_FFV1": "ffv1",
}
_EIGHT_BIT_H264_PROFILES = (66, 77, 88, 100)
_CODECS_WITHOUT_ALPHA = ("h264", "mpeg4")


@dataclass(frozen=True)
class VideoFormat:
    container: str | None = None
    codec: str | None = None
    bit_depth: int | None = None

    @property
    def alpha(self) -> bool | None:
        return False if self.codec in _CODECS_WITHOUT_ALPHA else None


def read_video_format(path: Path) -> VideoFormat:
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        if head.startswith(b"\x1aE\xdf\xa3"):
            codec = next((name for tag, name in _MATROSKA_CODECS.items() if tag in head), None)
            return VideoFormat("webm" if b"webm" in head[:64] else "mkv", codec)
        if head.startswith(b"RIFF") and head[8:12] == b"AVI ":
            return VideoFormat("avi")
        if head[4:8] not in (b"ftyp", b"moov", b"mdat", b"wide"):
            return VideoFormat()
        container = "mp4" if head[4:8] == b"ftyp" and head[8:10] != b"qt" else "mov"
        for description in _find_boxes(file, 0, path.stat().st_size, _SAMPLE_TABLE):
            if codec := _MP4_CODECS.get(description[12:16]):
                return VideoFormat(container, codec, _bit_depth(description))
        return VideoFormat(container)


def png_bit_depth(path: Path) -> int:
    """From the header, as Pillow reads 16-bit colour as 8-bit. A palette's entries have 8 bits however few it has."""
    with path.open("rb") as file:
        depth, color_type = file.read(26)[24:]
    return 8 if color_type == 3 else depth


def exr_bit_depth(path: Path) -> int | None:
    """That of the first channel: 16 for half floats, else 32."""
    with path.open("rb") as file:
        _, found, channels = file.read(_HEAD_BYTES).partition(b"channels\0chlist\0")
    pixel_type = channels[4:].partition(b"\0")[2][:1]
    return (16 if pixel_type == b"\x01" else 32) if found and pixel_type else None


def _find_boxes(file: IO[bytes], start: int, end: int, names: tuple[bytes, ...]) -> Iterator[bytes]:
    """The first bytes of each MP4 box at that path."""
    for _ in range(_MOST_BOXES):
        file.seek(start)
        if start + 8 > end:
            return
        size, name, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        content, size = (start + 16, long_size) if size == 1 else (start + 8, size or end - start)
        if size < 8:
            return
        if name == names[0] and len(names) > 1:
            yield from _find_boxes(file, content, min(start + size, end), names[1:])
        elif name == names[0]:
            file.seek(content)
            yield file.read(min(size, 1024))
        start += size


def _bit_depth(description: bytes) -> int | None:
    if len(avc := description.partition(b"avcC")[2]) > 1:
        return 8 if avc[1] in _EIGHT_BIT_H264_PROFILES else 10 if avc[1] == 110 else None
    if len(hevc := description.partition(b"hvcC")[2]) > 17:
        return 8 + (hevc[17] & 7)
    return None
