from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import StringProperty

from ...scene.records import record_of
from .. import session
from ..attempt import current
from .searching import found

if TYPE_CHECKING:
    from ...mcp_server.call import Call

PLACE = "placing"


class WORLDWRIGHT_OT_place_asset(bpy.types.Operator):
    bl_idname, bl_label = "worldwright.place_asset", "Place Asset"
    type_id: StringProperty(name="Id", description="As a search gives it", options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        asset = next((each for each in found.assets if each.type_id == properties.type_id), None)
        facts = (
            f"{asset.name}, {' × '.join(f'{side:.3g}' for side in asset.size)} m. {asset.caption}\n" if asset else ""
        )
        return f"{facts}Place it at the 3D cursor. The map follows when you move, turn, copy or delete it"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("An asset is being placed" if context.mode == "OBJECT" else "Go to Object Mode first")
        return context.mode == "OBJECT" and session.activity(PLACE) is None

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...mcp_server.worlds.scene import edit_world

        scene = current.shown_scene(context)
        x, y, z = (round(each, 2) for each in scene.cursor.location)
        item, resume = {"type_id": self.type_id, "pos": [x, -y + 0, z]}, record_of(scene) and current.resuming(scene)

        def place(call: "Call") -> str:
            call.attempt, call.is_about_shown_scene = resume(call) if resume else None, resume is None
            return edit_world(call, "add", {"modified_data": [item]})

        uid, known = scene.session_uid, {each.session_uid for each in scene.objects}

        def finish(news: str) -> None:
            objects = bpy.context.view_layer.objects
            for placed in (each for each in objects if each.session_uid not in known and each.type == "MESH"):
                if bpy.context.mode == "OBJECT" and bpy.context.scene.session_uid == uid:
                    for each in (*objects.selected, placed):
                        each.select_set(each == placed)
                    objects.active = placed
            if warnings := news.partition("\n")[2]:
                session.notices[PLACE] = session.Notice(warnings)

        session.run(PLACE, "Placing", place, finish)
        return session.outcome(self, PLACE)


CLASSES = (WORLDWRIGHT_OT_place_asset,)
