from typing import Any

import bpy
from bpy.props import EnumProperty

from .. import session
from . import serving


class _WhileServing:
    @classmethod
    def poll(cls: type[bpy.types.Operator], context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start the server first")
        return serving.running() is not None


class WORLDWRIGHT_OT_start_server(bpy.types.Operator):
    """Let Claude Code, Codex or another MCP client on this computer build in this Blender"""

    bl_idname, bl_label = "worldwright.start_server", "Start Server"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if bpy.app.background:
            cls.poll_message_set("Without a window, run `blender -c worldwright serve`")
            return False
        cls.poll_message_set("The server is running")
        return not (serving.running() or session.activity(serving.PLACE))

    def execute(self, context: bpy.types.Context) -> set[str]:
        serving.start()
        return {"FINISHED"}


class WORLDWRIGHT_OT_stop_server(_WhileServing, bpy.types.Operator):
    """Disconnect all clients, and cancel what they have under way"""

    bl_idname, bl_label = "worldwright.stop_server", "Stop Server"

    def execute(self, context: bpy.types.Context) -> set[str]:
        serving.stop()
        session.notices.pop(serving.PLACE, None)
        return {"FINISHED"}


class WORLDWRIGHT_OT_copy_setup(_WhileServing, bpy.types.Operator):
    bl_idname, bl_label = "worldwright.copy_setup", "Copy Set-up Line"
    client: EnumProperty(name="Client", items=[("CLAUDE", "Claude Code", ""), ("CODEX", "Codex", "")])

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        name = "Claude Code" if properties.client == "CLAUDE" else "Codex"
        return f"Copy the command that connects {name} to this Blender. Keep it to yourself: it holds your token"

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...mcp_server.connecting import claude_code_line, codex_relay_line

        served = serving.running()
        assert served is not None
        if self.client == "CLAUDE":
            line = claude_code_line(served.server.url, served.token)
        else:
            line = codex_relay_line([bpy.app.binary_path, "--command", "worldwright"], served.server.port, served.token)
        context.window_manager.clipboard = line
        session.notices[serving.PLACE] = session.Notice("Copied. Run it once in a terminal, then start the client.")
        return {"FINISHED"}


class WORLDWRIGHT_OT_use_scene(_WhileServing, bpy.types.Operator):
    """Have the clients work on the scene that you are looking at"""

    bl_idname, bl_label = "worldwright.use_scene", "Use This Scene"

    def execute(self, context: bpy.types.Context) -> set[str]:
        serving.use_scene(context)
        return {"FINISHED"}


CLASSES = (WORLDWRIGHT_OT_start_server, WORLDWRIGHT_OT_stop_server, WORLDWRIGHT_OT_copy_setup, WORLDWRIGHT_OT_use_scene)
