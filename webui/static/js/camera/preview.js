// The webcam's live picture, with its outlines and its throwing area.

import { h, html, useEffect, useRef, useState } from "../lib/dom.js";
import { tr } from "../lib/language.js";
import { outlines, placed } from "../photo/outlines.js";

/** @import { Webcam } from "./webcam.js" */
/** @typedef {PointerEvent & {currentTarget: HTMLElement}} Drag */

const REFRESH_MS = 120;
const RETRY_MS = 1000;

/** @param {{webcam: Webcam}} props */
export function Preview({ webcam }) {
  const { status, lent, marking, path } = webcam;
  const [drag, setDrag] = useState(/** @type {number[] | null} */ (null));
  const dragging = marking && {
    onpointerdown(/** @type {Drag} */ event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag([...pointOf(event), ...pointOf(event)]);
    },
    onpointermove: (/** @type {Drag} */ event) => drag && setDrag([drag[0], drag[1], ...pointOf(event)]),
    onpointerup(/** @type {Drag} */ event) {
      if (drag) webcam.send("", { area: boxOf([drag[0], drag[1], ...pointOf(event)]) });
      setDrag(null);
      webcam.mark(!drag);
    },
    onpointercancel: () => setDrag(null),
  };
  const area = marking ? drag && boxOf(drag) : status.area;
  const dice = status.dice.map((die) => ({ ...die, look: die.thrown ? "thrown" : "still" }));
  return html`<div class=${["camera-picture", status.paused && "paused", marking && "marking"]} ...${dragging}>
    ${lent.running ? h("div", { ref: lent.mount }) : h(Polled, { path })}
    ${status.readable && status.aim && status.dice.length > 0 && readablePart(status.readable)}
    ${area && h("div", { class: "camera-area", style: placed(area) })}${outlines(dice)}
  </div>`;
}

/** @param {number[][]} corners */
function readablePart(corners) {
  const points = corners.join(" ");
  return html`<svg class="camera-readable" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
    <path class="beyond" d=${`M0,0H1V1H0Z${points && `M${points}Z`}`} /><polygon points=${points} />
  </svg>`;
}

/** @param {{path: string}} props */
function Polled({ path }) {
  const [at, setAt] = useState(Date.now);
  const timer = useRef(0);
  useEffect(() => () => clearTimeout(timer.current), []);
  /** @param {number} ms */
  function pollAfter(ms) {
    timer.current = setTimeout(() => (document.hidden ? pollAfter(RETRY_MS) : setAt(Date.now())), ms);
  }
  return html`<img src="${path}/preview.jpg?at=${at}" alt=${tr("The table, as the camera sees it")} draggable=${false}
    onload=${() => pollAfter(REFRESH_MS)} onerror=${() => pollAfter(RETRY_MS)} />`;
}

/** @param {Drag} event */
function pointOf({ currentTarget, clientX, clientY }) {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((share) => Math.max(0, Math.min(1, share)));
}

/** @param {number[]} corners */
function boxOf([x, y, otherX, otherY]) {
  return [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
}
