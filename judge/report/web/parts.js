// The small pieces that the overview and a task's page share.

import { h } from "./dom.js";
import { SEVERITIES, tally } from "./run.js";
import { counted, inWords, oneDecimal, whole } from "./words.js";

const NAMES_SHOWN = 6;

/** `tone` is a status, a verdict or a severity; theme.css gives each its colour. */
export const badge = (tone, text = inWords(tone)) => h("span.badge", { "data-tone": tone }, text);

export function card(name, title, aside, ...content) {
  return h(`section.card.${name}`, h("header", h("h2", title), aside ? h(".aside", aside) : null), content);
}

/** Of anything that has a `score_min` and a `score_max`. */
export function scoreFigure({ score_min: low, score_max: high }) {
  if (low === null) return h("span.score.none", "No score");
  return h("span.score", oneDecimal(low), low !== high && [h("span.to", " to "), oneDecimal(high)]);
}

/** From 0 to 100: solid up to what is certain, and hatched over what is still open. */
export function scoreBar({ score_min: low, score_max: high }) {
  return h(
    ".bar",
    { "aria-hidden": "true" },
    low > 0 && h(".certain", { "--width": `${low}%` }),
    high > low && h(".open", { "--width": `${high - low}%` }),
  );
}

export function tallyBar(counts) {
  const parts = counts.map(([tone, count]) => h(".share", { "data-tone": tone, "--share": count }));
  return h(".bar", { "aria-hidden": "true" }, parts);
}

export function legend(counts, label = (tone, count) => `${whole(count)} ${tone}`) {
  return h(
    "ul.legend",
    counts.map(([tone, count]) => h("li", { "data-tone": tone }, label(tone, count))),
  );
}

export const severityLabel = (severity, count) => counted(count, severity);

export function findingBadges(findings) {
  return tally(findings, "severity", SEVERITIES).map(([tone, count]) => badge(tone, severityLabel(tone, count)));
}

export function objectNames(names) {
  if (!names.length) return null;
  const chip = (name) => h("li", h("code", name));
  const rest = names.slice(NAMES_SHOWN);
  const showRest = () => more.replaceWith(...rest.map(chip));
  const more = h("li", h("button.link", { type: "button", onclick: showRest }, `${rest.length} more`));
  return h("ul.objects", { "aria-label": "Objects" }, names.slice(0, NAMES_SHOWN).map(chip), rest.length > 0 && more);
}
