"""Baking the scene's simulations and checking its motion. A click on a finding goes to its frame."""

from typing import TYPE_CHECKING

import bpy
from bpy.props import IntProperty, StringProperty

from ..scene.records import record_of
from . import session
from .attempt import current
from .health import Sidebar
from .layout import paragraph
from .status import draw_status

if TYPE_CHECKING:
    from collections.abc import Callable

    from ..bridge.motion_report import MotionReport
    from ..mcp_server.call import Call

PLACE = "motion"
_ICONS = {"fail": "CANCEL", "warning": "ERROR"}
_reports: dict[int, "MotionReport"] = {}
"""The latest, by the scene's uid."""


class _OnShownScene:
    @classmethod
    def poll(cls: type[bpy.types.Operator], context: bpy.types.Context) -> bool:
        cls.poll_message_set(
            "Wait for it to end, or cancel it" if context.mode == "OBJECT" else "Go to Object Mode first"
        )
        return bool(context.mode == "OBJECT" and session.activity(PLACE) is None)

    def start(self, context: bpy.types.Context, label: str, work: "Callable[[Call], MotionReport]") -> set[str]:
        scene = current.shown_scene(context)
        uid, resume = scene.session_uid, record_of(scene) and current.resuming(scene)

        def on_scene(call: "Call") -> "MotionReport":
            call.attempt, call.is_about_shown_scene = resume(call) if resume else None, resume is None
            return work(call)

        _reports.pop(uid, None)
        session.run(PLACE, label, on_scene, lambda report: _reports.update({uid: report}))
        return session.outcome(self, PLACE)


class WORLDWRIGHT_OT_bake(_OnShownScene, bpy.types.Operator):
    """Bake this scene's simulations afresh over its frame range, into the .blend itself. Then check its motion"""

    bl_idname, bl_label = "worldwright.bake", "Bake"

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ..mcp_server.motion import check_motion
        from ..mcp_server.tools.bake import bake

        def work(call: "Call") -> "MotionReport":
            bake.run(call, {})
            return check_motion(call)

        return self.start(context, "Baking", work)


class WORLDWRIGHT_OT_check_motion(_OnShownScene, bpy.types.Operator):
    """Play a copy of this scene, and measure its physics: collisions, gravity, rolling, flow and more"""

    bl_idname, bl_label = "worldwright.check_motion", "Check Motion"

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ..mcp_server.motion import check_motion

        return self.start(context, "Checking the motion", check_motion)


class WORLDWRIGHT_OT_go_to_frame(bpy.types.Operator):
    """Go to that frame, and select the object"""

    bl_idname, bl_label, bl_options = "worldwright.go_to_frame", "Go to Frame", {"INTERNAL"}
    frame: IntProperty()
    name: StringProperty()

    def execute(self, context: bpy.types.Context) -> set[str]:
        context.scene.frame_set(self.frame)
        if (obj := context.view_layer.objects.get(self.name)) and context.mode == "OBJECT":
            for each in (*context.selected_objects, obj):
                each.select_set(each == obj)
            context.view_layer.objects.active = obj
        return {"FINISHED"}


def draw_jump(layout: bpy.types.UILayout, frame: int, name: str | None) -> None:
    row = layout.row()
    row.alignment = "RIGHT"
    button = row.operator(WORLDWRIGHT_OT_go_to_frame.bl_idname, text=f"Frame {frame}", icon="TIME", translate=False)
    button.frame, button.name = frame, name or ""


class WORLDWRIGHT_PT_motion(Sidebar, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Motion", 2, {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, report = self.layout, _reports.get(current.shown_scene(context).session_uid)
        if not draw_status(layout, PLACE):
            row = layout.row(align=True)
            row.operator(WORLDWRIGHT_OT_bake.bl_idname, icon="PHYSICS")
            row.operator(WORLDWRIGHT_OT_check_motion.bl_idname, text="Check", icon="CHECKMARK")
        findings = report.findings if report else []
        for finding in (each for each in findings if each.verdict in ("fail", "warning")):
            box = layout.box()
            paragraph(box, f"{finding.message} {finding.mend}", icon=_ICONS[finding.verdict], boxed=True)
            draw_jump(box, finding.frame or 0, finding.object)
        if applied := {each.check for each in findings if each.verdict != "not_applicable"}:
            passed = sum(each.verdict == "pass" for each in findings)
            paragraph(layout, f"When last checked, it passed {passed} of {len(applied)} checks.", icon="INFO")


def unregister() -> None:
    _reports.clear()


CLASSES = (WORLDWRIGHT_OT_bake, WORLDWRIGHT_OT_check_motion, WORLDWRIGHT_OT_go_to_frame, WORLDWRIGHT_PT_motion)
