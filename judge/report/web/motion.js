// A moving scene's trajectories, plotted from above and over time. A click on a plot goes to that moment of the clip.

import { h } from "./dom.js";
import { card } from "./parts.js";
import { inWords } from "./words.js";

const PLOT = { width: 420, height: 250, left: 46, bottom: 30, margin: 10 };
const TRACK_COLOURS = ["#0e7fa6", "#d9730d", "#2f9e58", "#b5469b", "#7a6ad8", "#a08a00", "#d1453b", "#5f7d8a"];

export function motionCard({ motion, metrics }) {
  if (!motion?.trajectories.length) return null;
  const tracks = motion.trajectories;
  const seek = (frame) => {
    const video = document.querySelector("video");
    if (video) video.currentTime = (frame - motion.frame_range[0]) / motion.fps;
  };
  const faults = motion.findings.filter((each) => each.verdict === "fail" && each.frame !== null);
  const heights = tracks.map((track) => track.points.map((point, index) => [track.frames[index], point[2]]));
  const plans = tracks.map((track) => track.points);
  const key = tracks.map((track, index) => h("li", { "--colour": TRACK_COLOURS[index] }, track.name));
  const figures = Object.entries(metrics).map(([name, value]) => `${inWords(name)} ${value.toFixed(3)}`);
  return card(
    "motion",
    "Trajectories",
    figures.join(" · "),
    h(
      ".plots",
      h("figure", plot(heights, { faults, seek }), h("figcaption", "Height in m, by frame. Faults are dashed.")),
      h("figure", plot(plans, { isMap: true }), h("figcaption", "From above, in m. A dot marks the end.")),
    ),
    h("ul.key", key),
  );
}

function plot(lines, { faults = [], seek, isMap }) {
  const spans = [PLOT.width - PLOT.left - PLOT.margin, PLOT.height - PLOT.bottom - PLOT.margin];
  const ranges = [0, 1].map((axis) => rangeOf(lines.flat().map((point) => point[axis])));
  const perPixel = ranges.map(([low, high], axis) => (high - low) / spans[axis]);
  if (isMap) perPixel.fill(Math.max(...perPixel));
  const starts = ranges.map(([low, high], axis) => (low + high - perPixel[axis] * spans[axis]) / 2);
  const x = (value) => PLOT.left + (value - starts[0]) / perPixel[0];
  const y = (value) => PLOT.height - PLOT.bottom - (value - starts[1]) / perPixel[1];
  const [top, base, right] = [PLOT.margin, PLOT.height - PLOT.bottom, PLOT.width - PLOT.margin];
  const [across, up] = starts.map((start, axis) => ticksOf(start, start + perPixel[axis] * spans[axis]));
  const drawing = shape("svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": "Trajectories" });
  drawing.append(
    ...across.map((value) => shape("text", { x: x(value), y: base + 18, "text-anchor": "middle" }, value)),
    ...up.map((value) => shape("text", { x: PLOT.left - 6, y: y(value) + 4, "text-anchor": "end" }, value)),
    ...up.map((value) => shape("path", { class: "rule", d: `M${PLOT.left} ${y(value)}H${right}` })),
    ...faults.map(({ frame }) => shape("path", { class: "fault", d: `M${x(frame)} ${top}V${base}` })),
    ...lines.flatMap((line, index) => [
      shape("polyline", { stroke: TRACK_COLOURS[index], points: line.map((at) => `${x(at[0])},${y(at[1])}`).join(" ") }),
      shape("circle", { fill: TRACK_COLOURS[index], r: 3, cx: x(line.at(-1)[0]), cy: y(line.at(-1)[1]) }),
    ]),
  );
  drawing.addEventListener("click", ({ offsetX }) =>
    seek?.(starts[0] + ((offsetX * PLOT.width) / drawing.clientWidth - PLOT.left) * perPixel[0]),
  );
  return drawing;
}

function rangeOf(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = Math.max(0.03 * (high - low), 0.01);
  return [low - room, high + room];
}

/** Round numbers. */
function ticksOf(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 3));
  const step = power * [1, 2, 5, 10].find((factor) => (high - low) / (power * factor) <= 7);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => +((first + n) * step).toPrecision(6));
}

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}
