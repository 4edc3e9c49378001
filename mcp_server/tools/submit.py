from ..call import Call
from ..crafts import craft_of
from ..reply import Reply
from ..scoring import archive_of
from ..tool import tool


@tool(audiences=("client",))
def submit(call: Call) -> Reply:
    """Write the submission: the scene with textures packed, and the outputs folder. Render what the brief asks for
    first. You may submit again."""
    attempt = call.workshop.open_attempt()
    with call.turn_to_render(), call.spare_blender() as blender:
        return Reply(craft_of(attempt.task).submit(call, attempt, blender, archive_of(attempt)).for_model)
