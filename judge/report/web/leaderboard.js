// The sources ranked, overall and in each group of tasks.

import { h } from "./dom.js";
import { figureTable } from "./grid.js";
import { card, legend, scoreBar, scoreFigure } from "./parts.js";
import { STATUSES } from "./run.js";
import { counted, inWords, oneDecimal } from "./words.js";

const GROUPINGS = {
  overall: "Overall",
  modality: "By modality",
  category: "By task category",
  rubric_category: "By rubric category",
};

export function leaderboardSection({ leaderboard, bootstrap }) {
  if (!leaderboard.length) return null;
  const tables = h(".boards");
  const groupings = Object.keys(GROUPINGS).filter((by) => leaderboard.some((table) => table.by === by));
  const tabs = groupings.map((by) => h("button.button", { type: "button", onclick: () => show(by) }, GROUPINGS[by]));

  function show(by) {
    tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", groupings[index] === by));
    tables.replaceChildren(...leaderboard.filter((table) => table.by === by).map((table) => board(table, bootstrap)));
  }

  show("overall");
  const key =
    "Solid is certain, and hatched is still to be judged. A rank is a range while what is open could change it. " +
    `The line is the ${confidence(bootstrap)} over tasks, given from ${bootstrap.fewest} tasks up. ` +
    "A lead is clear if the interval of the difference, task by task, lies above 0.";
  return card("leaderboard", "Leaderboard", h(".tabs", tabs), tables, h("p.key", key));
}

const confidence = (bootstrap) => `${100 * bootstrap.confidence}% interval`;

function board({ by, group, task_count, rows }, bootstrap) {
  const figure = by === "rubric_category" ? "Weight passed" : "Mean score";
  const headers = ["Rank", "Source", figure, "0 to 100", confidence(bootstrap), "Lead over next", "Tasks"];
  const title = by === "overall" ? "All tasks in common" : inWords(group);
  return h(
    "section.board",
    h("h3", title, h("span.muted", counted(task_count, "task"))),
    figureTable(headers, rows.map(standing)),
  );
}

function standing(row) {
  const { best_rank: best, worst_rank: worst, interval, lead_over_next: lead } = row;
  const whisker = interval && h(".whisker", { "--from": `${interval[0]}%`, "--to": `${interval[1]}%` });
  const statuses = STATUSES.filter((status) => row.statuses[status]).map((status) => [status, row.statuses[status]]);
  return [
    h("span.rank", best === worst ? best : `${best}–${worst}`),
    h("strong", row.source),
    scoreFigure(row),
    h(".plot", scoreBar(row), whisker),
    interval ? interval.map(oneDecimal).join(" to ") : h("span.muted", "Too few tasks"),
    lead && (lead[0] > 0 ? "Clear" : h("span.muted", "Not clear")),
    h(".statuses", legend(statuses)),
  ];
}
