// A plain table of figures, which scrolls sideways on a narrow screen.

import { h } from "./dom.js";

export function figureTable(headers, rows) {
  const head = headers.map((header) => h("th", { scope: "col" }, header));
  const line = (cells) =>
    h(
      "tr",
      cells.map((cell) => h("td", [cell])),
    );
  return h(".scroller", h("table.grid", h("thead", h("tr", head)), h("tbody", rows.map(line))));
}
