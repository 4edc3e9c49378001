"""The text that describes a place in the API."""

import inspect
from collections.abc import Iterator
from typing import Any

import bpy

from . import rna
from .names import listed, sentences
from .paths import Place
from .wording import accepted, default, docstring, property_line, shown, signature

_ENUM_VALUES_IN_A_LIST = 12
_MOST_EXPLAINED_VALUES = 16
_MOST_NAMES = 300
_MOST_EXPLAINED_KEYWORDS = 30


def page(place: Place) -> str:
    if place.is_operator:
        lines = _operator(place)
    elif isinstance(place.member, bpy.types.Function):
        lines = _function(place)
    elif place.member:
        lines = _property(place)
    elif place.struct:
        lines = _struct(place.struct, place.value)
    else:
        lines = _python(place)
    return "\n".join(filter(None, lines))


def _struct(struct: bpy.types.Struct, live: Any) -> Iterator[str]:
    name, bases = struct.identifier, rna.bases(struct)
    yield f"{name}: {struct.description or struct.name}"
    if bases:
        yield f"Bases, whose members are not repeated here: {', '.join(bases)}"
    if "Node" in bases:
        yield "For its sockets, call describe_node_type."
    if "ID" not in bases and (holders := _holders(name)):
        yield f"Reached by: {listed(holders, 4)}"
    if kinds := rna.subtypes(name):
        yield f"Subtypes: {listed(kind.identifier for kind in kinds)}"
    if properties := rna.own_properties(struct):
        yield f"Properties ({name}.<name> gives the meaning and every value):"
        yield from (property_line(each, live, _ENUM_VALUES_IN_A_LIST) for each in properties)
    if functions := rna.own_functions(struct):
        yield "Functions:"
        yield from map(signature, functions)
    python_class = getattr(bpy.types, name, object)
    added = {*rna.public_names(python_class)} - {*dir(python_class.__base__), *struct.properties.keys()}
    if added := added - {*struct.functions.keys()}:
        yield f"Also: {listed(sorted(added), _MOST_NAMES)}"


def _holders(name: str) -> list[str]:
    return [
        f"{struct.identifier}.{each.identifier}"
        for struct in rna.all_structs().values()
        for each in rna.own_properties(struct)
        if each.type in ("POINTER", "COLLECTION")
        if name in (each.fixed_type.identifier, each.srna and each.srna.identifier)
    ]


def _property(place: Place) -> Iterator[str]:
    prop = place.member
    sample = place.owner or rna.scene_setting(place.owner_struct)
    yield place.name + property_line(prop, sample).removeprefix(prop.identifier)
    yield prop.description or prop.name
    if place.owner is not None and prop.subtype != "PASSWORD":
        yield f"Now: {_contents(place.value) if place.is_collection else shown(place.value)}"
    if prop.type == "ENUM" and len(values := rna.enum_values(prop, sample)) <= _MOST_EXPLAINED_VALUES:
        explained = [item for item in prop.enum_items_static if item.description and item.identifier in values]
        yield from (f"{item.identifier!r}: {item.description}" for item in explained)
    if place.struct:
        yield from _struct(place.struct, None if place.is_collection else place.value)


def _contents(collection: Any) -> str:
    names = collection.keys() if len(collection) <= _MOST_NAMES else []
    return listed(names, quoted=True) if names else f"{len(collection):,} items"


def _function(place: Place) -> Iterator[str]:
    function = place.member
    title, _, others = place.name.partition(" ")
    yield sentences(title + signature(function).removeprefix(function.identifier), others)
    yield function.description
    for each in function.parameters:
        yield _explained(f"{'returns ' if each.is_output else ''}{each.identifier}: {accepted(each)}", each)


def _explained(line: str, prop: bpy.types.Property) -> str:
    return f"{line}. {prop.description}" if prop.description else line


def _operator(place: Place) -> Iterator[str]:
    if place.struct is None:
        yield f"{place.name}: {listed(place.member_names(), _MOST_NAMES)}"
        return
    yield f"{place.name}: {place.struct.description or place.struct.name}"
    keywords = rna.keywords(place.struct)
    yield "Keywords:" if keywords else "It takes no keywords."
    for each in keywords:
        line = f"{each.identifier}: {accepted(each)}" + (f", default {default(each)}" if default(each) else "")
        if each.type == "POINTER":  # a step of a macro
            line = f"{each.identifier}: dict of {listed((key.identifier for key in rna.keywords(each.fixed_type)), 30)}"
        yield line if len(keywords) > _MOST_EXPLAINED_KEYWORDS else _explained(line, each)


def _python(place: Place) -> Iterator[str]:
    thing = place.value
    if thing is None or isinstance(thing, str | int | float | list | set) or type(thing) is tuple:
        yield f"{place.name}: {shown(thing)}"
        return
    yield place.name + (str(inspect.signature(thing)) if inspect.isfunction(thing) else "")
    yield docstring(thing)
    if thing is bpy.types:
        yield "Too many to list: search with words instead."
    elif inspect.ismodule(thing) or inspect.isclass(thing) or thing is bpy.app:
        names = rna.public_names(thing)
        yield f"Members ({place.name}.<name> describes one): {listed(names, _MOST_NAMES)}"
