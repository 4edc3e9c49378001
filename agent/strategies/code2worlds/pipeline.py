"""An object stream, a scene stream, and then motion. Each critic's loop ends on the best version that it saw."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from PIL import Image

from ....benchmark_data.code4d.tasks import settings_of
from ....bridge.motion import NO_FLUID_SOLVER
from ....judge.code4d.evidence import PROFILES
from ....judge.motion import as_findings
from ....judge.profiles import in_terms_of
from ....llm.errors import UnusableAnswerError
from ....llm.insisting import insist
from ....llm.messages import Request, Said
from ....llm.pictures import Picture
from ....llm.structured import read_json_answer
from ....mcp_server.examples import Recipe, search
from ....mcp_server.motion import check_motion, has_fluid_solver
from ....mcp_server.reply import Reply, ToolError
from ...limits import Limits
from ...record import Action, Status, Step
from ...strategy import Strategy
from . import answers, prompts
from .answers import Answer

_OBJECT_ROUNDS, _MOTION_ROUNDS, _FRAMES_SEEN, _SHEET_SIDE = 5, 3, 12, 1280
T = TypeVar("T")


class _LimitReachedError(Exception):
    pass


@dataclass(frozen=True)
class _Version:
    faults: list[str]
    """Measured ones."""
    objection: str
    is_worthless: bool = False
    """It cannot be baked, or is frozen."""

    @property
    def rank(self) -> tuple[bool, int]:
        return self.is_worthless, len(self.faults)


class Code2Worlds(Strategy):
    name, instructions = "code2worlds", prompts.SYSTEM
    _limits: Limits
    _asked = 0
    _faults: Sequence[str] = ()

    def conduct(self, limits: Limits) -> tuple[Status, str]:
        """After a kill it starts over, and the answers that it has are not asked for again."""
        self._limits = limits
        if "start" in self.record.revisions.of_checkpoints:
            self._use("restore", name="start")
        else:
            self.site.checkpoint("start")
        try:
            self._make_object()
            self._animate(self._make_stage())
        except _LimitReachedError as limit:
            return "limit", str(limit)
        except UnusableAnswerError as error:
            return "stuck", f"The model gave no usable answer: {error}."
        return "finished", ""

    def wrap_up(self) -> list[str]:
        settings, own = in_terms_of(PROFILES, self.site.views), settings_of(self.site.attempt.task)
        if not self.site.has_artist:
            size = {"percent": max(1, min(100, -(-100 * settings.resolution // own.width)))}
            self._use("render", filename="final.mp4", samples=settings.samples, draft=settings.quick_denoise, **size)
        return [*self._faults, *(each.message for each in self.surveyor.survey().blocking)]

    def _make_object(self) -> None:
        subject, _ = self._ask_for(
            "Selecting", prompts.SELECT.format(catalogue=answers.catalogue("object")), answers.subject_of
        )
        if subject is None:
            return
        recipe = _retrieve(subject)
        question = prompts.FILL if recipe else prompts.WRITE_OBJECT
        question = question.format(subject=subject, sheet=recipe and answers.sheet(recipe), version=self._version)

        def criticise() -> _Version:
            views = self._use("look", views=["front", "right"], size=_SHEET_SIDE * 3 // 5)
            return _Version([], self._criticise(prompts.OBJECT_CRITIC.format(subject=subject), views.pictures))

        self._refine(
            "object", question, lambda answer: [answers.script_from(recipe, answer)], criticise, _OBJECT_ROUNDS
        )

    def _make_stage(self) -> str:
        question = prompts.PLAN.format(catalogue=answers.catalogue("stage"))
        stage, answer = self._ask_for(
            "Planning", question, lambda answer: answers.recipe_of(answer.get("stage"), "stage")
        )
        plan = json.dumps(answer, ensure_ascii=False)
        question = prompts.RESOLVE.format(plan=plan, sheet=answers.sheet(stage))
        self._refine(
            "stage", question, lambda answer: [answers.script_from(stage, answer)], lambda: _Version([], ""), 2
        )
        return plan

    def _animate(self, plan: str) -> None:
        sheets = "\n".join(map(answers.sheet, answers.with_role("motion").values()))
        fluids = "" if self.site.do("Trying the fluid solver", has_fluid_solver) else NO_FLUID_SOLVER
        question = prompts.ANIMATE.format(plan=plan, sheets=sheets, version=self._version, fluids=fluids)

        def criticise() -> _Version:
            if (baked := self._use("bake")).is_error:
                return _Version([baked.text], "", is_worthless=True)
            report = self.site.do("Checking the motion", check_motion)
            (first, last), faults = report.frame_range, [each.message for each in as_findings(report.findings)]
            frames = sorted(
                {round(first + (last - first) * (0.05 + 0.95 * n / (_FRAMES_SEEN - 1))) for n in range(_FRAMES_SEEN)}
            )
            seen = self._use("look", views=["camera"], frames=frames, size=_SHEET_SIDE, lighting="scene")
            measured = "\n".join(
                f"{each.check}, {each.verdict}: {each.message}" for each in report.findings if each.frame is not None
            )
            objection = self._criticise(f"Measured:\n{measured}\n\n{prompts.MOTION_CRITIC}", seen.pictures)
            return _Version(
                faults, objection, any((f.check, f.verdict) == ("changes", "fail") for f in report.findings)
            )

        self._faults = self._refine("motion", question, answers.motion_scripts, criticise, _MOTION_ROUNDS)

    def _refine(
        self,
        what: str,
        question: str,
        scripts_of: Callable[[Answer], list[str]],
        criticise: Callable[[], _Version],
        rounds: int,
    ) -> list[str]:
        """Returns the faults that are left."""
        self.site.checkpoint(f"before {what}")
        best: _Version | None = None
        version, again = best, ""
        try:
            for number in range(rounds):
                scripts, answer = self._ask_for(f"The {what}", f"{question}\n\n{again}".strip(), scripts_of)
                if number:
                    self._use("restore", name=f"before {what}")
                runs = (self._use("execute_blender_code", code=each) for each in scripts)
                failure = next((each.text for each in runs if each.is_error), "")
                version = _Version([], failure) if failure else criticise()
                if not failure and (best is None or version.rank <= best.rank):
                    best = version
                    self.site.checkpoint(what)
                if not (feedback := "\n".join(filter(None, dict.fromkeys([*version.faults, version.objection])))):
                    break
                again = prompts.AGAIN.format(answer=json.dumps(answer, ensure_ascii=False), feedback=feedback)
        finally:
            if best and best is not version and not self.site.cancellation.is_cancelled:
                self._use("restore", name=what)
        return list(dict.fromkeys(best.faults)) if best else [f"No script for the {what} would run."]

    def _criticise(self, question: str, pictures: Sequence[Image.Image]) -> str:
        """A critic that cannot be understood rejects nothing. An outage is raised, and is no rejection either."""
        with suppress(UnusableAnswerError):
            return self._ask_for("The critic", question, answers.objection_of, pictures)[0]
        return ""

    def _ask_for(
        self, purpose: str, question: str, read: Callable[[Answer], T], pictures: Sequence[Image.Image] = ()
    ) -> tuple[T, Answer]:
        def request(complaint: str) -> Request:
            if cause := self._limits.reached_by(self.record):
                raise _LimitReachedError(cause)
            text = (
                f"The prompt: {self.site.attempt.task.brief}\n\n{question}"
                + f"\n\nYour last answer could not be used: {complaint}." * bool(complaint)
            )
            self.record.steps.append(Step("note", f"{purpose}.\n{text}"))
            return Request(system=prompts.SYSTEM, messages=[Said([*map(Picture.of, pictures), text])], purpose=purpose)

        def take(given: Any) -> tuple[T, Answer]:
            step = self.record.steps[-1]
            step.kind = "turn"  # as a turn, it counts toward the limits and can have calls
            try:
                return read(answer := read_json_answer(given)), answer
            except ValueError as error:
                raise UnusableAnswerError(str(error)) from None

        kept, self._asked = self.record.answers, self._asked + 1
        if self._asked <= len(kept):
            with suppress(ValueError):
                return read(kept[self._asked - 1]), kept[self._asked - 1]
        del kept[self._asked - 1 :]
        try:
            value, answer = insist(self.ask, request, take)
        except UnusableAnswerError:
            self._asked -= 1
            raise
        kept.append(dict(answer))
        self.record.save(self.site.folder)
        return value, answer

    def _use(self, tool: str, /, **arguments: Any) -> Reply:
        """It goes on record as a call of the latest turn."""
        try:
            reply = self.site.use(tool, arguments)
        except ToolError as error:
            reply = Reply(str(error), is_error=True)
        for turn in self.record.of_kind("turn")[-1:]:
            key = f"call-{sum(len(step.actions) for step in self.record.steps) + 1}"
            turn.actions.append(
                Action(key, tool, arguments, reply.fitted_text, self.site.keep(reply.pictures), reply.is_error)
            )
        return reply

    @property
    def _version(self) -> str:
        return "{}.{}".format(*self.site.workshop.info.version)


def _retrieve(subject: str) -> Recipe | None:
    """By its name, or else by its keywords."""
    objects = answers.with_role("object")
    return objects.get(subject.lower()) or next(
        (each for each in search(subject) if each.name in objects and each.is_about(subject)), None
    )
