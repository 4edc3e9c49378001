from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ...common.errors import WorldwrightError
from .. import session
from ..attempt import current
from ..attempt.operators import open_path
from . import shown

if TYPE_CHECKING:
    from ...mcp_server.call import Call

PLACE = "marking"
_ANCHORS = {2: "Broken", 4: "A loose likeness", 6: "Passable, with plain faults", 8: "Good", 10: "Flawless"}


class _OnEvaluation:
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls: type[bpy.types.Operator], context: bpy.types.Context) -> bool:
        cls.poll_message_set("Evaluate the attempt first")
        return shown.evaluation(context) is not None

    def record(self, context: bpy.types.Context, kind: str, key: str, score: int | None) -> set[str]:
        scored, resume = shown.evaluation(context), current.resuming(current.shown_scene(context))
        assert scored is not None

        def work(call: "Call") -> None:
            from ...mcp_server.scoring import PERSON, add_verdicts

            entry = {"id": key, "score": score, "judge": PERSON, "evidence": "Marked in Blender."}
            add_verdicts(call, resume(call), scored, {kind: [entry]})

        session.run(PLACE, "Saving", work)
        return session.outcome(self, PLACE)


class WORLDWRIGHT_OT_mark(_OnEvaluation, bpy.types.Operator):
    bl_idname, bl_label = "worldwright.mark", "Mark Criterion"
    criterion: StringProperty()
    verdict: EnumProperty(items=[("pass", "Pass", ""), ("fail", "Fail", ""), ("none", "Take Back", "")])

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        if properties.verdict == "none":
            return "Take back your verdict"
        met = "met" if properties.verdict == "pass" else "not met"
        return f"Mark this criterion as {met}. Your verdict outranks a measurement, and is recorded as a person's"

    def execute(self, context: bpy.types.Context) -> set[str]:
        return self.record(context, "rubric_scores", self.criterion, {"pass": 1, "fail": 0}.get(self.verdict))


class WORLDWRIGHT_OT_rate(_OnEvaluation, bpy.types.Operator):
    bl_idname, bl_label = "worldwright.rate", "Rate"
    dimension: StringProperty()
    rating: EnumProperty(
        name="Rating",
        items=[
            *((str(n), f"{n}   {_ANCHORS.get(n, '')}".strip(), "") for n in range(10, 0, -1)),
            ("none", "Not Rated", "Take back your rating"),
        ],
    )

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        from ...judge.benchmarks import BENCHMARKS

        meanings = {name: words for each in BENCHMARKS.values() for name, words in each.scale.meanings.items()}
        return meanings.get(properties.dimension, "Rate this from 1 to 10")

    def execute(self, context: bpy.types.Context) -> set[str]:
        scored = shown.evaluation(context)
        steps = next((each.out_of // 10 for each in (scored.result.dimensions if scored else ())), 1)
        return self.record(
            context, "dimension_scores", self.dimension, None if self.rating == "none" else int(self.rating) * steps
        )


class WORLDWRIGHT_OT_choose_evaluation(_OnEvaluation, bpy.types.Operator):
    """Show the results of this evaluation"""

    bl_idname, bl_label = "worldwright.choose_evaluation", "Show Evaluation"
    index: IntProperty(default=-1)

    def execute(self, context: bpy.types.Context) -> set[str]:
        shown.choose(context, self.index)
        session.redraw()
        return {"FINISHED"}


class WORLDWRIGHT_OT_open_evidence(_OnEvaluation, bpy.types.Operator):
    bl_idname, bl_label = "worldwright.open_evidence", "Open Report"
    picture: StringProperty(options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return "Open this picture at full size" if properties.picture else "Open this evaluation in your web browser"

    def execute(self, context: bpy.types.Context) -> set[str]:
        scored = shown.evaluation(context)
        assert scored is not None
        path = Path(self.picture) if self.picture else scored.report
        try:
            if not path.is_file():
                raise WorldwrightError(f"{path} is gone. Evaluate again.")
            open_path(path)
        except WorldwrightError as error:
            session.notices[PLACE] = session.Notice(str(error), is_error=True)
            return {"CANCELLED"}
        return {"FINISHED"}


class WORLDWRIGHT_OT_show_objects(bpy.types.Operator):
    """Select the objects concerned, and frame them in the viewport"""

    bl_idname, bl_label, bl_options = "worldwright.show_objects", "Show Objects", {"INTERNAL", "UNDO"}
    names: StringProperty(description="One a line")

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Go to Object Mode first")
        return bool(context.mode == "OBJECT")

    def execute(self, context: bpy.types.Context) -> set[str]:
        names, objects = set(self.names.splitlines()), context.view_layer.objects
        found = [obj for obj in objects if obj.name_full in names and obj.visible_get() and not obj.hide_select]
        if not found:
            self.report({"WARNING"}, "Those objects are hidden here, or were renamed or deleted since the evaluation")
            return {"CANCELLED"}
        for obj in context.selected_objects:
            obj.select_set(False)
        for obj in found:
            obj.select_set(True)
        objects.active = found[0]
        if bpy.ops.view3d.view_selected.poll("INVOKE_REGION_WIN"):
            if (view := context.space_data.region_3d).view_perspective == "CAMERA":
                view.view_perspective = "PERSP"  # or framing would move a camera that is locked to the view
            bpy.ops.view3d.view_selected("INVOKE_REGION_WIN")
        return {"FINISHED"}


CLASSES = (
    WORLDWRIGHT_OT_mark,
    WORLDWRIGHT_OT_rate,
    WORLDWRIGHT_OT_choose_evaluation,
    WORLDWRIGHT_OT_open_evidence,
    WORLDWRIGHT_OT_show_objects,
)
