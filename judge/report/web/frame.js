// The header and the footer around a page.

import { h, icon, iconButton } from "./dom.js";
import { restoreTheme, toggleTheme } from "./theme.js";

export function showFrame({ home, steps, view, disclaimer, version }) {
  const brand = h("a.brand", { href: home, "aria-label": "Overview" }, icon("logo"), h("span", "Worldwright"));
  restoreTheme();
  document.body.append(
    h("header.top", h(".page", brand, steps, iconButton("theme", "Light or dark", toggleTheme))),
    view,
    h("footer.page.bottom", h("span", disclaimer), h("span", `Worldwright ${version}`)),
  );
}
