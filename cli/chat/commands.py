"""The commands that may be typed in a chat."""

import re

COMMANDS = {
    "/go": ("", "Do the loaded task, or carry on after a stop, a limit or an outage"),
    "/undo": ("", "Go back to before your last message. May be repeated"),
    "/score": ("[WORDS]", "Score the scene against the loaded task, your messages or those words"),
    "/save": ("[FOLDER]", "Write the .blend, a GLB, the views and a world's map. Leaving does so too"),
    "/refine": ("FOLDER|ID", "Save this scene, and load a case's folder or a task"),
    "/clear": ("[world|scene|clip]", "Save this scene, and start anew from an empty one"),
    "/model": ("[NAME [URL]]", "Show or change the model. The scene is kept"),
    "/compact": ("", "Go on in a fresh conversation, from a summary"),
    "/help": ("", "Show this"),
    "/quit": ("", "Save and leave, as /exit and Ctrl+D do"),
}
ALIASES = {"/exit": "/quit"}
_COMMAND = re.compile(r"(/\w*)(?:\s+(.*))?", re.DOTALL)


def command_in(line: str) -> tuple[str, str] | None:
    """Its name and argument. A message that starts with a path is no command."""
    if (found := _COMMAND.fullmatch(line)) is None:
        return None
    name, argument = found[1].lower(), found[2] or ""
    is_quoted = len(argument) > 1 and argument[0] == argument[-1] and argument[0] in "'\""  # as a dropped folder is
    return ALIASES.get(name, name), argument[1:-1] if is_quoted else argument
