// A run's report: moving between its views by link or keyboard.

import { h, icon } from "./dom.js";
import { showFrame } from "./frame.js";
import { openedLightbox } from "./lightbox.js";
import { overviewPage } from "./overview.js";
import { linkedTask, OVERVIEW_LINK, taskLink } from "./routes.js";
import { run } from "./run.js";
import { selectedTasks } from "./selection.js";
import { taskPage } from "./task.js";
import { whole } from "./words.js";

const DISCLAIMER = "No score here is an official leaderboard figure: the arithmetic is the same, the evidence is not.";
const KEY_LINKS = { ArrowLeft: "a[rel=prev]", ArrowRight: "a[rel=next]", Escape: "a[rel=up]" };

const steps = h("nav", { "aria-label": "Tasks" });
const view = h(".view");

// Kept while a task is shown, so that the reader returns to the same filters and the same place.
const overview = { page: null, scrollY: 0, focus: null };

function showLinkedView() {
  openedLightbox()?.close();
  if (overview.page?.isConnected) Object.assign(overview, { scrollY, focus: document.activeElement });
  const task = linkedTask();
  document.title = [task?.task_id, run.name, "Worldwright"].filter(Boolean).join(" · ");
  steps.replaceChildren(...(task ? stepsFrom(task) : []));
  view.replaceChildren(task ? taskPage(task) : (overview.page ??= overviewPage()));
  (task ? view.querySelector("h1") : overview.focus)?.focus({ preventScroll: true });
  scrollTo(0, task ? 0 : overview.scrollY);
}

function stepsFrom(task) {
  const up = h("a.button", { href: OVERVIEW_LINK, rel: "up", title: "All tasks (Esc)" }, "All tasks");
  const selected = selectedTasks();
  const tasks = selected.includes(task) ? selected : run.tasks;
  if (tasks.length === 1) return [up];
  const index = tasks.indexOf(task);
  const step = (other, rel, name, label) =>
    h("a.button.square", { href: other && taskLink(other), rel, title: label, "aria-label": label }, icon(name));
  return [
    h("span.place", `${whole(index + 1)} of ${whole(tasks.length)}`),
    step(tasks[index - 1], "prev", "previous", "Previous task (←)"),
    step(tasks[index + 1], "next", "next", "Next task (→)"),
    up,
  ];
}

function handleKey(event) {
  const isForSomethingElse = event.target.closest("input, select, textarea, video, dialog") || openedLightbox();
  if (isForSomethingElse || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key in KEY_LINKS && !event.shiftKey) steps.querySelector(KEY_LINKS[event.key])?.click();
  if (event.key === "/" && overview.page?.isConnected) {
    event.preventDefault();
    view.querySelector("input[type=search]").focus();
  }
}

history.scrollRestoration = "manual";
showFrame({ home: OVERVIEW_LINK, steps, view, disclaimer: DISCLAIMER, version: run.version });
addEventListener("hashchange", showLinkedView);
addEventListener("keydown", handleKey);
showLinkedView();
