"""A scene that lacks a camera, light, its files or its materials."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from ...bridge.facts import ExternalFile, Facts, Material, Part
from ...bridge.findings import Finding, Severity
from ..checks.of_scene import light_sources

_DIMMEST_SKY = 0.1
"""Blender's default world, at 0.05, lights next to nothing."""
_SMALLEST_SHARE = 0.02
_MEND_PACK = "Use File > External Data > Pack Resources"


def find_stage_faults(facts: Facts) -> Iterator[Finding]:
    if not facts.subjects:
        yield Finding("empty_scene", "error", [], "Nothing in the scene renders.", "Add or unhide its objects.", 0)
    cameras = [part.name for part in facts.parts if part.camera]
    if facts.camera is None:
        message = "No camera is active." if cameras else "The scene has no camera."
        mend = "Select one and use View > Cameras > Set Active Object as Camera." if cameras else "Add one, and aim it."
        yield Finding("no_camera", "warning", cameras, message, mend, len(cameras))
    sky = 0.0 if facts.world is None or not facts.world.emits else facts.world.brightness
    if not light_sources(facts) and sky is not None and sky < _DIMMEST_SKY:
        message = f"Nothing lights the scene: no lamp, nothing that glows, and a world of brightness {sky:.2g}."
        yield Finding("no_light", "warning" if sky else "error", [], message, "Add lights, or a sky.", sky)


def find_file_faults(facts: Facts, *, travels_alone: bool) -> Iterator[Finding]:
    """`travels_alone` is for a bare .blend, which takes no files along."""
    needed = [file for file in facts.external_files if file.is_needed]
    if missing := [file for file in needed if file.state == "missing"]:
        mend = f"Use File > External Data > Find Missing Files. Then {_MEND_PACK[0].lower()}{_MEND_PACK[1:]}."
        message = f"Files that the scene needs are missing: {_listed(missing)}."
        yield Finding.about("missing_files", "error", _users(facts, missing), message, mend, value=len(missing))
    outside = [file for file in needed if file.state == "found" and (travels_alone or not file.lies_beside)]
    if outside:
        message = f"Files that are not packed, and will be lost when the scene is moved: {_listed(outside)}."
        severity: Severity = "note" if all(file.lies_beside for file in outside) else "warning"
        yield Finding.about(
            "unpacked_files", severity, _users(facts, outside), message, f"{_MEND_PACK}.", value=len(outside)
        )


def find_material_faults(facts: Facts) -> Iterator[Finding]:
    defaults = {material.name for material in facts.material_details if _is_untouched(material)}
    backdrop = set(facts.backdrop)  # plain grey is a fair choice for one
    solids = [part for part in facts.parts if part.extent and part.name not in backdrop and part.framing != "outside"]
    solids = [part for part in solids if part.type != "VOLUME"]
    solids.sort(key=lambda part: -(part.extent.length_m if part.extent else 0))
    if bare := [part.name for part in solids if _share(part, {None}) >= _SMALLEST_SHARE]:
        yield Finding.about(
            "missing_material", "warning", bare, "{names}: no material.", "Give each one.", value=len(bare)
        )
    if plain := [part.name for part in solids if _share(part, defaults) >= 0.5]:
        message, mend = "{names}: still Blender's default grey.", "Set the material's colour and roughness."
        yield Finding.about("default_material", "note", plain, message, mend, value=len(plain))


def _share(part: Part, materials: set[str] | set[None]) -> float:
    return sum(surface.share for surface in part.surfaces if surface.material in materials)


def _is_untouched(material: Material) -> bool:
    values = material.base_color, material.metallic, material.roughness, material.transmission
    is_default = values in (((0.8, 0.8, 0.8), 0, 0.5, 0), ((0.8, 0.8, 0.8), 0, 0.4, 0))  # with nodes, and without
    return is_default and not (material.emits or material.patterned)


def _listed(files: list[ExternalFile]) -> str:
    names = sorted({PurePosixPath(file.path.lstrip("/")).name for file in files})
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _users(facts: Facts, files: list[ExternalFile]) -> list[str]:
    images = {file.name for file in files if file.kind == "image"}
    materials = {
        material.name
        for material in facts.material_details
        if material.tree and any(node.settings.get("image") in images for node in material.tree.nodes)
    }
    return [part.name for part in facts.parts if _share(part, materials)]
