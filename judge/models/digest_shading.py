"""Materials and the world, for a model."""

from collections import Counter, defaultdict
from typing import Any

from ...bridge.facts import Facts, Material, Node, NodeTree, World
from ...common.listing import some
from ..figures import figure, point
from .digest_words import quoted

_OUTPUTS = ("ShaderNodeOutput", "NodeGroupOutput", "CompositorNodeComposite", "CompositorNodeOutputFile")
_ALWAYS = ("Base Color", "Color", "Metallic", "Roughness", "Strength", "Density")
_UNLESS = {
    "Transmission Weight": 0,
    "IOR": 1.5,
    "Alpha": 1,
    "Anisotropic": 0,
    "Anisotropy": 0,
    "Coat Weight": 0,
    "Subsurface Weight": 0,
    "Sheen Weight": 0,
    "Emission Strength": 0,
}
_LINKS_SHOWN = (*_ALWAYS, *_UNLESS, "Emission Color", "Normal")
_SHADERS = ("Bsdf", "Emission", "Background", "Volume", "SubsurfaceScattering")
_SHADERS_SHOWN, _KINDS_SHOWN, _IMAGES_SHOWN = 3, 7, 3


def material_lines(facts: Facts) -> list[str]:
    """Those that most objects show come first, and those that read the same share a line."""
    users = Counter(surface.material for part in facts.parts for surface in part.surfaces)
    alike = defaultdict(list)
    for material in sorted(facts.material_details, key=lambda each: (-users[each.name], each.name)):
        unseen = "" if users[material.name] else " (on nothing that renders)"
        alike[_material(material) + unseen].append(quoted(material.name))
    return [f"{some(names, 3)}: {words}" for words, names in alike.items()]


def world_in_words(world: World | None) -> str:
    if world is None:
        return "none"
    sky = {"color": "plain colour", "image": "lit by an image", "procedural": "procedural"}[world.sky]
    traits = [sky, *["gives no light"] * (not world.emits), *["with a volume"] * world.volume]
    return ", ".join(traits) + (f"; {_tree(world.tree, emits=True)}" if world.tree else "")


def wired_nodes(tree: NodeTree) -> list[Node]:
    """The outputs, and the nodes that lead to one."""
    sources = defaultdict(list)
    for source, target, _ in _links(tree):
        sources[target].append(source)
    pending = [node.name for node in tree.nodes if node.type.startswith(_OUTPUTS)]
    reached = set()
    while pending:
        if (name := pending.pop()) not in reached:
            reached.add(name)
            pending += sources[name]
    return [node for node in tree.nodes if node.name in reached]


def _links(tree: NodeTree) -> list[tuple[str, str, str]]:
    """From which node, to which node, and into which of its inputs."""
    names = {node.name for node in tree.nodes}
    ends = (link.partition(" -> ") for link in tree.links)
    return [(_split(source, names)[0], *_split(target, names)) for source, _, target in ends]


def _split(end: str, names: set[str]) -> tuple[str, str]:
    """Both a node's name and its socket's may have dots in them."""
    dots = [place for place, character in enumerate(end) if character == "."] or [len(end)]
    place = next((dot for dot in reversed(dots) if end[:dot] in names and not end[dot + 1 :][:1].isdigit()), dots[-1])
    return end[:place], end[place + 1 :]


def _material(material: Material) -> str:
    if material.tree is None:
        return f"no nodes, colour {point(material.base_color or (), 2)}"
    return _tree(material.tree, emits=material.emits)


def _tree(tree: NodeTree, *, emits: bool) -> str:
    nodes = [node for node in wired_nodes(tree) if not node.type.startswith(_OUTPUTS)]
    linked = {(target, socket) for _, target, socket in _links(tree)}
    shaders = [node for node in nodes if _kind(node).startswith(_SHADERS)]
    others = [_kind(node) for node in nodes if not _kind(node).startswith(_SHADERS)]
    others = sorted(set(others), key=lambda kind: (not kind.startswith("Tex"), kind))
    images = sorted({quoted(str(node.settings["image"])) for node in nodes if "image" in node.settings})
    clauses = (
        some([_shader(node, linked, emits) for node in shaders], _SHADERS_SHOWN, " + "),
        others and f"through {some(others, _KINDS_SHOWN)}",
        images and f"images {some(images, _IMAGES_SHOWN)}",
    )
    return "; ".join(clause for clause in clauses if isinstance(clause, str) and clause) or "no shader is connected"


def _shader(node: Node, linked: set[tuple[str, str]], emits: bool) -> str:
    values = {name: node.inputs[name] for name in _ALWAYS if name in node.inputs}
    values |= {name: node.inputs[name] for name, usual in _UNLESS.items() if node.inputs.get(name, usual) != usual}
    if not emits:
        values.pop("Emission Strength", None)
    elif "Emission Strength" in values and "Emission Color" in node.inputs:
        values["Emission Color"] = node.inputs["Emission Color"]
    words = [f"{_short(name)} {_value(value)}" for name, value in values.items()]
    if fed := [_short(name) for name in _LINKS_SHOWN if (node.name, name) in linked]:
        words.append(f"{'/'.join(fed)} from nodes")
    return f"{_kind(node)} {', '.join(words)}".rstrip()


def _kind(node: Node) -> str:
    """An add-on's node may call its type anything."""
    kind = node.type.removeprefix("ShaderNode")
    return kind if kind.isascii() and kind.isalnum() and len(kind) < 30 else quoted(kind, 30)


def _short(name: str) -> str:
    return name.lower().removesuffix(" weight").removeprefix("base ")


def _value(value: Any) -> str:
    if isinstance(value, list):
        return point((each or 0 for each in value[:3]), 2)
    return figure(value, 3) if isinstance(value, int | float) else "unknown"
