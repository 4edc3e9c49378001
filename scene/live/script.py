"""Running a builder's script, and taking it back if it fails or touches what is not its own."""

import ast
import contextlib
import io
import sys
from dataclasses import dataclass, field
from typing import Any

import bpy

from ...bridge.local import Steps, current_job
from ...bridge.scripting import RunScript, ScriptOutcome
from ...common.progress import Progress
from ..overrides import overridden
from ..reference.hints import hint_for
from ..windows import main_window, showing
from . import belongings, deadline
from .census import Census, differences, take_census
from .edit import Edit, editing, leave_mode
from .guards import Guards
from .history import history
from .hooks import Hooks
from .inert import has_loop, only_reads
from .names import drop_edit_bones, new_names, revive
from .transcript import Printed, Sources, line_of, shortened, stack_of
from .workspace import attempt_scene, wait_for_the_artist, working_scene, workspace

_MOST_VALUE = 8_000
_MOST_MESSAGE = 2_000
_TRESPASS = (
    "The script touched data outside the attempt, which belongs to the artist. {damage}\n"
    "bpy.data holds their scenes too. Reach your own things through bpy.context.scene.objects, or keep references."
)


@dataclass
class _Memory:
    names: dict[str, Any] = field(default_factory=new_names)
    sources: Sources = field(default_factory=Sources)
    census: Census = field(default_factory=dict)
    """The data-blocks that the names were last known to point at."""
    attempt_id: str | None = None

    def refresh(self) -> list[str]:
        if self.attempt_id != workspace.focus.attempt_id:
            self.names, self.attempt_id = new_names(), workspace.focus.attempt_id
        if not history.was_disturbed():
            return []
        dropped = revive(self.names, self.census)
        self.census = history.top or take_census()
        return _to_set_again(dropped)


_memory = _Memory()


def _to_set_again(names: list[str]) -> list[str]:
    return (
        [f"These names pointed into data that was replaced, so set them again: {', '.join(names[:20])}."]
        if names
        else []
    )


def run_script(request: RunScript) -> Steps[ScriptOutcome]:
    yield from wait_for_the_artist()
    scene, notes = working_scene(), _memory.refresh()
    script = _Script(request)
    if script.tree is None or only_reads(script.tree, _memory.names):
        with showing(scene):
            for obj in bpy.context.objects_in_mode:  # or it would read a mesh as it was before Edit Mode
                obj.update_from_editmode()
            script.run(may_loop=script.tree is not None and has_loop(script.tree))
        failure = script.failure and f"{script.failure}\nNothing was changed."
        return ScriptOutcome(str(script.printed), script.value, [], failure, notes + script.notes)
    with editing(scene, "Script") as edit:
        changes, failure = _run_as_edit(script, edit, scene)
    return ScriptOutcome(str(script.printed), script.value, changes, failure, notes + script.notes)


def _run_as_edit(script: "_Script", edit: Edit, scene: bpy.types.Scene) -> tuple[list[str], str | None]:
    names_before, _memory.census = dict(_memory.names), edit.before
    protected = _protected(edit.before, scene)
    guards, hooks = Guards(), Hooks()
    with guards.raised(), belongings.sparing(protected):
        script.run()
    if script.failure is None:
        script.notes += dict.fromkeys(guards.notes)
        belongings.give_names_back(protected)
        if leave_mode():
            script.notes.append("Blender is back in Object Mode, where every call starts.")
        bpy.context.view_layer.update()  # if the result crashes Blender, let it do so before it is kept
        after = take_census()
        if damage := belongings.damage(protected, after):
            script.failure = _TRESPASS.format(damage=" ".join(damage))
        elif workspace.focus.attempt_id and attempt_scene() is None:
            script.failure = "The script removed the attempt's own scene. Remove its objects instead."
        else:
            belongings.adopt(edit.before, after)
            edit.commit(after, is_step=not (guards.undid and after == history.top))
            script.notes += [*edit.notes, *hooks.settle(), *belongings.names_taken(protected, edit.before, after)]
            script.notes += _after_success()
            _memory.census = after
            return differences(edit.before, after), None
    script.value, _memory.names = None, _restored(_memory.names, names_before)
    left = [] if guards.reopen() else differences(edit.before, edit.roll_back())
    hooks.roll_back()
    script.notes = _memory.refresh()
    fate = f"The scene could not be rolled back in full. {' '.join(left)}" if left else "The scene was rolled back."
    return [], f"{script.failure}\n{fate}"


def _after_success() -> list[str]:
    notes = _memory.refresh()
    if bpy.data.armatures:
        notes += _to_set_again(drop_edit_bones(_memory.names))
    if (scene := working_scene()) != (shown := main_window().scene):
        notes.append(f"Every tool and call works on the attempt's scene {scene.name}, not on {shown.name}.")
    return notes


def _protected(census: Census, scene: bpy.types.Scene) -> Census:
    if workspace.focus.attempt_id is None:
        return {}
    ours = {block.session_uid for block in belongings.own_blocks(scene)}
    return {uid: entry for uid, entry in census.items() if uid not in ours}


def _restored(names: dict[str, Any], before: dict[str, Any]) -> dict[str, Any]:
    """In place, as the functions of earlier scripts hold this very dictionary."""
    names.clear()
    names.update(before)
    return names


class _Script:
    def __init__(self, request: RunScript) -> None:
        self._seconds = request.timeout_s
        code = request.code.removeprefix("\ufeff")
        self._name = _memory.sources.add(code)
        self.printed = Printed()
        self.value: str | None = None
        self.failure: str | None = None
        self.notes: list[str] = []
        self.tree: ast.Module | None = None
        try:
            self.tree = ast.parse(code, self._name)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.failure = self._explain(error)

    def run(self, *, may_loop: bool = True) -> None:
        """With no loop and no call that could hold one, there is nothing that a watchdog could stop."""
        if self.tree is None:
            return
        job = current_job()
        try:
            with (
                contextlib.closing(self.printed),
                # `input()` would wait on Blender's terminal, and `exit()` would close it.
                overridden(sys, stdin=io.StringIO(), stdout=self.printed, stderr=self.printed),
            ):
                if may_loop:
                    job.report(Progress("Running the script"))
                    deadline.run_within(self._seconds, job, self._execute)
                else:
                    self._execute()
        except deadline.Stopped as error:
            cause = "it was cancelled" if job.cancelled else f"it ran past its time limit of {self._seconds:g} s"
            advice = "" if job.cancelled else "\nMend the loop, split the work, or raise timeout_s."
            self.failure = f"Stopped{self._place(error)}: {cause}.\n{stack_of(error)}{advice}"
        except BaseException as error:  # noqa: BLE001 - whatever escapes from here into a timer quits Blender
            if isinstance(error, SystemExit) and not error.code:
                self.notes.append("sys.exit() ended the script. Blender is still running.")
            else:
                self.failure = self._explain(error)

    def _execute(self) -> None:
        assert self.tree is not None
        deadline.make_stoppable(self.tree)
        body = self.tree.body
        last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
        statements = compile(ast.Module(body[:-1] if last else body, []), self._name, "exec", dont_inherit=True)
        expression = last and compile(ast.Expression(last), self._name, "eval", dont_inherit=True)
        exec(statements, _memory.names)
        if expression and (value := eval(expression, _memory.names)) is not None:
            self.value = shortened(repr(value), _MOST_VALUE)

    def _explain(self, error: BaseException) -> str:
        try:
            message = error.msg if isinstance(error, SyntaxError) else str(error).strip()
        except Exception:  # noqa: BLE001 - a script's own exception class may be broken too
            message = ""
        hint = hint_for(error, _memory.sources)
        head = f"{type(error).__name__}{self._place(error)}: {shortened(message, _MOST_MESSAGE)}"
        return "\n".join(filter(None, (head, stack_of(error), hint and f"Hint: {hint}")))

    def _place(self, error: BaseException) -> str:
        return f" at line {line}" if (line := line_of(error, self._name)) else ""
