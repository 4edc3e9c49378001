// The whole run: its figures, and the table of tasks with its filters.

import { h } from "./dom.js";
import { usageSummary } from "./models.js";
import { doubtBadges } from "./opinions.js";
import { badge, card, legend, scoreBar, scoreFigure, severityLabel, tallyBar } from "./parts.js";
import { DOUBTS, hasVerdicts, isExample, run, SEVERITIES, STATUSES, tally, VERDICTS } from "./run.js";
import { selection } from "./selection.js";
import { taskTable } from "./table.js";
import { counted, inWords, oneDecimal, whole } from "./words.js";

export function overviewPage() {
  const table = taskTable();
  const shown = h("span.shown", { role: "status" });
  const select = (change) => {
    Object.assign(selection, change);
    shown.textContent = `${whole(table.refresh())} of ${counted(run.tasks.length, "task")}`;
  };
  select({});
  return h(
    "main.page.overview",
    h(".heading", h("h1", run.name), h(".badges", runBadges())),
    unfinishedNotice(),
    figures(),
    passStrip(),
    metricsStrip(),
    modelsStrip(),
    h(".filters", { role: "search" }, filters(select), shown),
    table.element,
  );
}

const distinct = (values) => [...new Set(values)].filter(Boolean).sort();

function runBadges() {
  return [
    distinct(run.tasks.map((task) => task.mode)).map((mode) => badge("plain", `${inWords(mode)} mode`)),
    run.tasks.some(isExample) && badge("example", "Example scripts, not an agent's work"),
    run.tasks.some((task) => task.self_judged) && badge("example", "Self-judged: some verdicts are the builder's own"),
  ];
}

function unfinishedNotice() {
  const { task_count: all, completed } = run.overall;
  const advice = ["The rest count as 0 to 100 until ", h("code", "evaluate --resume"), " has judged them."];
  const text = `It has results for ${whole(completed)} of ${counted(all, "task")}. `;
  return (
    completed < all && h("p.notice", { "data-tone": "warning" }, h("strong", "This run is unfinished. "), text, advice)
  );
}

function figures() {
  const criteria = run.tasks.flatMap((task) => (hasVerdicts(task) ? task.criteria : []));
  const findings = run.tasks.flatMap((task) => task.findings);
  const groups = Object.entries(run.groups).map(([name, group]) => h("li", `${inWords(name)} `, scoreFigure(group)));
  const hint = run.overall.mean_score === null && h("li", "The hatched part is still to be judged.");
  const mean = [h(".figure", scoreFigure(run.overall)), scoreBar(run.overall), h("ul.groups", groups, hint)];
  return h(
    ".figures",
    card("mean", "Mean score", "out of 100", mean),
    countCard("statuses", "Tasks", tally(run.tasks, "status", STATUSES)),
    countCard("verdicts", "Criteria", tally(criteria, "verdict", VERDICTS)),
    countCard("severities", "Findings", tally(findings, "severity", SEVERITIES), severityLabel),
  );
}

function passStrip() {
  if (!run.pass_at_1) return null;
  const { overall, ...splits } = run.pass_at_1;
  const percent = (each) =>
    each.rate === null ? `${oneDecimal(each.rate_min)} to ${oneDecimal(each.rate_max)}%` : `${oneDecimal(each.rate)}%`;
  const item = ([name, each]) => h("li", `${name} `, h("strong", percent(each)), ` (${each.passed} of ${each.cases})`);
  const rows = [{ all: overall }, ...Object.values(splits)].map((some) => h("ul.groups", Object.entries(some).map(item)));
  return card("passes", "Pass@1", "by family, route and sub-type", rows);
}

function metricsStrip() {
  const known = Object.entries(run.metrics ?? {}).filter(([, value]) => value !== null);
  const items = known.map(([name, value]) => h("li", `${inWords(name)} `, h("strong", value)));
  return items.length > 0 && card("passes", "Metrics", "not comparable with the paper's", h("ul.groups", items));
}

function modelsStrip() {
  const records = run.tasks.map((task) => task.models).filter(Boolean);
  if (!records.length) return null;
  const names = distinct(records.flatMap((record) => [record.vision, record.scene]));
  return card("usage", "Models", names.join(", "), h(".totals", usageSummary(records), h(".badges", doubtBadges(run.tasks))));
}

function countCard(name, title, counts, label) {
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  return card(`count.${name}`, title, null, h(".figure", whole(total)), tallyBar(counts), legend(counts, label));
}

function filters(select) {
  const menu = (name, everything, values) => {
    const onchange = (event) => select({ [name]: event.target.value });
    const options = values.map((value) => h("option", { value }, inWords(value)));
    return h("select", { name, "aria-label": everything, onchange }, h("option", { value: "" }, everything), options);
  };
  const statuses = tally(run.tasks, "status", STATUSES).map(([status]) => status);
  const modalities = distinct(run.tasks.map((task) => task.modality));
  const checks = distinct(run.tasks.flatMap((task) => task.findings.map((finding) => finding.check)));
  const doubts = Object.keys(DOUBTS).filter((doubt) => run.tasks.some(DOUBTS[doubt]));
  return [
    h("input", {
      type: "search",
      placeholder: "Search tasks, briefs and findings",
      "aria-label": "Search",
      oninput: (event) => select({ search: event.target.value }),
    }),
    menu("status", "Any status", statuses),
    modalities.length > 1 && menu("modality", "Any modality", modalities),
    checks.length > 0 && menu("check", "Any finding", checks),
    doubts.length > 0 && menu("doubt", "Any verdicts", doubts),
  ];
}
