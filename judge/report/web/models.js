// Which models took part, and what they used.

import { h } from "./dom.js";
import { card } from "./parts.js";
import { counted, inWords, languageOf, whole } from "./words.js";

export function modelsCard(record) {
  const calls = Object.entries(record.calls).map(([purpose, count]) => `${inWords(purpose)} ${whole(count)}`);
  const rows = [
    ["Vision judge", record.vision],
    ["Scene judge", record.scene],
    ["Calls by purpose", calls.join(" · ")],
    ...usageRows([record]),
  ];
  return card(
    "models",
    "Models",
    counted(record.votes, "vote"),
    h("dl.record", rows.filter(([, value]) => value).map(termAndValue)),
    blindDescription("The submission, described blind", record.blind_description),
    blindDescription("The references, described blind", record.blind_reference_description),
  );
}

export const usageSummary = (records) =>
  h(
    "dl",
    usageRows(records).map((row) => h("div", termAndValue(row))),
  );

const termAndValue = ([term, value]) => [h("dt", term), h("dd", value)];

function usageRows(records) {
  const [used, spent] = ["usage", "spent"].map((part) => {
    const sum = (name) => records.reduce((total, record) => total + record[part][name], 0);
    return { calls: sum("calls"), in: sum("input_tokens"), out: sum("output_tokens"), cached: sum("cached_tokens") };
  });
  const cost = (tokens, calls) => `${counted(tokens, "token")} in ${counted(calls, "call")}`;
  const cached = used.cached ? ` (${whole(used.cached)} cached)` : "";
  return [
    ["Used", cost(used.in + used.out, used.calls)],
    ["Of which replayed", cost(used.in + used.out - spent.in - spent.out, used.calls - spent.calls)],
    ["Tokens", `${whole(used.in)} in${cached}, ${whole(used.out)} out`],
  ];
}

function blindDescription(label, text) {
  if (!text) return null;
  return h("details.blind", h("summary.link", label), h("p.evidence", { lang: languageOf(text) }, text));
}
