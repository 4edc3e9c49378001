// The table of tasks. Rows are made a batch at a time, as the reader scrolls towards them.

import { h, icon } from "./dom.js";
import { doubtBadges } from "./opinions.js";
import { badge, findingBadges, scoreBar, scoreFigure, tallyBar } from "./parts.js";
import { taskLink } from "./routes.js";
import { hasVerdicts, isExample, tally, VERDICTS } from "./run.js";
import { selectedTasks, selection } from "./selection.js";
import { inWords, languageOf } from "./words.js";

const ROWS_PER_BATCH = 50;
const EXCERPT_LENGTH = 200;
const COLUMNS = ["task", "status", "score", "criteria", "findings"];
const HIGHEST_FIRST = new Set(["score", "criteria", "findings"]);

/** The table, and `refresh`, which lists the selected tasks anew and returns how many they are. */
export function taskTable() {
  const headers = COLUMNS.map((column) =>
    h("th", { scope: "col" }, h("button", { type: "button", onclick: () => sortBy(column) }, inWords(column))),
  );
  const body = h("tbody");
  const end = h("p.empty");
  const watcher = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && addRows(), {
    rootMargin: "800px",
  });
  let waiting = [];

  function addRows() {
    body.append(...waiting.splice(0, ROWS_PER_BATCH).map(taskRow));
    watcher.unobserve(end); // observing afresh reports again if the end is still in sight
    if (waiting.length) watcher.observe(end);
  }

  function sortBy(column) {
    selection.descending = selection.column === column ? !selection.descending : HIGHEST_FIRST.has(column);
    selection.column = column;
    refresh();
  }

  function refresh() {
    const order = selection.descending ? "descending" : "ascending";
    headers.forEach((th, index) => th.setAttribute("aria-sort", COLUMNS[index] === selection.column ? order : "none"));
    waiting = selectedTasks();
    const count = waiting.length;
    end.textContent = count ? "" : "No task matches. Shorten the search, or clear a filter.";
    body.replaceChildren();
    addRows();
    return count;
  }

  return { element: h(".card.tasks", h("table", h("thead", h("tr", headers)), body), end), refresh };
}

function taskRow(task) {
  const verdicts = hasVerdicts(task) ? tally(task.criteria, "verdict", VERDICTS) : [];
  const passed = new Map(verdicts).get("pass") ?? 0;
  return h(
    "tr",
    h("td.name-cell", taskSummary(task)),
    h("td.status-cell", badge(task.status)),
    h("td.score-cell", scoreFigure(task), task.score_min !== null && scoreBar(task)),
    h("td.criteria-cell", verdicts.length > 0 && [`${passed} of ${task.criteria.length} pass`, tallyBar(verdicts)]),
    h("td.findings-cell", h(".badges", findingBadges(task.findings), doubtBadges([task]))),
  );
}

function taskSummary(task) {
  const excerpt = (task.error || task.brief).slice(0, EXCERPT_LENGTH);
  return h(
    ".task-summary",
    task.thumbnail
      ? h("img.thumbnail", { src: task.thumbnail, alt: "", loading: "lazy" })
      : h(".thumbnail", icon("logo")),
    h(
      "div",
      h("a", { href: taskLink(task) }, task.task_id),
      task.title ? h("span.title", task.title) : null,
      isExample(task) && badge("example"),
      task.self_judged && badge("example", "Self-judged"),
      h("p.excerpt", { lang: languageOf(excerpt) }, excerpt),
    ),
  );
}
