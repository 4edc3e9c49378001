// Which tasks the table lists, and in what order. Previous and Next on a task's page follow the same list.

import { DOUBTS, hasVerdicts, run, SEVERITIES, STATUSES } from "./run.js";

export const selection = {
  search: "",
  status: "",
  modality: "",
  check: "",
  doubt: "",
  column: "task",
  descending: false,
};

const countOf = (items, key, kind) => items.filter((item) => item[key] === kind).length;
const collator = new Intl.Collator("en", { numeric: true });
const byId = [...run.tasks].sort((a, b) => collator.compare(a.task_id, b.task_id));
const placeById = new Map(byId.map((task, place) => [task, place]));

/** Numbers to compare in turn, or null for a task that has no such figure and goes last either way. */
const SORT_KEYS = {
  task: (task) => [placeById.get(task)],
  status: (task) => [STATUSES.indexOf(task.status)],
  score: (task) => (task.score_min === null ? null : [task.score_min, task.score_max]),
  criteria: (task) =>
    task.criteria.length && hasVerdicts(task)
      ? [countOf(task.criteria, "verdict", "pass") / task.criteria.length]
      : null,
  findings: (task) => SEVERITIES.map((severity) => countOf(task.findings, "severity", severity)),
};

export function selectedTasks() {
  const words = selection.search.toLowerCase().split(/\s+/).filter(Boolean);
  return byId
    .filter((task) => passesFilters(task) && words.every((word) => searchedText(task).includes(word)))
    .map((task) => ({ task, key: SORT_KEYS[selection.column](task) }))
    .sort((a, b) => compareKeys(a.key, b.key))
    .map(({ task }) => task);
}

function passesFilters(task) {
  const { status, modality, check, doubt } = selection;
  return (
    (!status || task.status === status) &&
    (!modality || task.modality === modality) &&
    (!doubt || DOUBTS[doubt](task) > 0) &&
    (!check || task.findings.some((finding) => finding.check === check))
  );
}

function compareKeys(a, b) {
  if (!a || !b) return Number(!a) - Number(!b);
  const difference = a.map((value, index) => value - b[index]).find(Boolean) ?? 0;
  return selection.descending ? -difference : difference;
}

const searchedTexts = new Map();

function searchedText(task) {
  if (!searchedTexts.has(task)) {
    const findings = task.findings.flatMap((finding) => [finding.check, finding.message, ...finding.objects]);
    const texts = [task.task_id, task.title, task.brief, task.builder, task.error, ...task.warnings, ...findings];
    searchedTexts.set(task, texts.join("\n").toLowerCase());
  }
  return searchedTexts.get(task);
}
