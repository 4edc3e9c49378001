"""Plan, build in stages, review each with a fresh critic, and end on the best version."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from ...common.errors import InputError
from ...common.progress import in_words
from ...common.schema import validate
from ...judge.checks.schema import Check
from ...mcp_server.delivering import output_path
from ...mcp_server.examples import search
from ...mcp_server.reply import Reply
from ...mcp_server.tool import tool
from ..limits import Limits
from ..record import Item, Step, Version
from ..reviewing import best_of, describe_versions, is_worse, review_scene
from ..strategy import Strategy
from ..survey import Survey
from .default_prompt import INSTRUCTIONS

_RECIPES_OFFERED = 8
_EDITS_BETWEEN_REVIEWS = 8
_MOST_OBJECTIONS = 4
_GOOD = 7
_WRAP_UP = "Deliver what the brief asks for now, then finish."


class _Line(BaseModel):
    text: Annotated[str, Field(min_length=1, max_length=500)]
    check: dict[str, Any] | None = None


class Default(Strategy):
    name, instructions = "default", INSTRUCTIONS

    @tool()
    def plan(
        self,
        checklist: Annotated[list[_Line], Field(max_length=60)],
        files: Annotated[
            list[str] | None,
            Field(max_length=40, description="To deliver, beside the .blend: final.png, or frames/*.png"),
        ] = None,
    ) -> Reply:
        """Set down your checklist: each thing that the brief demands, with a check where it can be measured. Calling
        it again replaces it."""
        outputs, items, faults = self.site.attempt.folder.outputs, [], []
        wanted = [name for name in files or () if not name.lower().endswith(".blend")]
        names = [output_path(outputs, name).relative_to(outputs).as_posix() for name in wanted]
        for number, line in enumerate(checklist, 1):
            try:
                if line.check and validate(Check, line.check, f"Item {number}").roles:
                    raise InputError(f'Item {number}: select objects by "name", not by "plays".')
                items.append(Item(line.text, line.check or None))
            except InputError as error:
                faults.append(str(error))
                items.append(Item(line.text))
        self.record.checklist, self.record.deliverables = items, names
        kept = f"Kept {len(items)} items, {sum(bool(item.check) for item in items)} of them with a check."
        return Reply(
            "\n".join(
                [kept, *faults, *["Those are kept without a check. Call plan again to mend them."] * bool(faults)]
            )
        )

    @tool()
    def review(self, stage: Literal["blockout", "detail", "materials", "lighting", "final"]) -> Reply:
        """End a stage. It keeps a checkpoint, measures your checklist, finds physical faults, renders eight views, and
        has a critic compare them with the brief."""
        return review_scene(self.site, self.ask, stage, self.surveyor.survey())

    tools = (plan, review)

    def on_message(self, limits: Limits) -> str:
        budget = (
            f"You have {limits.turns - self.record.turns} turns and {in_words(limits.seconds - self.record.seconds)}."
        )
        if len(messages := self.record.of_kind("message")) > 1:
            return budget
        found = search(self.site.attempt.task.brief or messages[0].typed)[:_RECIPES_OFFERED]
        lines = [f"- {each.name}: {each.title}. {each.advice}" for each in found]
        return "\n".join(
            [budget, *["Tested recipes that may fit. find_examples gives the code of each:"] * bool(lines), *lines]
        )

    def advice(self, limits: Limits) -> str:
        if warning := limits.warning_for(self.record):
            was_told = any(_WRAP_UP in step.text for step in self._since_the_user_spoke)
            return "" if was_told else f"{warning} {_WRAP_UP}"
        revisions = self.record.revisions
        reviewed = max((each.revision for each in self.record.round.versions), default=self.record.round.revision)
        has_edited = any(each.name == "execute_blender_code" for each in self.record.of_kind("turn")[-1].actions)
        if has_edited and revisions.highest > reviewed and (revisions.highest - reviewed) % _EDITS_BETWEEN_REVIEWS == 0:
            return "Much has changed since the last review. If a stage is done, call review."
        return ""

    def objection(self) -> str:
        said = self.record.round.objections
        if self.was_only_talk or len(said) >= _MOST_OBJECTIONS:
            return ""
        survey, news = self.surveyor.survey(), ""
        if not survey.blocking and self._version is None:
            review = review_scene(self.site, self.ask, "final", survey)
            self.record.steps.append(Step("log", review.text, self.site.keep(review.pictures)))
            version = self.record.round.versions[-1]
            if version.problems and (version.rating or _GOOD) < _GOOD and not said:
                news = f"The scene was reviewed.\n{review.text}"
        if restored := self._go_back_to_the_best(survey):
            survey, news = self.surveyor.survey(), ""
        missing = "\n".join(f"- {line}" for line in survey.missing)
        if not (news or missing) or (missing in said and not restored):
            return ""
        said.append(missing)
        ending = "Mend what you can. If something cannot or should not be done, say so plainly, and finish."
        return "\n".join(filter(None, ("You are not done yet.", restored, news, missing, ending)))

    def memory(self) -> str:
        record, versions = self.record, self.record.round.versions
        lines = [
            f"- {item.text}{f' (at the last review: {item.verdict})' * bool(item.check)}" for item in record.checklist
        ]
        lines = ["Your checklist:", *lines, f"Files to deliver: {', '.join(record.deliverables)}"] * bool(lines)
        if versions:
            lines += [describe_versions(versions), *(f"The critic last said: {each}" for each in versions[-1].problems)]
        return "\n".join(lines)

    def wrap_up(self) -> list[str]:
        if not self.was_only_talk:
            self._go_back_to_the_best(self.surveyor.survey())
        return super().wrap_up()

    @property
    def _version(self) -> Version | None:
        """The review of the scene as it is."""
        return next(
            (each for each in self.record.round.versions if each.revision == self.record.revisions.current), None
        )

    @property
    def _since_the_user_spoke(self) -> list[Step]:
        steps = self.record.steps
        return steps[max(index for index, step in enumerate(steps) if step.kind == "message") :]

    def _go_back_to_the_best(self, survey: Survey) -> str:
        """A state that no critic has seen gives way only to one that measures better. An artist's edit never does."""
        self.site.notice_the_artist()
        now = self._version or Version("", 0, len(survey.blocking), survey.failed_in_scene, None, [], None)
        best = best_of(self.record.round.versions)
        if best is None or not is_worse(now, best) or self.record.artists_changes:
            return ""
        if self.site.use("restore", {"name": best.checkpoint}).is_error:
            return ""
        news = f"The scene was worse than at the checkpoint {best.checkpoint!r}, so that was restored."
        self.record.steps.append(Step("log", news))
        return news
