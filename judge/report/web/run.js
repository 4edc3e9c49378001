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

/** Whether a verdict is a model's or was given, and not the checks'. */
export const isByAJudge = (criterion) => criterion.verdict !== "unjudged" && criterion.judge !== run.checks_judge;

/** Whether a model's opinion is what became the criterion's verdict. */
export const isDeciding = (opinion, { judge, verdict }) =>
  !opinion.is_aside && opinion.judge === judge && opinion.verdict === verdict;

/** Whether a verdict came from outside, and so outranks the checks and the models. */
export const isGiven = (criterion) =>
  isByAJudge(criterion) && !criterion.opinions.some((opinion) => isDeciding(opinion, criterion));

export const isModelRating = ({ mark, judge, score }) =>
  score !== null && mark?.judge === judge && mark.score === score;

/** An outage leaves an error beside whatever had been judged by then. */
export const hasVerdicts = (task) => !task.error || task.criteria.some(({ verdict }) => verdict !== "unjudged");

/** How many of a task's criteria are in doubt, in each way. */
export const DOUBTS = {
  disputed: (task) => task.criteria.filter((criterion) => criterion.dispute).length,
  split: (task) => task.criteria.filter((criterion) => criterion.split).length,
};
