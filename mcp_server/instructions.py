"""What a client's model is told before it sees any tool."""

from ..bridge.requests import BlenderInfo
from .workshop import Workshop

LOOP = """\
Build, see, check and score Blender scenes.
1. For a task: list_tasks, then load_task. Without one, the tools work on the open scene.
2. Build in small steps with execute_blender_code, at real size in metres. Names persist, and a failed call is \
rolled back. find_examples has tested recipes; bpy_api_lookup and describe_node_type know this Blender's API.
3. After each step: look at it, measure the numbers that the brief states, and check_scene for what pictures hide. \
checkpoint before a risky change; restore goes back.
4. render the files that the brief asks for, then submit and evaluate. A long call answers with a job id: \
pass it to job.
Asset worlds (VWE tasks) are maps of ready-made models: use retrieve_assets, add, delete, rotation_and_translation \
and get_world instead of code."""
_MODES = {
    "practice": "Practice mode: evaluate reports on each criterion, and you judge the rest with record_verdicts.",
    "benchmark": "Benchmark mode: evaluate gives only the score and ends the attempt, so call it last.",
}


def instructions_for(workshop: Workshop) -> str:
    blender = describe_blender(workshop.info, has_window=workshop.has_window)
    return "\n".join([LOOP, _MODES[workshop.setup.mode], blender])


def describe_blender(info: BlenderInfo, *, has_window: bool) -> str:
    devices = "; ".join(f"{backend} ({', '.join(names)})" for backend, names in info.gpus.items())
    abilities = (
        f"This is Blender {'.'.join(map(str, info.version))} with Python {info.python}",
        "in a window that an artist may be watching and using" if has_window else "headless, with no display",
        f"rendering on {devices or 'the CPU alone, so keep samples low'}",
        "with a denoiser" if info.denoiser else "with no denoiser",
        "and it writes MP4." if info.video else "and it cannot write video.",
    )
    return ", ".join(abilities)
