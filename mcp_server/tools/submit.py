from ..call import Call
from ..reply import Reply
from ..result_text import describe_submission
from ..scoring import archive_of
from ..submitting import submit_attempt
from ..tool import tool


@tool(audiences=("client",))
def submit(call: Call) -> Reply:
    """Write the attempt's submission: its scene with textures packed, and the files in its outputs folder. It is
    opened again to be sure. Render what the brief asks for first. You may go on, and submit again."""
    attempt = call.workshop.open_attempt()
    with call.turn_to_render(), call.spare_blender() as blender:
        return Reply(describe_submission(submit_attempt(call, attempt, blender, archive_of(attempt))))
