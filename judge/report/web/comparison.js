// The page that compares runs: its caveats, the leaderboard, the judges' agreement and the sources.

import { agreementSection } from "./agreement.js";
import { h } from "./dom.js";
import { showFrame } from "./frame.js";
import { figureTable } from "./grid.js";
import { leaderboardSection } from "./leaderboard.js";
import { badge, card } from "./parts.js";
import { run } from "./run.js";
import { counted, whole } from "./words.js";

const KINDS = { worldwright: "Worldwright run", official: "Official evaluator's run", verdicts: "Verdicts" };

function caveatNotice({ caveats }) {
  const items = caveats.map((caveat) => h("li", caveat));
  return items.length > 0 && h(".notice.caveats", { "data-tone": "warning" }, h("ul", items));
}

function sourcesCard({ sources }) {
  const rows = sources.map((source) => [
    h("strong", source.name),
    KINDS[source.kind],
    [whole(source.task_count), source.left_out > 0 && h("span.muted", ` (${whole(source.left_out)} left out)`)],
    source.builders.join(", "),
    source.judges.join(", "),
  ]);
  return card("origins", "Sources", null, figureTable(["Name", "Kind", "Tasks", "Built by", "Judged by"], rows));
}

function comparisonPage(comparison) {
  const badges = [badge("plain", counted(comparison.sources.length, "source")), badge("plain", comparison.disclaimer)];
  return h(
    "main.page",
    h(".heading", h("h1", "Comparison"), h(".badges", badges)),
    caveatNotice(comparison),
    leaderboardSection(comparison),
    agreementSection(comparison),
    sourcesCard(comparison),
  );
}

document.title = "Comparison · Worldwright";
showFrame({ home: "#", view: comparisonPage(run), disclaimer: run.disclaimer, version: run.worldwright });
