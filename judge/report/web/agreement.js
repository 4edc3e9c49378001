// How far two judges agree, and the criteria on which they do not.

import { h } from "./dom.js";
import { figureTable } from "./grid.js";
import { badge, card } from "./parts.js";
import { counted, inWords, languageOf, oneDecimal, whole } from "./words.js";

const VOICES = { checks: "Checks", scene: "Scene judge", vision: "Vision judge" };
const UNDEFINED = "–";

const percent = (share) => (share === null ? UNDEFINED : `${oneDecimal(100 * share)}%`);
const twoDecimals = (number) => number?.toFixed(2) ?? UNDEFINED;
const signed = (number) => (number === null ? UNDEFINED : `${number > 0 ? "+" : ""}${oneDecimal(number)}`);
const wasCompared = ({ submissions }) => submissions.same.length + submissions.unknown.length > 0;

export function agreementSection({ agreement, within_runs }) {
  const apart = agreement.filter((pair) => !wasCompared(pair));
  return [
    agreement.filter(wasCompared).map(sourcesAgreement),
    within_runs.map(voicesAgreement),
    apart.length > 0 && apartCard(apart),
  ];
}

function sourcesAgreement(pair) {
  const { first, second, ratings, scores } = pair;
  const onScores = `${counted(scores.n, "task")} that both scored, ${whole(scores.unjudged)} left out`;
  const onRatings = `${counted(ratings.n, "rating")}, ${whole(ratings.unjudged)} left out as unrated`;
  return card(
    "agreement",
    `Agreement of ${first} and ${second}`,
    h(".badges", submissionBadges(pair)),
    h(
      ".headlines",
      criteriaHeadlines(pair),
      headline("Ratings within one", percent(ratings.within_one), onRatings),
      headline("Spearman, task scores", twoDecimals(scores.spearman), onScores),
    ),
    criteriaTable(pair, first, second),
    ratings.n > 0 && folded("Ratings by dimension", () => ratingsTable(pair)),
    disagreementList(pair, first, second),
  );
}

function voicesAgreement(pair) {
  const [first, second] = [VOICES[pair.first], VOICES[pair.second]];
  return card(
    "agreement",
    `Within ${pair.source}: ${`${first} and ${second}`.toLowerCase()}`,
    "where both spoke of a criterion",
    h(".headlines", criteriaHeadlines(pair)),
    pair.criteria.n > 0 && criteriaTable(pair, first, second),
    disagreementList(pair, first, second),
  );
}

function submissionBadges({ submissions, criteria_that_differ: reworded }) {
  const mark = (tone, ids, text) =>
    ids.length > 0 && h("span", { title: ids.join(", ") }, badge(tone, `${counted(ids.length, "task")}: ${text}`));
  return [
    mark("pass", submissions.same, "same submission"),
    mark("warning", submissions.unknown, "not known to be the same submission"),
    mark("warning", submissions.different, "different submissions, left out"),
    mark("plain", submissions.not_judged_by_both, "not judged by both"),
    reworded > 0 && badge("warning", `${counted(reworded, "criterion", "criteria")}: worded differently, left out`),
  ];
}

const headline = (label, figure, basis) => h("div", h("p.label", label), h(".figure", figure), h("p.muted", basis));

function criteriaHeadlines({ criteria }) {
  const basis = `${counted(criteria.n, "criterion", "criteria")}, ${whole(criteria.unjudged)} left out as unjudged`;
  const scale = criteria.kappa === null ? "Not defined until the verdicts vary" : "0 is chance, 1 is full agreement";
  return [
    headline("Same verdict", percent(criteria.agreement), basis),
    headline("Cohen's kappa", twoDecimals(criteria.kappa), scale),
  ];
}

function criteriaTable({ criteria, by_evidence_type }, first, second) {
  const row = ([name, { n, agreement, kappa, confusion, unjudged }]) => [
    inWords(name),
    whole(n),
    percent(agreement),
    twoDecimals(kappa),
    ...[confusion.pass_pass, confusion.fail_fail, confusion.pass_fail, confusion.fail_pass, unjudged].map(whole),
  ];
  const types = Object.entries(by_evidence_type);
  const counts = ["Both pass", "Both fail", `Passed only by ${first}`, `Passed only by ${second}`, "Unjudged"];
  const rows = types.length > 1 ? [...types, ["all", criteria]] : types;
  return figureTable(["Evidence type", "Criteria", "Same verdict", "Kappa", ...counts], rows.map(row));
}

function ratingsTable({ first, second, ratings, by_dimension }) {
  const row = ([name, figures]) => [
    inWords(name),
    whole(figures.n),
    percent(figures.equal),
    percent(figures.within_one),
    signed(figures.mean_difference),
    twoDecimals(figures.spearman),
  ];
  const headers = ["Dimension", "Ratings", "Equal", "Within one", `Mean of ${first} minus ${second}`, "Spearman"];
  return figureTable(headers, [...Object.entries(by_dimension), ["all", ratings]].map(row));
}

function disagreementList({ disagreements }, first, second) {
  const side = (name, { verdict, judge, evidence }) =>
    h(
      "div",
      h("p.who", badge(verdict), h("strong", name), judge && judge !== name.toLowerCase() && h("span.muted", judge)),
      h("p.reason", { lang: languageOf(evidence) }, evidence),
    );
  const row = (each) =>
    h(
      "li",
      h("p.about", h("code", `${each.task_id} ${each.id}`), " ", each.criterion),
      side(first, each.first),
      side(second, each.second),
    );
  const label = counted(disagreements.length, "disagreement");
  return disagreements.length > 0 && folded(label, () => h("ul.disagreements", disagreements.map(row)));
}

function apartCard(pairs) {
  const cause = ({ submissions }) =>
    submissions.different.length
      ? `different submissions for ${counted(submissions.different.length, "task")}`
      : "no task that both judged";
  const item = (pair) => h("li", `${pair.first} and ${pair.second}: `, h("span.muted", cause(pair)));
  const label = `${counted(pairs.length, "pair")} of sources judged no submission in common`;
  const list = folded(label, () => h("ul", pairs.map(item)));
  return card("apart", "No agreement to measure", null, list);
}

/** The content is made when it is first unfolded, as there may be thousands of rows. */
function folded(label, makeContent) {
  const details = h("details.folded", h("summary.link", label));
  details.addEventListener("toggle", () => details.append(makeContent()), { once: true });
  return details;
}
