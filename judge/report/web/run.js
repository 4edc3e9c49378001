// The run that this page shows, and the figures that several views draw from it.

export const run = JSON.parse(document.getElementById("run").textContent);

export const STATUSES = ["scored", "partial", "failed", "error", "pending"];
export const VERDICTS = ["pass", "fail", "unjudged"];
export const SEVERITIES = ["error", "warning", "note"];

/** Pairs of each of `kinds` that occurs as an item's `key`, and how often it does. */
export function tally(items, key, kinds) {
  return kinds
    .map((kind) => [kind, items.filter((item) => item[key] === kind).length])
    .filter(([, count]) => count > 0);
}

export const isExample = (task) => task.builder === run.example_builder;

/** Whether a verdict came from outside, and so outranks the checks. */
export const isGiven = (criterion) => criterion.verdict !== "unjudged" && criterion.judge !== run.checks_judge;
