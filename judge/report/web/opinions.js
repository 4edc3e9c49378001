// What model judges said of a criterion or a dimension, and where they were in doubt.

import { h } from "./dom.js";
import { badge } from "./parts.js";
import { DOUBTS, isDeciding, isModelRating, VERDICTS } from "./run.js";
import { inWords, whole } from "./words.js";

/** "2 disputed" and "1 split", counting criteria. */
export function doubtBadges(tasks) {
  return Object.entries(DOUBTS)
    .map(([doubt, countIn]) => [doubt, tasks.reduce((sum, task) => sum + countIn(task), 0)])
    .filter(([, count]) => count > 0)
    .map(([doubt, count]) => badge(doubt, `${whole(count)} ${doubt}`));
}

export function splitBadge({ split, opinions }) {
  const voted = opinions.find(({ votes, is_aside }) => !is_aside && new Set(votes).size > 1);
  return split && badge("split", voted ? `Split vote: ${voteTally(voted.votes)}` : "Split vote");
}

export function disputeNote({ dispute }) {
  return dispute ? h("p.notice.dispute", { "data-tone": "disputed" }, h("strong", "Disputed: "), dispute) : null;
}

/** `opener` gives a function that opens a cited picture, or nothing for any other source. */
export function opinionList(criterion, opener) {
  const rows = criterion.opinions.map((opinion) => opinionRow(opinion, criterion, opener));
  return rows.length > 0 && h("ul.opinions", rows);
}

function opinionRow(opinion, criterion, opener) {
  const { role, judge, verdict, evidence, sources, votes, is_aside } = opinion;
  const isOverruled = !is_aside && verdict !== "unjudged" && ![verdict, "unjudged"].includes(criterion.verdict);
  const isTalliedAbove = criterion.split && isDeciding(opinion, criterion);
  const remarks = [
    judge !== criterion.judge && judge,
    is_aside && "an aside, which decides nothing",
    isOverruled && "overruled",
    votes.length > 1 && !isTalliedAbove && `votes: ${voteTally(votes)}`,
  ];
  const who = [h("strong", `${inWords(role)} judge`), h("span.muted", remarks.filter(Boolean).join(" · "))];
  return h(
    "li",
    h(".meta", badge(verdict), who),
    evidence && evidence !== criterion.evidence ? h("p.evidence", evidence) : null,
    sources.length > 0 && sourceList(sources, opener),
  );
}

function sourceList(sources, opener) {
  const chip = (source) => {
    const onclick = opener(source);
    return h("li", onclick ? h("button.link", { type: "button", onclick }, inWords(source)) : h("code", source));
  };
  return h("ul.sources", h("li.muted", "Cites"), sources.map(chip));
}

function voteTally(votes) {
  const counts = VERDICTS.map((verdict) => [verdict, votes.filter((vote) => vote === verdict).length]);
  return counts.flatMap(([verdict, count]) => (count ? `${count} ${verdict}` : [])).join(", ");
}

/** The votes behind a model's rating, and the rating itself where a given one has taken its place. */
export function markNote(rating) {
  const { mark } = rating;
  if (!mark) return null;
  const wasReplaced = rating.score !== null && mark.score !== null && !isModelRating(rating);
  const sentences = [
    wasReplaced && `${mark.judge} gave ${mark.score}.`,
    mark.evidence !== rating.evidence && mark.evidence,
    mark.votes.length > 1 && `Votes: ${mark.votes.map((vote) => vote ?? "none").join(", ")}`,
  ].filter(Boolean);
  return sentences.length > 0 && h("p.evidence.votes", sentences.join(" "));
}
