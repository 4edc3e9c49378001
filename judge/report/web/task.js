// One task's page.

import { h } from "./dom.js";
import { gallery } from "./gallery.js";
import { modelsCard } from "./models.js";
import { motionCard } from "./motion.js";
import { doubtBadges } from "./opinions.js";
import { badge, card, findingBadges, scoreBar, scoreFigure } from "./parts.js";
import { rangeCard, whatIsOpen } from "./range.js";
import { replayCard } from "./replay.js";
import { hasVerdicts, isExample, tally, VERDICTS } from "./run.js";
import { criteriaCard, dimensionsCard, findingsCard } from "./verdicts.js";
import { inWords, languageOf, oneDecimal } from "./words.js";

const UNJUDGED_BECAUSE = {
  failed: "The submission is at fault, so it scores 0.",
  error: "This is not the submission's fault, so it has no score. Resuming the run tries it again.",
  pending: "The run ended before this task did. Resuming the run carries on from here.",
};

export function taskPage(task) {
  const { lead, cards, opener } = gallery(task);
  return h(
    "main.page.task",
    heading(task),
    task.error ? notice(task.status === "failed" ? "failed" : "warning", inWords(task.status), task.error) : null,
    task.warnings.map((warning) => notice("warning", "Warning", warning)),
    h(".opening", lead, h(".beside", scoreCard(task), briefCard(task))),
    cards,
    motionCard(task),
    task.replay && replayCard(task.replay),
    h(
      ".columns",
      h(".stack", wasExamined(task) && findingsCard(task), criteriaCard(task, opener)),
      h(".stack", dimensionsCard(task), task.models && modelsCard(task.models), task.stakes && rangeCard(task)),
    ),
  );
}

/** An error may come after the measuring and rendering, as when a model's provider is down. */
const wasExamined = (task) =>
  !(task.status in UNJUDGED_BECAUSE) ||
  (task.status === "error" && (hasVerdicts(task) || task.findings.length + task.views.length > 0));

function heading(task) {
  const builder = isExample(task)
    ? badge("example", "Example script, not an agent's work")
    : task.builder && badge("plain", `Built by ${task.builder}`);
  return h(
    ".heading",
    h("h1", { tabindex: -1, lang: languageOf(task.title) }, task.title || task.task_id),
    h(
      ".badges",
      task.title ? badge("plain", task.task_id) : null,
      task.modality ? badge("plain", `${inWords(task.modality)} task`) : null,
      task.self_judged && badge("example", "Self-judged: some verdicts are the builder's own"),
      task.mode && badge("plain", `${inWords(task.mode)} mode`),
      builder,
    ),
  );
}

const notice = (tone, label, text) => h("p.notice", { "data-tone": tone }, h("strong", `${label}: `), text);

function scoreCard(task) {
  return card(
    "outcome",
    "Score",
    badge(task.status),
    h(".figure", scoreFigure(task), task.score_min !== null && h("span.out-of", "out of 100")),
    task.score_min !== null && scoreBar(task),
    h("p.explanation", explanation(task)),
    task.score_min !== null && h("p.unofficial", "Not an official leaderboard figure."),
    wasExamined(task) && atAGlance(task),
  );
}

function atAGlance(task) {
  const { criteria, findings } = task;
  const verdicts = tally(criteria, "verdict", VERDICTS).map(([verdict, count]) =>
    badge(verdict, `${count} ${verdict}`),
  );
  const row = (label, badges) => [h("dt", label), h("dd.badges", badges.length ? badges : badge("plain", "None"))];
  verdicts.push(...doubtBadges([task]));
  return h("dl.glance", row("Criteria", verdicts), row("Findings", findingBadges(findings)));
}

function explanation(task) {
  if (task.stakes) {
    const onclick = () => document.querySelector(".range").scrollIntoView();
    return [
      `Still to be judged: ${whatIsOpen(task)}. `,
      h("button.link", { type: "button", onclick }, "Close the range"),
    ];
  }
  if (task.status === "error" && wasExamined(task)) return `${UNJUDGED_BECAUSE.error} What was finished is below.`;
  const parts = Object.entries({ Criteria: task.rubric_score, Dimensions: task.dimension_score });
  const known = parts.filter(([, score]) => score !== null).map(([name, score]) => `${name} ${oneDecimal(score)}`);
  return UNJUDGED_BECAUSE[task.status] ?? known.join(" · ");
}

function briefCard({ brief }) {
  return brief ? card("brief", "Brief", null, h("p", { tabindex: 0, lang: languageOf(brief) }, brief)) : null;
}
