// The URL's fragment says what is shown, so that every view can be linked to and the browser's Back works.

import { run } from "./run.js";

export const OVERVIEW_LINK = "#tasks";

export const taskLink = (task) => `#${new URLSearchParams({ task: task.task_id })}`;

/** Undefined for the overview. A run of one task opens on that task. */
export function linkedTask() {
  if (!location.hash && run.tasks.length === 1) return run.tasks[0];
  const id = new URLSearchParams(location.hash.slice(1)).get("task");
  return run.tasks.find((task) => task.task_id === id);
}
