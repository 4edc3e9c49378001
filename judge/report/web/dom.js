// Making elements. Strings become text nodes, never markup, which is what keeps other people's text harmless.

const ICONS = {
  logo: "M12 2.5 20.5 7v10L12 21.5 3.5 17V7zM3.5 7 12 11.8 20.5 7M12 11.8v9.7",
  previous: "m14.5 6-6 6 6 6",
  next: "m9.5 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  theme: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zv17M12 8h7M12 12h8.5M12 16h7",
  pass: "m6 12.5 4 4 8-9",
  fail: "m7 7 10 10M17 7 7 17",
  unjudged: "M9 9.3a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.1M12 17.5v.1",
};

/** `h("a.button", {href, onclick}, "Text", child)`. Attributes are optional; null, undefined and false are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ");
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (isPresent(value)) setAttribute(element, name, value);
  }
  element.append(...content.flat(Infinity).filter(isPresent));
  return element;
}

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function setAttribute(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name.startsWith("--"))
    element.style.setProperty(name, value); // the page's policy forbids style=""
  else element.setAttribute(name, value);
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name] ?? "");
  svg.append(path);
  return svg;
}

/** It tells the styles its proportions, as `--ratio`. */
export function image(attributes = {}) {
  const onload = ({ target }) => target.style.setProperty("--ratio", target.naturalWidth / target.naturalHeight);
  return h("img", { ...attributes, onload });
}

export function iconButton(name, label, onclick) {
  return h("button.button.square", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}
