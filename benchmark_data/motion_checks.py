"""The measured checks of motion, which are a Code4D task's criteria."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MotionCheck:
    demand: str
    mend: str
    is_physics: bool = True
    """A clip counts toward the failure rate if one of these fails."""


CHECKS = {
    "changes": MotionCheck("Something changes, the camera aside.", "Animate or simulate something.", False),
    "mechanism": MotionCheck(
        "A solver makes the motion, to the last frame.", "Simulate it, over the whole frame range.", False
    ),
    "cache": MotionCheck("Each simulation's bake is there and up to date.", "Bake it.", False),
    "visible": MotionCheck(
        "What moves is in view for half of the clip or more.", "Aim the camera, or clear its view.", False
    ),
    "blow_up": MotionCheck(
        "Nothing explodes, jumps or leaves the scene.",
        "Give it a collider, more substeps, and a start that overlaps nothing.",
    ),
    "interpenetration": MotionCheck(
        "Nothing stays inside anything else.", "Give both a collision shape that fits their meshes."
    ),
    "tunnelling": MotionCheck(
        "Nothing passes through a surface.",
        "Make that a passive rigid body, or for cloth and particles a Collision. If it is, thicken it or add substeps.",
    ),
    "support": MotionCheck(
        "What lies still rests on something.", "Let it fall onto a visible collider that fits its mesh."
    ),
    "gravity": MotionCheck("Things fall as gravity has them.", "Simulate the fall, at full gravity and normal speed."),
    "energy": MotionCheck(
        "Bodies gain no energy from nowhere.", "Keep bounciness below 1, and let nothing overlap at the start."
    ),
    "settling": MotionCheck("What has fallen comes to rest.", "Add friction and damping, or let it fall sooner."),
    "rolling": MotionCheck(
        "Round things roll without slipping.", "Raise the friction of both, or turn it by its distance over its radius."
    ),
    "deformation": MotionCheck(
        "Roots hold, stretching is bounded, and a pulse is steady.", "Pin its base, stiffen it, or even out its beat."
    ),
    "flow": MotionCheck(
        "Water and sand go down, smoke and steam go up, and liquid keeps its volume.",
        "Check its gravity weight and its starting velocity.",
    ),
    "light": MotionCheck(
        "The sun and the light rise and fall in order.",
        "Key the sun's rotation and strength, and the sky with them.",
        False,
    ),
}
