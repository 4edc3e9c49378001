"""A shape as a GLB file."""

import json
import struct
from typing import Any

from .shapes import Shape

_FLOAT, _VERTICES = 5126, 34962


def as_glb(name: str, shape: Shape) -> bytes:
    """It has no normals, which means flat shading."""
    binary = b""
    parts: dict[str, list[Any]] = {"bufferViews": [], "accessors": [], "materials": []}
    for number, (colour, faces) in enumerate(shape.faces.items()):
        fans = [(face[0], face[n - 1], face[n]) for face in faces for n in range(2, len(face))]
        points = [(x, z, -y) for triangle in fans for x, y, z in triangle]
        packed = struct.pack(f"<{3 * len(points)}f", *(each for point in points for each in point))
        axes = list(zip(*struct.iter_unpack("<3f", packed), strict=True))
        bounds = {"min": list(map(min, axes)), "max": list(map(max, axes))}
        surface = {"baseColorFactor": [*_linear(colour), 1], "metallicFactor": 0, "roughnessFactor": 0.85}
        parts["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(binary), "byteLength": len(packed), "target": _VERTICES}
        )
        parts["accessors"].append(
            {"bufferView": number, "componentType": _FLOAT, "count": len(points), "type": "VEC3"} | bounds
        )
        parts["materials"].append({"name": f"{name} {colour}", "pbrMetallicRoughness": surface})
        binary += packed
    primitives = [{"attributes": {"POSITION": number}, "material": number} for number in range(len(shape.faces))]
    document = {
        "asset": {"version": "2.0", "generator": "Worldwright"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": name, "mesh": 0}],
        "meshes": [{"name": name, "primitives": primitives}],
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document | parts).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def _linear(colour: str) -> list[float]:
    return [round(((each / 255 + 0.055) / 1.055) ** 2.4, 4) for each in bytes.fromhex(colour)]
