// One picture at a time, over the page.

import { h, iconButton, image } from "./dom.js";

const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function openLightbox(pictures, first) {
  const [shown, caption, place] = [image(), h("span.caption"), h("span.place")];
  const original = h("a", { target: "_blank" }, "Open the file");
  let index = pictures.indexOf(first);

  function step(by) {
    index = (index + by + pictures.length) % pictures.length;
    shown.src = original.href = pictures[index].url;
    shown.alt = caption.textContent = pictures[index].name;
    place.textContent = `${index + 1} of ${pictures.length}`;
  }

  const close = () => dialog.close();
  const dialog = h(
    "dialog.lightbox",
    {
      "aria-label": "Picture",
      onclose: () => dialog.remove(),
      onkeydown: (event) => event.key in KEY_STEPS && step(KEY_STEPS[event.key]),
    },
    h(
      "header",
      caption,
      place,
      iconButton("previous", "Previous picture", () => step(-1)),
      iconButton("next", "Next picture", () => step(1)),
      iconButton("close", "Close", close),
    ),
    h(".stage", { onclick: (event) => event.target !== shown && close() }, shown),
    h("footer", original),
  );
  step(0);
  document.body.append(dialog);
  dialog.showModal();
}

export const openedLightbox = () => document.querySelector("dialog.lightbox[open]");
