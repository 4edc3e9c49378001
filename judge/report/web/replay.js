// An agent's trajectory, turn by turn, beside the latest picture that it had seen.

import { h, iconButton } from "./dom.js";
import { openLightbox } from "./lightbox.js";
import { badge, card } from "./parts.js";
import { counted, inWords, languageOf, whole } from "./words.js";

const SPEAKERS = {
  instructions: "Instructions",
  message: "User",
  note: "Told to the model",
  handover: "A fresh conversation",
  critique: "Critic",
  log: "Worldwright",
};
const FOLDED = ["instructions", "handover", "critique"];
const PICTURE_PATH = /^pictures\/[0-9a-f]+\.jpg$/;
const SHORT = 240;

export const buildBadge = (status) =>
  badge({ finished: "pass", error: "error", paused: "error", pending: "pending" }[status] ?? "partial", inWords(status));

export function replayCard({ base, url, trajectory }) {
  if (!trajectory) return card("replay", "How it was built", null, h("a.button", { href: url }, "Replay the build"));
  const pictures = [];
  const stops = [];
  const steps = trajectory.steps.map((step) => {
    const isTurn = step.source === "agent";
    const label = isTurn ? `Turn ${stops.length + 1}` : (SPEAKERS[step.extra?.kind] ?? inWords(step.source));
    const item = stepItem(step, label, (content) => thumbnails(content, base, label, pictures));
    if (isTurn) stops.push({ item });
    if (stops.length) stops.at(-1).picture = pictures.at(-1);
    return item;
  });
  const list = h("ol.steps", { tabindex: 0, "aria-label": "Steps" }, steps);
  const { turns, usage, model, strategy } = trajectory;
  const cost = `${counted(turns, "turn")} · ${counted(usage.input_tokens + usage.output_tokens, "token")}`;
  return card(
    "replay",
    "How it was built",
    `${model} · ${strategy} strategy · ${cost}`,
    h(".reel", h(".beside-steps", stops.length > 0 && projector(stops, list, pictures), ending(trajectory)), list),
  );
}

function projector(stops, list, pictures) {
  const [screen, place] = [h(".screen"), h("span.place")];
  const slider = h("input", { type: "range", min: 1, max: stops.length, "aria-label": "Turn", oninput: () => show() });

  function show(number = Number(slider.value), scroll = true) {
    slider.value = number;
    const { item, picture } = stops[slider.value - 1];
    stops.forEach((stop) => stop.item.classList.toggle("current", stop.item === item));
    place.textContent = `Turn ${whole(Number(slider.value))} of ${whole(stops.length)}`;
    screen.replaceChildren(picture ? enlargeable(picture, pictures) : "It has seen no picture yet.");
    if (scroll) list.scrollTop = item.offsetTop;
  }

  stops.forEach(({ item }, index) => item.addEventListener("click", () => show(index + 1, false)));
  show(stops.length, false);
  const step = (name, by) => iconButton(name, `${inWords(name)} turn`, () => show(Number(slider.value) + by));
  return [screen, h(".controls", step("previous", -1), slider, step("next", 1), place)];
}

function ending({ status, cause, missing, last_words: words, checklist }) {
  const line = (item) => h("li", badge(item.verdict, item.check ? inWords(item.verdict) : "By eye"), item.text);
  return h(
    ".ending",
    h("p", buildBadge(status), cause && ` ${cause}`),
    words && h("p.said", { lang: languageOf(words) }, words),
    missing.map((each) => h("p.notice", { "data-tone": "warning" }, each)),
    checklist.length > 0 && fold("Its own checklist", h("ul.checklist", checklist.map(line))),
  );
}

function stepItem(step, label, thumbnailsOf) {
  const [text, kind] = [textOf(step.message), step.extra?.kind];
  const said = text && h("p.said", { lang: languageOf(text) }, text);
  const isLongAside = kind === "note" && text.length > 4 * SHORT;
  return h(
    "li.step",
    { "data-source": step.source },
    FOLDED.includes(kind) || isLongAside ? fold(label, said) : [h("h3", label), reasoningOf(step), said],
    kind === "spoiled" && badge("fail", "Refused, cut off or empty"),
    thumbnailsOf(step.message),
    (step.tool_calls ?? []).map((call) => callItem(call, step, thumbnailsOf)),
  );
}

const reasoningOf = ({ reasoning_content: text }) => text && fold("Reasoning", h("p.said", text));

function callItem({ tool_call_id: id, function_name: name, arguments: given }, step, thumbnailsOf) {
  const content = step.observation?.results.find((each) => each.source_call_id === id)?.content ?? "";
  const { code, ...others } = given;
  const [rest, result] = [Object.keys(others).length ? JSON.stringify(others) : "", textOf(content)];
  const longer = (label, text) => text && (text.length > SHORT ? fold(label, h("pre", text)) : h("pre", text));
  return h(
    ".call",
    h("p", h("code", name), step.extra?.failed_calls?.includes(id) && badge("fail", "Failed")),
    longer("Arguments", rest),
    code !== undefined && fold(`Script, ${counted(String(code).split("\n").length, "line")}`, h("pre", String(code))),
    longer(`${result.split("\n")[0].slice(0, 70)}…`, result),
    thumbnailsOf(content),
  );
}

const fold = (label, content) => h("details", h("summary.link", label), content);

const textOf = (content) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

function thumbnails(content, base, name, pictures) {
  const paths = typeof content === "string" ? [] : content.map((part) => part.source?.path ?? "");
  const found = paths.filter((path) => PICTURE_PATH.test(path)).map((path) => ({ name, url: base + path }));
  pictures.push(...found);
  return found.length > 0 && h(".seen", found.map((picture) => enlargeable(picture, pictures)));
}

function enlargeable(picture, pictures) {
  const shown = h("img", { src: picture.url, alt: picture.name, loading: "lazy" });
  return h("button", { type: "button", onclick: () => openLightbox(pictures, picture) }, shown);
}
