// The webcam's live picture, with its outlines and its throwing area.

import { h, html, useEffect, useRef, useState } from "../lib/dom.js";
import { outlines, placed } from "../photo/outlines.js";

/** @import { Box, CameraStatus } from "../photo/shapes.js" */

const REFRESH_MS = 120;
const RETRY_MS = 1000;
const SHOWS = "The table, as the camera sees it";

/**
 * @param {{status: CameraStatus, path: string, video: HTMLVideoElement | null, onMarked: ((area: Box) => void) | null}} props
 *   `video` is this device's own camera. With `onMarked`, a drag across the picture marks an area.
 */
export function Preview({ status, path, video, onMarked }) {
  const [drag, setDrag] = useState(/** @type {number[] | null} */ (null));

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function pointOf({ currentTarget, clientX, clientY }) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height].map((share) =>
      Math.max(0, Math.min(1, share)),
    );
  }
  /** @type {Record<string, (event: PointerEvent & {currentTarget: HTMLElement}) => unknown>} */
  const dragging = {
    onpointerdown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag([...pointOf(event), ...pointOf(event)]);
    },
    onpointermove: (event) => drag && setDrag([drag[0], drag[1], ...pointOf(event)]),
    onpointerup(event) {
      if (drag) onMarked?.(boxOf([drag[0], drag[1], ...pointOf(event)]));
      setDrag(null);
    },
    onpointercancel: () => setDrag(null),
  };
  const area = onMarked ? drag && boxOf(drag) : status.area;
  const dice = status.dice.map(({ value, box, thrown, doubtful }) => ({
    value,
    box,
    look: doubtful ? "doubtful" : thrown ? "thrown" : "still",
    word: doubtful ? "?" : "",
  }));
  return h(
    "div",
    {
      class: ["camera-picture", status.paused && "paused", onMarked && "marking"],
      ...(onMarked && dragging),
    },
    video ? h(Video, { video, label: SHOWS }) : h(Polled, { path }),
    area && h("div", { class: "camera-area", style: placed(area) }),
    outlines(dice),
  );
}

/** @param {{video: HTMLVideoElement, label: string}} props */
export function Video({ video, label }) {
  const holder = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    video.setAttribute("aria-label", label);
    holder.current?.append(video);
  }, [video, label]);
  return h("div", { class: "video-holder", ref: holder });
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
  return html`<img src="${path}/preview.jpg?at=${at}" alt=${SHOWS} draggable=${false}
    onload=${() => pollAfter(REFRESH_MS)} onerror=${() => pollAfter(RETRY_MS)} />`;
}

/** @param {number[]} corners */
function boxOf([x, y, otherX, otherY]) {
  return [Math.min(x, otherX), Math.min(y, otherY), Math.max(x, otherX), Math.max(y, otherY)];
}
