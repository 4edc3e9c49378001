"""Measures of the scene as a whole. Each reads `Facts`."""

from ...benchmark_data.motion_checks import CHECKS
from ...bridge.facts import Facts
from ..motion import verdict_on
from .measure import Absent, Measure, Unknown, known

_ENGINES = {"CYCLES": "Cycles", "BLENDER_WORKBENCH": "Workbench"}


def engine_name(facts: Facts) -> str:
    return "EEVEE" if "EEVEE" in facts.engine else _ENGINES.get(facts.engine, facts.engine)


def light_sources(facts: Facts) -> int:
    glowing = {material.name for material in facts.material_details if material.emits}
    return sum(
        bool(part.light.power > 0 and any(part.light.color))
        if part.light
        else any(surface.material in glowing for surface in part.surfaces)
        for part in facts.parts
        if part.rendered
    )


def _missing_files(facts: Facts) -> int:
    """A file outside the submission counts as missing, or the verdict would depend on the evaluator's disk."""
    unpacked = (file for file in facts.external_files if file.is_needed and file.state != "packed")
    return sum(file.state == "missing" or not file.lies_beside for file in unpacked)


def _node_types(facts: Facts) -> list[str]:
    trees = [*(material.tree for material in facts.material_details), *facts.node_groups]
    trees.append(facts.world.tree if facts.world else None)
    return sorted({node.type for tree in trees if tree for node in tree.nodes})


def _motion(check: str) -> Measure:
    def read(facts: Facts) -> bool | Unknown:
        if (found := verdict_on(check, facts.motion_checks or ())) is None:
            return Unknown(
                "the motion was not checked" if facts.motion_checks is None else "nothing in it calls for that"
            )
        return found[0]

    return Measure(read, "flag")


MOTION_MEASURES = {f"motion_{check}": _motion(check) for check in CHECKS}
SCENE_MEASURES: dict[str, Measure] = {
    "engine": Measure(engine_name, "text", choices=("cycles", "eevee", "workbench")),
    "samples": Measure(lambda facts: known(facts.render.samples, "the engine has no samples")),
    "denoising": Measure(lambda facts: facts.render.denoising, "flag"),
    "transparent": Measure(lambda facts: facts.render.transparent, "flag"),
    "motion_blur": Measure(lambda facts: facts.render.motion_blur, "flag"),
    "view_transform": Measure(lambda facts: facts.render.view_transform, "text"),
    "width": Measure(lambda facts: facts.resolution[0], unit="px"),
    "height": Measure(lambda facts: facts.resolution[1], unit="px"),
    "fps": Measure(lambda facts: facts.fps, unit="fps"),
    "frames": Measure(lambda facts: facts.frame_range[1] - facts.frame_range[0] + 1),
    "duration": Measure(lambda facts: facts.animation.duration_s, unit="s"),
    "triangles": Measure(lambda facts: facts.triangles),
    "materials": Measure(lambda facts: len(facts.material_details)),
    "image_textures": Measure(lambda facts: sum(file.is_texture for file in facts.external_files)),
    "node_types": Measure(_node_types, "list"),
    "missing_files": Measure(_missing_files),
    "light_sources": Measure(light_sources),
    "sky": Measure(
        lambda facts: facts.world.sky if facts.world else Absent("the scene has no world"),
        "text",
        choices=("color", "image", "procedural"),
    ),
    "units": Measure(lambda facts: facts.units.system, "text", choices=("metric", "imperial", "none")),
    "rigid_body_steps": Measure(
        lambda facts: facts.physics.rigid_body_steps_per_second or Absent("the scene has no rigid bodies")
    ),
    **MOTION_MEASURES,
}
