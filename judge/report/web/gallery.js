// A task's pictures: references beside views, and what the author delivered.

import { h, image } from "./dom.js";
import { openLightbox } from "./lightbox.js";
import { card } from "./parts.js";
import { run } from "./run.js";
import { counted, inWords } from "./words.js";

/** The picture that opens the page, the cards that hold the rest, and a way to open one that a judge cites. */
export function gallery(task) {
  const { references, images, clips } = task;
  const views = task.views.map((view) => ({ ...view, name: inWords(view.name) }));
  const all = [...images, ...references, ...views];
  const lead = [...images, ...views].find((picture) => picture.url);
  const leadIsTheOnlyImage = images.length === 1 && lead === images[0];
  return {
    lead: lead ? leadPicture(lead, images.includes(lead) ? "The author's image" : "View", all) : leadClip(clips[0]),
    cards: [
      h(
        ".comparison",
        references.length > 0 && card("references", "References", "from the task", tiles(references, all)),
        views.length > 0 && card("views", "Views", renderSettings(), tiles(views, all)),
      ),
      images.length > 0 && !leadIsTheOnlyImage && card("images", "The author's images", null, tiles(images, all)),
      clips.map((clip, index) => clipCard(clip, !lead && index === 0)),
    ],
    opener: (source) => citedPictureOpener(source, task, views, all),
  };
}

/** `source` is a view's name, or such as "image 2", counted from 1. Undefined if it is no picture that we have. */
function citedPictureOpener(source, task, views, all) {
  const [, kind, number] = source.match(/^(image|reference|clip) (\d+)$/) ?? [];
  const cited = kind ? task[`${kind}s`][number - 1] : views[task.views.findIndex((view) => view.name === source)];
  const pictures = (cited?.frames ?? all).filter((picture) => picture.url);
  const first = cited?.frames ? pictures[0] : cited;
  return first?.url ? () => openLightbox(pictures, first) : undefined;
}

function renderSettings() {
  return run.render && `${run.render.resolution} px, ${counted(run.render.samples, "sample")}`;
}

function leadPicture(picture, kind, all) {
  return h("figure.card.lead", pictureButton(picture, all), h("figcaption", h("strong", kind), picture.name));
}

function tiles(pictures, all) {
  const tile = (picture) =>
    h("figure", pictureButton(picture, all), h("figcaption", { title: picture.name }, picture.name));
  return h(".tiles", pictures.map(tile));
}

/** `all` is what the lightbox steps through. */
function pictureButton(picture, all) {
  if (!picture.url) return h(".unshown", "The file is gone");
  const onclick = () =>
    openLightbox(
      all.filter((each) => each.url),
      picture,
    );
  const onerror = () => button.replaceWith(fileLink(picture.url, "This browser cannot show it."));
  const shown = image({ src: picture.url, alt: picture.name, loading: "lazy", onerror });
  const button = h("button.picture", { type: "button", onclick }, shown);
  return button;
}

function leadClip(clip) {
  return clip && h("figure.card.lead", videoPlayer(clip), h("figcaption", h("strong", "Clip"), clip.name));
}

function clipCard(clip, isPlayedAbove) {
  const frames = clip.frames.length > 0 && tiles(clip.frames, clip.frames);
  if (isPlayedAbove) return frames && card("clip", "Frames", clip.name, frames);
  return card("clip", "The author's video", clip.name, h(".player", videoPlayer(clip), frames));
}

function videoPlayer(clip) {
  if (!clip.url) return h(".unshown", "The file is gone");
  const onerror = () => video.replaceWith(fileLink(clip.url, "This browser cannot play it."));
  const poster = clip.frames[0]?.url;
  const video = h("video", {
    src: clip.url,
    poster,
    controls: "",
    loop: "",
    playsinline: "",
    preload: "metadata",
    onerror,
  });
  return video;
}

const fileLink = (url, cause) => h(".unshown", cause, h("a", { href: url, download: "" }, "Open the file"));
