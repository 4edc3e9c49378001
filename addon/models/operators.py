from collections.abc import Callable
from typing import TYPE_CHECKING

import bpy
from bpy.props import StringProperty

from ...common.errors import InputError, WorldwrightError, explain
from .. import session
from .slots import describe_key, place_of, settings_of

if TYPE_CHECKING:
    from ...llm.choice import ModelChoice
    from ...mcp_server.call import Call

_LONGEST_PASSWORD = 127


class _OnSlot:
    bl_options = {"INTERNAL"}  # without REGISTER, neither the Info log nor the redo panel gets the properties
    slot: StringProperty(default="judge", options={"HIDDEN", "SKIP_SAVE"})

    def change_key(self, change: Callable[["ModelChoice"], object]) -> set[str]:
        place = place_of(self.slot)
        session.notices.pop(place, None)
        try:
            change(settings_of(self.slot).stated())
        except (WorldwrightError, OSError) as error:
            session.notices[place] = session.Notice(explain(error), is_error=True)
        describe_key.cache_clear()
        session.redraw()
        return session.outcome(self, place)


class WORLDWRIGHT_OT_set_key(_OnSlot, bpy.types.Operator):
    """Keep a key for this provider, in a file that only you can read. It never enters preferences or a .blend"""

    bl_idname, bl_label = "worldwright.set_key", "Set Key"
    key: StringProperty(name="Key", subtype="PASSWORD", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_props_dialog(self, width=360, confirm_text="Save"))

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.label(text="It is kept in a file that only you can read.")
        self.layout.activate_init = True
        self.layout.prop(self, "key", text="", icon="KEY_HLT")

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...llm.keys import store_key

        key, self.key = self.key, ""
        return self.change_key(lambda choice: store_key(choice, _whole(key, context)))


def _whole(key: str, context: bpy.types.Context) -> str:
    """Blender silently cuts a password field short, and some keys are longer. One that was pasted is still at hand."""
    if len(key) != _LONGEST_PASSWORD:
        return key
    if not (copied := str(context.window_manager.clipboard)).startswith(key):
        raise InputError("Blender cuts a key this long short when it is typed. Copy it, and paste it into the field.")
    return copied


class WORLDWRIGHT_OT_forget_key(_OnSlot, bpy.types.Operator):
    """Delete the key that was set for this provider. One in an environment variable stays"""

    bl_idname, bl_label = "worldwright.forget_key", "Forget Key"

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...llm.keys import forget_key

        return self.change_key(forget_key)


class WORLDWRIGHT_OT_test_connection(_OnSlot, bpy.types.Operator):
    """Send the model one tiny request, to see that its name, the endpoint and the key are right"""

    bl_idname, bl_label = "worldwright.test_connection", "Test Connection"

    def execute(self, context: bpy.types.Context) -> set[str]:
        if (choice := settings_of(self.slot).choice()) is None:
            self.report({"ERROR"}, "Choose a provider and name a model first")
            return {"CANCELLED"}
        place = place_of(self.slot)

        def work(call: "Call") -> session.Notice:
            from ...mcp_server.connections import try_connection

            answer, usage = try_connection(choice, call.cancellation, is_online=call.workshop.setup.is_online)
            call.workshop.spend(usage)
            return session.Notice(answer)

        describe_key.cache_clear()
        session.run(place, "Testing the connection", work, lambda notice: session.notices.update({place: notice}))
        return session.outcome(self, place)


CLASSES = (WORLDWRIGHT_OT_set_key, WORLDWRIGHT_OT_forget_key, WORLDWRIGHT_OT_test_connection)
