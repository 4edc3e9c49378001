"""The check language in a few words for each key and measure, for a model that is to write it."""

from collections.abc import Mapping
from itertools import groupby

from pydantic import BaseModel

from .measure import Measure
from .of_objects import OBJECT_MEASURES
from .of_outputs import OUTPUT_MEASURES
from .of_scene import MOTION_MEASURES, SCENE_MEASURES
from .schema import OBJECT_TYPES, Check, Role, Selector

_CHECK = {
    "of": 'a selector. A text such as "subject" is short for {"role": "subject"}',
    "expect": "measures and their expected values, which all have to hold",
    "each": "true tests each selected thing by itself. Otherwise objects are measured together, as one, and of several"
    " files one that meets everything is enough",
    "at_height": 'only with "of": "subject", and diameter, length or breadth: cut it this far above its lowest point',
    "settles": "true if passing all of the criterion's checks proves the whole criterion",
    "when": 'a precondition, with its own "of" and "expect". Unless it holds, the check decides nothing',
    "note": "a few words on what is tested, shown with the result",
}
_SELECTOR = {
    "role": "where to start. subject is what the scene is of, less floors and backdrops: in a street or a room, nearly"
    " everything. camera is the active one. objects, the default, is all that render, with cameras, rigs and empties."
    " scene takes no other key. image, video and output (any file) are delivered files, and take only name and where",
    "plays": "start from a role that you declared, instead. It goes with by, where and pick",
    "name": "so named. If nothing is, the check decides nothing",
    "material": "with a material so named",
    "collection": "in a collection so named",
    "type": f"of a type, or any of a list: {', '.join(OBJECT_TYPES)}",
    "by": "with material, the faces of each material count as a thing of their own, so that joined parts are found",
    "where": "keep those that meet these expected values. If none does, count is 0 and other measures decide nothing",
    "pick": "keep one",
}
_ROLE = {
    "description": "how to tell it from everything else, and which parts belong to it. Leave out the values to check",
    "names": "whole names that a builder might give to all of it, in English and in the brief's language. Case, numbers"
    " and punctuation are ignored. They only save a question, so list none that might be just a part of it",
    "several": "true if there may be more than one",
    "where": "loose expected values that an object so named has to meet, to be taken without a question",
}
_OBJECTS = {
    "width depth height": "of the box along world X, Y and Z. A camera's height is above z = 0",
    "bottom top": "lowest and highest world z",
    "off_centre": "from the box's centre to the Z axis",
    "length breadth": "long and short side of the footprint, however it is turned. Only for the whole subject or for a"
    " thing that is one object: otherwise they decide nothing",
    "diameter": "length and breadth at once",
    "gap": "of the whole subject only: the widest gap between its pieces, 0 if all touch",
    "triangles instances shape_keys bones materials": "totals",
    "in_frame": "each object's box reaches into the camera's frame",
    "modifiers constraints physics": "Blender's type names, such as ARRAY, TRACK_TO, CLOTH, RIGID_BODY_ACTIVE",
    "uv_mapped uv_overlap": "of each object",
    "metallic roughness transmission": "0 to 1, of EACH object's main material. Decides nothing if nodes drive it",
    "emits patterned": "EACH object's main material glows; is fed by a texture, coordinates or an attribute",
    "animated": "any has keys or drivers of its own. False for what only follows a parent or a constraint",
    "moves": "each moves as a whole, by whatever means",
    "turn_x turn_y turn_z": "each one's total turn about a world axis, unsigned. A loop includes its closing step",
    "turn_speed_variation travel_speed_variation": "fastest less slowest over the mean: 0 is constant",
    "travel": "the length of each one's path",
    "loops": "the last frame leads back to the first",
    "loop_seam": "that step over its neighbours: 1 is seamless, 0 shows a pose twice",
    "projection depth_of_field f_stop": "of a camera",
    "lens equivalent_lens": "as set; as on a 36 mm sensor",
    "pitch": "a camera's angle below the horizon, negative when it looks up. Lens shift does not count",
    "azimuth": "the side a camera looks from, -180 to 180: 0 is -Y and 90 is +X. A build's front may face any way",
    "roll": "the tilt of a camera's horizon",
    "subject_in_frame subject_frame_fill": "of a camera: how much of the subject it sees; how much frame that spans",
    "light_type power light_size": "of each light",
    "light_pitch": "how far below the horizon a light shines",
}
_SCENE = {
    "engine samples denoising transparent motion_blur view_transform width height": "render settings",
    "fps frames duration": "of the frame range",
    "triangles materials image_textures": "totals",
    "node_types": "in materials, the world and node groups, such as ShaderNodeVolumeScatter",
    "missing_files": "files that it needs and that were not delivered",
    "light_sources": "lights and glowing objects",
    "sky": "what feeds the world. An HDRI is an image",
    "units": "the unit system",
    "rigid_body_steps": "a second",
    " ".join(MOTION_MEASURES): "true if that measured check of the animation's physics passes",
}
_FILES = {
    "format": "by content: png, jpeg, exr, mp4, webm and so on. It fails if the file cannot be read",
    "bytes width height aspect bit_depth": "aspect is width over height, and depth is bits a channel",
    "alpha transparent": "it has an alpha channel; that hides something",
    "codec fps frames duration": "of a video, whose codec is h264, hevc, vp9, av1, prores and so on",
}
KEYS: dict[str, tuple[type[BaseModel], dict[str, str]]] = {
    "a check": (Check, _CHECK),
    "a selector": (Selector, _SELECTOR),
    "a role": (Role, _ROLE),
}
MEASURES = {
    "objects, cameras and lights": (OBJECT_MEASURES, _OBJECTS),
    "the scene": (SCENE_MEASURES, _SCENE),
    "delivered files": (OUTPUT_MEASURES, _FILES),
}


def describe_language() -> str:
    """It walks the schema and the tables of measures, so a new key without a meaning here is a KeyError."""
    sections = [f"Keys of {what}:\n{_keys(*entry)}" for what, entry in KEYS.items()]
    sections += [f"Measures of {what}:\n{_measures(*entry)}" for what, entry in MEASURES.items()]
    return "\n\n".join(sections)


def _keys(model: type[BaseModel], meanings: Mapping[str, str]) -> str:
    lines = []
    for key, shape in model.model_json_schema()["properties"].items():
        choices = [choice for option in shape.get("anyOf", [shape]) for choice in option.get("enum", ())]
        lines.append(f"- {key}{_bracketed(' | '.join(choices))}: {meanings[key]}")
    return "\n".join(lines)


def _measures(measures: Mapping[str, Measure], meanings: Mapping[str, str]) -> str:
    places = {name: place for place, names in enumerate(meanings) for name in names.split()}
    lines = []
    for place, names in groupby(sorted(measures, key=places.__getitem__), places.__getitem__):
        listed = ", ".join(name + _bracketed(_kind(measures[name])) for name in names)
        lines.append(f"- {listed}: {list(meanings.values())[place]}")
    return "\n".join(lines)


def _kind(measure: Measure) -> str:
    return " | ".join(measure.choices) or (measure.unit if measure.type == "number" else measure.type)


def _bracketed(words: str) -> str:
    return f" ({words})" if words else ""
