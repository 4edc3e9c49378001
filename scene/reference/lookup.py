"""Answering a query about the API."""

import bpy

from ...bridge.errors import RequestError
from ...bridge.reference import LookUpApi
from . import rna
from .names import nearest, sentences, suggestion
from .pages import page
from .paths import Place, follow, parse
from .removals import former_owner, removal
from .search import search

_MOST_RESULTS = 15
_MOST_ALTERNATIVES = 5
_EXAMPLES = "Give a type (Object), a path (scene.render.engine), an operator (bpy.ops.mesh.bevel) or other words."


def look_up_api(request: LookUpApi) -> str:
    query = request.query.strip().strip("`")
    steps = parse(query)
    if steps and (end := follow(steps)):
        place, left = end
        if not left:
            return page(place)
        raise RequestError(_dead_end(place, str(left[0])))
    if found := search(query, _MOST_RESULTS):
        return "\n".join([sentences(_removal_of(query), "Best matches; look one up for details:"), *map(str, found)])
    near = nearest(query, rna.all_structs())
    raise RequestError(sentences(f"Nothing in Blender's API matches {query!r}.", suggestion(near), _EXAMPLES))


def _dead_end(place: Place, name: str) -> str:
    near = nearest(name, place.member_names())
    if place.is_operator:
        advice = removal(f"{place.name}.{name}".removeprefix("bpy.ops."))
    else:
        advice = removal(name, place.struct)
    elsewhere = [entry.path for entry in search(name, _MOST_ALTERNATIVES)]
    return sentences(
        f"{place.name} has no {name!r} in Blender {bpy.app.version_string}.",
        advice or suggestion(near),
        f"Elsewhere: {', '.join(elsewhere)}." if elsewhere and not advice else "",
        "" if advice else f"Look up {place.name.partition(' ')[0]} for all that it has.",
    )


def _removal_of(name: str) -> str:
    struct = rna.all_structs().get(former_owner(name) or "")
    if struct is None:
        return removal(name)
    return "" if name in Place(struct.identifier, struct).member_names() else removal(name, struct)
