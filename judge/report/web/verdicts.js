// What was found and judged: findings, criteria and dimensions.

import { h, icon } from "./dom.js";
import { disputeNote, markNote, opinionList, splitBadge } from "./opinions.js";
import { badge, card, findingBadges, legend, objectNames, scoreBar } from "./parts.js";
import { isByAJudge, SEVERITIES, tally, VERDICTS } from "./run.js";
import { counted, inWords, languageOf } from "./words.js";

export function findingsCard({ findings }) {
  const rank = (finding) => SEVERITIES.indexOf(finding.severity);
  const rows = [...findings].sort((a, b) => rank(a) - rank(b)).map(findingRow);
  const content = rows.length
    ? h("ul.rows", rows)
    : h("p.muted", "None of the faults that Worldwright looks for was found.");
  return card("findings", "Findings", h(".badges", findingBadges(findings)), content);
}

function findingRow(finding) {
  return h(
    "li.finding",
    h(".meta", badge(finding.severity), h("strong", inWords(finding.check))),
    h("p", finding.message),
    objectNames(finding.objects),
    finding.mend ? h("p.mend", h("strong", "Mend "), finding.mend) : null,
  );
}

export function criteriaCard({ criteria }, opener) {
  const counts = legend(tally(criteria, "verdict", VERDICTS));
  const rows = criteria.map((criterion) => criterionRow(criterion, opener));
  return criteria.length > 0 && card("criteria", "Criteria", counts, h("ul.rows", rows));
}

function criterionRow(criterion, opener) {
  const { verdict, evidence, judge } = criterion;
  const facts = [
    h("span.verdict", inWords(verdict)),
    h("span", criterion.id),
    h("span", `Weight ${criterion.weight}`),
    judge ? h("span", `Judged by ${judge}`) : null,
  ];
  return h(
    "li.criterion",
    { "data-tone": verdict },
    h(".mark", icon(verdict)),
    h(
      "div",
      h("p.demand", { lang: languageOf(criterion.criterion) }, criterion.criterion, splitBadge(criterion)),
      evidence ? h("p.evidence", evidence) : null,
      disputeNote(criterion),
      opinionList(criterion, opener),
      criterion.checks.length ? checkList(criterion, facts) : h(".facts", facts),
    ),
  );
}

function checkList(criterion, facts) {
  const { checks } = criterion;
  const overruled = isOverruled(criterion);
  const row = (check) => h("li", badge(check.verdict), h("div", h("p", check.evidence), objectNames(check.objects)));
  return h(
    "details.checks",
    { open: overruled },
    h(
      "summary.facts",
      facts,
      h("span.link", counted(checks.length, "check")),
      overruled && badge("warning", "Overruled"),
    ),
    h("ul", checks.map(row)),
  );
}

/** Whether the checks alone would have settled it the other way. */
function isOverruled(criterion) {
  const { checks, verdict } = criterion;
  if (!isByAJudge(criterion)) return false;
  if (verdict === "pass") return checks.some((check) => check.verdict === "fail");
  return checks.every((check) => check.verdict === "pass") && checks.some((check) => check.settles);
}

export function dimensionsCard({ dimensions }) {
  const judges = [...new Set(dimensions.map((rating) => rating.judge))].filter(Boolean);
  const aside = judges.length ? `Rated by ${judges.join(", ")}` : `out of ${dimensions[0]?.out_of}`;
  return dimensions.length > 0 && card("dimensions", "Dimensions", aside, h("ul", dimensions.map(dimensionRow)));
}

function dimensionRow(dimension) {
  const { id, score, evidence, out_of } = dimension;
  const percent = (rating) => (100 * rating) / out_of;
  return h(
    "li",
    h("span", inWords(id)),
    scoreBar({ score_min: percent(score ?? 1), score_max: percent(score ?? out_of) }),
    score === null ? h("span.muted", "Open") : h("strong", score),
    evidence ? h("p.evidence", evidence) : null,
    markNote(dimension),
  );
}
