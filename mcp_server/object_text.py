"""One object, in words."""

from collections.abc import Iterator

from ..bridge.facts import Material, Part
from ..bridge.queries import Channel, ObjectDetails, StackItem
from ..common.listing import some
from ..judge.fact_words import camera_in_words, light_in_words
from ..judge.figures import assignments, counted, figure, percent, point, size_and_bounds, unit_name

_NAMES_SHOWN, _LINES_SHOWN = 20, 24


def object_lines(details: ObjectDetails) -> Iterator[str]:
    part = details.part
    yield f"{part.name}: {part.type.lower()}, {_visibility(details)}."
    yield from _place(details)
    if part.camera:
        yield f"Camera: {camera_in_words(part.camera)}. In frame: {some(part.camera.in_frame, 8) or 'nothing'}"
    if part.light:
        yield f"Light: {light_in_words(part.light)}"
    if details.data:
        yield f"Data: {assignments(details.data)}"
    names = {
        "Parent": [part.parent] if part.parent else [],
        "Children": details.children,
        "Collections": part.collections,
        "UV maps": part.uv.names if part.uv else [],
        "Shape keys": part.shape_keys,
        "Bones": part.rig.bones if part.rig else [],
        "Physics": part.physics,
    }
    yield from (f"{title}: {some(items, _NAMES_SHOWN)}" for title, items in names.items() if items)
    sections = {
        "Materials": _materials(details.materials, part),
        "Modifiers (settings not at their defaults)": list(map(stack_item_in_words, details.modifiers)),
        "Constraints": list(map(stack_item_in_words, details.constraints)),
        "Keys (angles in radians)": list(map(channel_in_words, details.channels)),
        "NLA strips": details.strips,
        "Drivers": details.drivers,
    }
    indent = "\n  "
    yield from (f"{title}:{indent}{some(items, _LINES_SHOWN, indent)}" for title, items in sections.items() if items)


def _visibility(details: ObjectDetails) -> str:
    words = ["visible" if details.visible else "hidden in the viewport"]
    words.append("renders" if details.part.rendered else "does not render")
    if details.unseen_by:
        words.append(f"unseen by {', '.join(details.unseen_by)} rays")
    return ", ".join(words)


def _place(details: ObjectDetails) -> Iterator[str]:
    part, metres = details.part, details.metres_per_unit
    if part.extent:
        yield f"Size: {size_and_bounds(part.extent, metres)}"
        instances = f" in {part.instances:,} instances" if part.instances > 1 else ""
        is_bare = details.modifiers and not (details.visible or part.rendered)
        caveat = " (modifiers may be left out while it is hidden)" if is_bare else ""
        yield f"Evaluated: {counted(part.extent.triangles, 'triangle')}{instances}{caveat}"
    elif part.type in ("MESH", "CURVE", "FONT", "SURFACE"):
        yield "Size: none, as it shows no faces."
    if details.with_children:
        yield f"With its children: {size_and_bounds(details.with_children, metres)}"
    location = f"{point(value / metres for value in part.location_m)} {unit_name(metres)}"
    yield f"World: location {location}, rotation {point(part.rotation_degrees)} degrees, scale {point(part.scale)}"
    if part.parent or details.constraints or "rotation_euler" not in details.local_transform:
        yield f"Own properties: {assignments(details.local_transform)}"


def _materials(materials: list[Material], part: Part) -> list[str]:
    shares = {surface.material: surface.share for surface in part.surfaces}
    lines = [_material(material, shares.get(material.name, 0.0) if shares else 1.0) for material in materials]
    return [*lines, f"none on {percent(shares[None])} of its surface"] if None in shares else lines


def _material(material: Material, share: float) -> str:
    values = {"metallic": material.metallic, "roughness": material.roughness, "transmission": material.transmission}
    words = [f"colour {point(material.base_color, 3) if material.base_color else 'from nodes'}"]
    words += [f"{name} {'from nodes' if value is None else figure(value, 3)}" for name, value in values.items()]
    nodes = material.tree.nodes if material.tree else []
    if material.emits:
        strengths = [node.inputs.get("Strength" if "Emission" in node.type else "Emission Strength") for node in nodes]
        words.append("emits" + "".join(f" at strength {figure(each)}" for each in strengths if each))
    if material.patterned:
        textures = [
            node.settings.get("image") or node.type.removeprefix("ShaderNode") for node in nodes if "Tex" in node.type
        ]
        words.append(f"patterned ({some(list(dict.fromkeys(textures)), 5) or 'by an attribute'})")
    where = "" if share == 1 else f" ({percent(share)} of its surface)"
    return f"{material.name}{where}: {', '.join(words)}"


def stack_item_in_words(item: StackItem) -> str:
    return f"{item.name} ({item.type}){': ' if item.settings else ''}{assignments(item.settings)}"


def channel_in_words(channel: Channel) -> str:
    (start, end), (first, last), (least, most) = channel.frames, channel.values, channel.value_range
    words = [f"{figure(first, 5)} at frame {start:g}"]
    if channel.keys > 1:
        words = [f"{channel.keys} keys", f"{words[0]} to {figure(last, 5)} at {end:g}"]
    if least < min(first, last) or most > max(first, last):
        words.append(f"ranging from {figure(least, 5)} to {figure(most, 5)}")
    return f"{channel.path}: {', '.join(words + channel.traits)}"
