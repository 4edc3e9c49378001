from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty

from ...common.errors import InputError
from ...scene.records import AGENTS_RECORD, record_of
from .. import session
from ..attempt import current
from ..attempt.operators import open_path
from ..layout import as_code, paragraph
from ..picking import PicksImages
from ..preferences import preferences
from . import conversations
from .properties import draft_of

if TYPE_CHECKING:
    from ...agent.conversation import Conversation
    from ...mcp_server.call import Call

MOST_REFERENCES = 8


def _start(
    operator: bpy.types.Operator,
    context: bpy.types.Context,
    label: str,
    work: Callable[["Call", "Conversation"], object],
) -> set[str]:
    find, place = conversations.opening(current.shown_scene(context)), conversations.place_of(context)
    session.run(place, label, lambda call: work(call, find(call)))
    return session.outcome(operator, place)


def _building() -> Callable[["Call", "Conversation"], None]:
    chosen = preferences()
    model, strategy, turns, asks_first = (
        chosen.agent.choice(),
        chosen.strategy,
        chosen.max_turns,
        chosen.approve_scripts,
    )

    def build(call: "Call", conversation: "Conversation") -> None:
        if asks_first and bpy.app.background:
            raise InputError("Nobody can approve scripts without a window. Turn Approve Each Script off.")
        conversation.asks_first = asks_first
        conversation.work(call, model, strategy, turns)

    return build


class _WhenIdle:
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls: Any, context: bpy.types.Context) -> bool:
        if conversations.working() or session.activity(conversations.place_of(context)):
            cls.poll_message_set("The agent is at work. Stop it first")
            return False
        return conversations.key_of(current.shown_scene(context)) is not None


class WORLDWRIGHT_OT_agent_send(bpy.types.Operator):
    """Have the model build this in the open scene. While it works, it hears you before its next turn"""

    bl_idname, bl_label, bl_options = "worldwright.agent_send", "Build", {"UNDO"}
    prompt: StringProperty(description="By default, what is typed in the panel", options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if preferences().agent.choice() is None:
            cls.poll_message_set("Choose a provider and name a model first, under Model")
        elif current.shown_scene(context).library:
            cls.poll_message_set("This scene is linked from another file. Make it local first")
        elif conversations.working() and not session.activity(conversations.place_of(context)):
            cls.poll_message_set("The agent is at work in another scene")
        else:
            return True
        return False

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...agent.conversation import read_references

        draft, scene = draft_of(context), current.shown_scene(context)
        text, known = (self.prompt or draft.prompt).strip(), conversations.shown(context)
        try:
            if not text and (record_of(scene) is None or (known and known.record.steps)):
                raise InputError("Type what to build or change first.")
            if session.activity(conversations.place_of(context)) and known is None:
                raise InputError("The agent is starting. Send it again in a moment.")
            references = read_references([Path(each.path) for each in draft.references])
        except InputError as error:
            self.report({"WARNING"}, str(error))
            return {"CANCELLED"}
        draft.prompt = ""
        draft.references.clear()
        conversations.give_a_key(scene)
        if known and session.activity(conversations.place_of(context)):
            known.post(text, references)
            return {"FINISHED"}
        build = _building()

        def post_and_build(call: "Call", conversation: "Conversation") -> None:
            conversation.post(text, references)
            build(call, conversation)

        return _start(self, context, "Building", post_and_build)


class WORLDWRIGHT_OT_agent_continue(_WhenIdle, bpy.types.Operator):
    """Let the agent carry on from where it stopped. It is told what you have changed meanwhile"""

    bl_idname, bl_label = "worldwright.agent_continue", "Continue"

    def execute(self, context: bpy.types.Context) -> set[str]:
        if preferences().agent.choice() is None:
            self.report({"WARNING"}, "Choose a provider and name a model first, under Model")
            return {"CANCELLED"}
        return _start(self, context, "Building", _building())


class WORLDWRIGHT_OT_agent_stop(bpy.types.Operator):
    """Stop the agent. What it has built stays, and you can let it continue"""

    bl_idname, bl_label = "worldwright.agent_stop", "Stop"

    def execute(self, context: bpy.types.Context) -> set[str]:
        busy = conversations.working()
        session.cancel(f"agent {busy.attempt.attempt_id}" if busy else conversations.place_of(context))
        return {"FINISHED"}


class WORLDWRIGHT_OT_agent_decide(bpy.types.Operator):
    bl_idname, bl_label, bl_options = "worldwright.agent_decide", "Run", {"INTERNAL"}
    approve: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return (
            "Run this script. It can do whatever you can" if properties.approve else "Tell the model to try another way"
        )

    def execute(self, context: bpy.types.Context) -> set[str]:
        if (busy := conversations.working()) and (approval := busy.approval):
            approval.decide(is_granted=self.approve)
        return {"FINISHED"}


class WORLDWRIGHT_OT_agent_read(bpy.types.Operator):
    """Read this call and its result in full"""

    bl_idname, bl_label, bl_options = "worldwright.agent_read", "Call", {"INTERNAL"}
    call_id: StringProperty(options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        return set(context.window_manager.invoke_popup(self, width=640))

    def draw(self, context: bpy.types.Context) -> None:
        known = conversations.shown(context)
        steps = known.record.steps if known else ()
        for action in [each for step in steps for each in step.actions if each.id == self.call_id][-1:]:
            self.layout.label(text=action.name, icon="ERROR" if action.is_error else "CONSOLE", translate=False)
            given = "\n".join(
                as_code(str(value)) if key == "code" else f"{key}: {value}" for key, value in action.arguments.items()
            )
            for text in filter(None, (given, action.result)):
                box = self.layout.box()
                if paragraph(box, text, width=600, most_lines=28):
                    box.label(text="The replay has the rest.")

    def execute(self, context: bpy.types.Context) -> set[str]:
        return {"FINISHED"}


class WORLDWRIGHT_OT_agent_restore(_WhenIdle, bpy.types.Operator):
    """Put the scene back as it was then. Ctrl+Z takes this back"""

    bl_idname, bl_label = "worldwright.agent_restore", "Restore"
    name: StringProperty(options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        name = self.name
        return _start(self, context, "Restoring", lambda call, conversation: conversation.restore(call, name))


class WORLDWRIGHT_OT_agent_start_anew(_WhenIdle, bpy.types.Operator):
    """Start a new conversation. The scene and its checkpoints stay as they are"""

    bl_idname, bl_label = "worldwright.agent_start_anew", "New Conversation"

    def execute(self, context: bpy.types.Context) -> set[str]:
        scene = current.shown_scene(context)
        if conversations.shown(context) is None and record_of(scene) is None:  # it could not be read
            del scene[AGENTS_RECORD]
            return {"FINISHED"}
        return _start(self, context, "Starting anew", lambda _, conversation: conversation.start_anew())


class WORLDWRIGHT_OT_agent_replay(bpy.types.Operator):
    """Open the whole conversation in a browser, with every script and picture"""

    bl_idname, bl_label, bl_options = "worldwright.agent_replay", "Replay", {"INTERNAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        from ...judge.report.replay import describe_replay

        if known := conversations.shown(context):
            folder = known.attempt.folder.agent
            session.run(
                "agent replay",
                "Writing the replay",
                lambda _: describe_replay(folder, folder, inline=False),
                lambda replay: open_path(folder / replay["url"]) if replay else None,
            )
        return {"FINISHED"}


class WORLDWRIGHT_OT_agent_add_references(PicksImages):
    """Send pictures with your message: PNG, JPEG or WebP"""

    bl_idname, bl_label, bl_options = "worldwright.agent_add_references", "Add Reference Images", {"INTERNAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        references = draft_of(context).references
        for path in self.images():
            if len(references) >= MOST_REFERENCES:
                self.report({"WARNING"}, f"A message takes {MOST_REFERENCES} pictures. The rest are left out")
                break
            references.add().path = str(path)
        return {"FINISHED"}


class WORLDWRIGHT_OT_agent_remove_reference(bpy.types.Operator):
    """Do not send this picture"""

    bl_idname, bl_label, bl_options = "worldwright.agent_remove_reference", "Remove", {"INTERNAL"}
    index: IntProperty(options={"HIDDEN"})

    def execute(self, context: bpy.types.Context) -> set[str]:
        draft_of(context).references.remove(self.index)
        return {"FINISHED"}


CLASSES = (
    WORLDWRIGHT_OT_agent_send,
    WORLDWRIGHT_OT_agent_continue,
    WORLDWRIGHT_OT_agent_stop,
    WORLDWRIGHT_OT_agent_decide,
    WORLDWRIGHT_OT_agent_read,
    WORLDWRIGHT_OT_agent_restore,
    WORLDWRIGHT_OT_agent_start_anew,
    WORLDWRIGHT_OT_agent_replay,
    WORLDWRIGHT_OT_agent_add_references,
    WORLDWRIGHT_OT_agent_remove_reference,
)
