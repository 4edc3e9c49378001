// What would close a range: the points that are open, and a verdict file to fill in.

import { h } from "./dom.js";
import { card } from "./parts.js";
import { isGiven, isModelRating, run } from "./run.js";
import { counted, inWords, oneDecimal } from "./words.js";

/** "3 criteria and 8 dimensions" */
export function whatIsOpen({ stakes }) {
  const [criteria, dimensions] = [stakes.criteria, stakes.dimensions].map((open) => Object.keys(open).length);
  const parts = [
    criteria && counted(criteria, "criterion", "criteria"),
    dimensions && counted(dimensions, "dimension"),
  ];
  return parts.filter(Boolean).join(" and ");
}

export function rangeCard(task) {
  const { criteria, dimensions } = task.stakes;
  const rows = [
    task.criteria
      .filter(({ id }) => Object.hasOwn(criteria, id))
      .map(({ id, criterion }) => stakeRow([h("strong", id), " ", criterion], criteria[id])),
    Object.entries(dimensions).map(([id, points]) => stakeRow(inWords(id), points)),
  ];
  const width = `${oneDecimal(task.score_max - task.score_min)} points open`;
  return card("range", "What would close the range", width, h("ul.stakes", rows), verdictForm(task));
}

function stakeRow(label, points) {
  return h("li", h("span.label", label), points !== null && h("span.points", `up to ${oneDecimal(points)}`));
}

function verdictForm(task) {
  const name = `${task.task_id}.json`;
  const file = h(
    "textarea",
    { "aria-label": "Verdict file", rows: 9, wrap: "off", spellcheck: "false" },
    verdictFile(task),
  );
  const button = (label, onclick) => h("button.button", { type: "button", onclick }, label);
  const outcome = h("span.muted", { role: "status" });
  const ratings = task.dimensions.length ? `, up to ${task.dimensions[0].out_of} for a dimension` : "";
  return h(
    ".verdict-form",
    h("p", `Replace each null: 1 or 0 for a criterion${ratings}. `, howToUse(name)),
    file,
    h(
      ".actions",
      button("Copy", async () => (outcome.textContent = await copy(file))),
      button("Save", () => save(file.value, name)),
      outcome,
    ),
  );
}

/** One file would take the place of every task's verdicts, so a run of many tasks is told to use a folder. */
function howToUse(name) {
  const [place, argument] = run.tasks.length > 1 ? [" in your folder of verdicts", "FOLDER"] : ["", name];
  return [`Save it as ${name}${place}, and evaluate again with `, h("code", `--resume --verdicts ${argument}`)];
}

/** It repeats what was given before, as a new verdict file takes the old one's place. */
function verdictFile(task) {
  const criteria = task.criteria.filter((criterion) => criterion.verdict === "unjudged" || isGiven(criterion));
  const dimensions = task.dimensions.filter((rating) => !isModelRating(rating));
  const judge = [...criteria, ...dimensions].find((entry) => entry.judge)?.judge ?? "";
  const scores = { pass: 1, fail: 0, unjudged: null };
  const line = (id, score, evidence) => {
    const reason = score !== null && evidence ? `, "evidence": ${JSON.stringify(evidence)}` : "";
    return `\n    {"id": ${JSON.stringify(id)}, "score": ${score}${reason}}`;
  };
  return `{
  "task_id": ${JSON.stringify(task.task_id)},
  "judge": ${JSON.stringify(judge)},
  "rubric_scores": [${criteria.map(({ id, verdict, evidence }) => line(id, scores[verdict], evidence)).join(",")}
  ],
  "dimension_scores": [${dimensions.map(({ id, score, evidence }) => line(id, score, evidence)).join(",")}
  ]
}
`;
}

async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied";
  } catch {
    field.select(); // some browsers keep the clipboard from a page on disk
    return "Selected. Copy it with your keyboard.";
  }
}

function save(text, name) {
  h("a", { href: `data:application/json;charset=utf-8,${encodeURIComponent(text)}`, download: name }).click();
}
