"""The score, and the history of scores."""

from typing import TYPE_CHECKING

import bpy

from .. import session
from ..attempt import current
from ..health import Sidebar
from ..layout import paragraph
from ..status import draw_status
from . import operators, shown

if TYPE_CHECKING:
    from ...judge.result import ModelRecord, Result

_HISTORY_SHOWN = 12


class WORLDWRIGHT_PT_results(Sidebar, bpy.types.Panel):
    bl_label, bl_order = "Results", 1

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return current.shown_record(context) is not None

    def draw(self, context: bpy.types.Context) -> None:
        layout, scored = self.layout, shown.evaluation(context)
        for place in {shown.place(context), operators.PLACE} & session.notices.keys():
            draw_status(layout, place)
        if scored is None:
            paragraph(layout, "Build the scene, then press Evaluate to see how it scores.")
            return
        if scored is not shown.evaluations(context)[-1]:
            row = layout.row()
            row.label(text=f"Evaluation {scored.number}", icon="TIME")
            row.operator("worldwright.choose_evaluation", text="Show Newest").index = -1
        if scored.result.error:
            paragraph(layout.box(), scored.result.error, icon="ERROR", boxed=True)
            if not scored.has_verdicts:
                return
            paragraph(layout, "The finished verdicts are below. Evaluate again, and only the rest is asked for.")
        else:
            _draw_score(layout, scored.result)
        if models := scored.result.models:
            _draw_cost(layout, models)
        for warning in scored.result.warnings:
            paragraph(layout, warning, icon="INFO")
        layout.operator("worldwright.open_evidence", icon="URL")


def _draw_score(layout: bpy.types.UILayout, result: "Result") -> None:
    from ...judge.comparison import score_in_words

    row = layout.row()
    row.scale_y = 1.4
    row.progress(factor=(result.score_min or 0) / 100, text=f"Score: {score_in_words(result)} of 100")
    criteria = sum(each.verdict == "unjudged" for each in result.criteria)
    dimensions = sum(each.score is None for each in result.dimensions)
    to_do = [
        *[f"judge {criteria} open {'criterion' if criteria == 1 else 'criteria'}"] * bool(criteria),
        *[f"rate {dimensions} {'dimension' if dimensions == 1 else 'dimensions'}"] * bool(dimensions),
    ]
    if to_do and result.score is None:
        or_a_model = ", or choose a model under Judge" * (result.models is None)
        paragraph(layout, f"To narrow the range, {' and '.join(to_do)} below{or_a_model}.")
    elif result.rubric_score is not None and result.dimension_score is not None:
        paragraph(
            layout, f"The mean of criteria ({result.rubric_score:.1f}) and dimensions ({result.dimension_score:.1f})."
        )
    if result.self_judged:
        paragraph(layout, "Some verdicts are the builder's own.", icon="INFO")


def _draw_cost(layout: bpy.types.UILayout, models: "ModelRecord") -> None:
    from ...mcp_server.model_text import describe_cost, describe_judges

    column = layout.column()
    column.active = False
    paragraph(column, f"{describe_judges(models)} {describe_cost(models)}")


class WORLDWRIGHT_PT_history(Sidebar, bpy.types.Panel):
    bl_label, bl_parent_id, bl_order, bl_options = "History", "WORLDWRIGHT_PT_results", 9, {"DEFAULT_CLOSED"}

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return bool(shown.evaluations(context))

    def draw(self, context: bpy.types.Context) -> None:
        from ...judge.comparison import changes_between, score_in_words

        evaluations, chosen = shown.evaluations(context), shown.evaluation(context)
        for index, scored in reversed(list(enumerate(evaluations))):
            box = self.layout.box()
            label = f"{scored.number}.  {scored.made:%d %b %H:%M}   {score_in_words(scored.result)}"
            box.operator("worldwright.choose_evaluation", text=label, depress=scored is chosen).index = index
            if index and (scored is chosen or index >= len(evaluations) - _HISTORY_SHOWN):
                changes = changes_between(evaluations[index - 1].result, scored.result)
                paragraph(box, "\n".join(changes) or "No verdict or finding changed.", boxed=True)


CLASSES = (WORLDWRIGHT_PT_results, WORLDWRIGHT_PT_history)
