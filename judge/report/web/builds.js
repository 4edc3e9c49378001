// The report of `run`: a table of its rollouts, or the replay of the only one.

import { h } from "./dom.js";
import { showFrame } from "./frame.js";
import { badge, card } from "./parts.js";
import { buildBadge, replayCard } from "./replay.js";
import { run } from "./run.js";
import { counted, whole } from "./words.js";

function buildRow({ name, replay, status, turns, usage, cause, missing }) {
  return h(
    "tr",
    h("td", replay ? h("a", { href: replay.url }, name) : name),
    h("td", buildBadge(status)),
    h("td", whole(turns)),
    h("td", whole(usage.input_tokens + usage.output_tokens)),
    h("td", [cause, ...missing].join(" ")),
  );
}

function buildsCard() {
  const head = ["Rollout", "Status", "Turns", "Tokens", "What is missing"].map((title) => h("th", title));
  const table = h("table", h("thead", h("tr", head)), h("tbody", run.builds.map(buildRow)));
  return card("builds", "Rollouts", counted(run.builds.length, "rollout"), table);
}

const only = run.builds[0]?.replay?.trajectory ? run.builds[0] : null;
const title = h(".heading", h("h1", run.name), run.builder && h(".badges", badge("plain", `Built by ${run.builder}`)));
document.title = `${run.name} · Worldwright`;
showFrame({
  view: h("main.page", title, only ? replayCard(only.replay) : buildsCard()),
  disclaimer: "The checklist and the critic are the agent's own. Neither is a score.",
  version: run.version,
});
