"""What the score rests on: views, findings, criteria and dimensions."""

from collections import Counter
from typing import TYPE_CHECKING

import bpy

from ..health import Sidebar
from ..icons import icon_of
from ..layout import paragraph
from ..motion import draw_jump
from . import shown

if TYPE_CHECKING:
    from ...judge.result import JudgedCriterion
    from ...mcp_server.scoring import Scored

_VERDICT_ICONS = {"pass": "CHECKMARK", "fail": "X", "unjudged": "QUESTION"}
_SEVERITY_ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}
_DIMENSION_NAMES = {
    "style_color": "Style & Color",
    "layout_spatial": "Layout",
    "proportion_scale": "Proportion & Scale",
    "lighting_material": "Light & Material",
}
_MOST_FINDINGS = 30
_VIEW_SCALE = 5.2


class _Detail(Sidebar):
    bl_parent_id = "WORLDWRIGHT_PT_results"
    layout: bpy.types.UILayout

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return (scored := shown.evaluation(context)) is not None and scored.has_verdicts

    def draw(self, context: bpy.types.Context) -> None:
        if scored := shown.evaluation(context):
            self.draw_evaluation(context, scored)

    def draw_header_preset(self, context: bpy.types.Context) -> None:
        if scored := shown.evaluation(context):
            row = self.layout.row()
            row.active = False
            row.label(text=f"{self.tally(scored)}  ")

    def draw_evaluation(self, context: bpy.types.Context, scored: "Scored") -> None:
        raise NotImplementedError

    def tally(self, scored: "Scored") -> str:
        raise NotImplementedError


class WORLDWRIGHT_PT_views(_Detail, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Views", 0, {"DEFAULT_CLOSED"}

    def tally(self, scored: "Scored") -> str:
        return str(len(scored.result.views))

    def draw_evaluation(self, context: bpy.types.Context, scored: "Scored") -> None:
        pictures = [*scored.result.views, *scored.result.images[:2]]
        if not pictures:
            paragraph(self.layout, "Nothing in the scene renders, so there are no views.")
        grid = self.layout.grid_flow(row_major=True, columns=2, even_columns=True)
        for picture in pictures:
            cell, path = grid.column(align=True), scored.evidence / picture.path
            cell.template_icon(icon_value=icon_of(path, scored.made), scale=_VIEW_SCALE)
            name = picture.name.replace("_", " ").title() if picture in scored.result.views else "Your Render"
            cell.operator("worldwright.open_evidence", text=name).picture = str(path)


class WORLDWRIGHT_PT_findings(_Detail, bpy.types.Panel):
    bl_label, bl_order = "Findings", 1

    def tally(self, scored: "Scored") -> str:
        return str(len(scored.result.findings) or "none")

    def draw_evaluation(self, context: bpy.types.Context, scored: "Scored") -> None:
        findings = scored.result.findings
        if not findings:
            paragraph(self.layout, "No fault was found, such as a floating part or a missing texture.")
        for finding in findings[:_MOST_FINDINGS]:
            box = self.layout.box()
            paragraph(box, f"{finding.message} {finding.mend}", icon=_SEVERITY_ICONS[finding.severity], boxed=True)
            if finding.frame is None:
                _draw_show_button(box, [name for name in finding.objects if name in context.scene.objects])
            else:
                draw_jump(box, finding.frame, next(iter(finding.objects), None))
        if len(findings) > _MOST_FINDINGS:
            paragraph(self.layout, f"The report has {len(findings) - _MOST_FINDINGS} more.")


class WORLDWRIGHT_PT_criteria(_Detail, bpy.types.Panel):
    bl_label, bl_order = "Criteria", 2

    def tally(self, scored: "Scored") -> str:
        from ...judge.comparison import VERDICT_WORDS

        counts = Counter(each.verdict for each in scored.result.criteria)
        return ", ".join(f"{counts[verdict]} {word}" for verdict, word in VERDICT_WORDS.items() if counts[verdict])

    def draw_evaluation(self, context: bpy.types.Context, scored: "Scored") -> None:
        wanted = context.window_manager.worldwright_verdicts
        self.layout.row().prop(context.window_manager, "worldwright_verdicts", expand=True)
        criteria = [each for each in scored.result.criteria if wanted in ("all", each.verdict)]
        for criterion in criteria:
            _draw_criterion(self.layout.box(), criterion, may_mark=not scored.result.error)
        if not criteria:
            paragraph(self.layout, "There are none.")


def _draw_criterion(box: bpy.types.UILayout, criterion: "JudgedCriterion", *, may_mark: bool) -> None:
    from ...judge.checks.running import JUDGE as CHECKS
    from ...judge.checks.running import verdict_from
    from ...mcp_server.model_text import describe_doubts, describe_opinions
    from ...mcp_server.scoring import PERSON

    is_yours = criterion.judge == PERSON
    source = {PERSON: "by you", CHECKS: "as measured"}.get(criterion.judge or "", "by a model")
    standing = {"pass": f"Met, {source}", "fail": f"Failed, {source}", "unjudged": "Open"}[criterion.verdict]
    head = box.row()
    head.alert = criterion.verdict == "fail"
    head.label(text=f"{criterion.id}  {standing}", icon=_VERDICT_ICONS[criterion.verdict], translate=False)
    paragraph(box, criterion.criterion, boxed=True)
    evidence = box.column()
    evidence.active = False
    opinions = list(describe_opinions(criterion))
    for text in opinions or [criterion.evidence] * (criterion.judge not in (None, PERSON, CHECKS)):
        paragraph(evidence, text, boxed=True)
    if criterion.checks:
        paragraph(evidence, verdict_from(criterion.id, criterion.checks).evidence, boxed=True)
    for doubt in describe_doubts(criterion):
        paragraph(box, doubt, icon="ERROR", boxed=True)
    row = box.row(align=True)
    for verdict, text in (("pass", "Met"), ("fail", "Not Met")) if may_mark else ():
        is_chosen = is_yours and criterion.verdict == verdict
        mark = row.operator("worldwright.mark", text=text, depress=is_chosen)
        mark.criterion, mark.verdict = criterion.id, "none" if is_chosen else verdict
    _draw_show_button(row, [name for check in criterion.checks for name in check.objects])


def _draw_show_button(layout: bpy.types.UILayout, names: list[str]) -> None:
    if names:
        layout.operator("worldwright.show_objects", text="Show", icon="RESTRICT_SELECT_OFF").names = "\n".join(names)


class WORLDWRIGHT_PT_dimensions(_Detail, bpy.types.Panel):
    bl_label, bl_order, bl_options = "Dimensions", 3, {"DEFAULT_CLOSED"}

    @classmethod
    def shows(cls, context: bpy.types.Context) -> bool:
        return (scored := shown.evaluation(context)) is not None and bool(scored.result.dimensions)

    def tally(self, scored: "Scored") -> str:
        dimensions = scored.result.dimensions
        return f"{sum(each.score is not None for each in dimensions)} of {len(dimensions)} rated"

    def draw_evaluation(self, context: bpy.types.Context, scored: "Scored") -> None:
        from ...mcp_server.model_text import describe_mark

        paragraph(self.layout, "Rate each by the pictures. Together they are half the score.")
        column = self.layout.column(align=True)
        for rating in scored.result.dimensions:
            row = column.split(factor=0.62)
            row.enabled = not scored.result.error
            name = row.row()
            name.alignment = "RIGHT"
            name.label(text=_DIMENSION_NAMES.get(rating.id) or rating.id[0].upper() + rating.id[1:].replace("_", " "))
            row.operator_menu_enum("worldwright.rate", "rating", text=str(rating.score or "Rate")).dimension = rating.id
            if reason := describe_mark(rating):
                aside = column.column()
                aside.active = False
                paragraph(aside, reason)
                aside.separator()


CLASSES = (WORLDWRIGHT_PT_views, WORLDWRIGHT_PT_findings, WORLDWRIGHT_PT_criteria, WORLDWRIGHT_PT_dimensions)
